"""The verdicts on times."""

from collections.abc import Sequence

from runner.comparison.changes import Change, Verdict, format_share, plain_ratio
from runner.comparison.speed import (
    STEADY,
    Estimate,
    TimedPair,
    has_moved,
    plain_estimates,
    steady_estimates,
)
from runner.stats import LEVEL

_WITH_INTERVALS, _WITHOUT_INTERVALS = 1.25, 1.5
_LUCK_OF_A_PROCESS = 1e-6  # seconds: a few cache misses can multiply a shorter time
_LUCK_OF_A_SAMPLE = 100e-6  # seconds: what cold caches or an interrupt can add to a lone call
_DETECTABLE = 1.2  # `unchanged` needs an interval that rules out a change of this size
# A power of the host's swing: a busy neighbour also takes caches, for many rounds on end.
_UNSEEN_BY_THE_LOOP = 0.15

_BY_HOST = "the host's changes of speed could explain it"
_MORE_ROUNDS = (
    "Under 6 rounds only a large change shows. "
    "Measure both runs with profile=standard, or profile=precise if an operation is slow."
)
_LESS_SCATTER = (
    "Where rounds scatter too widely to tell, close other programs and use workers=1, "
    "or measure both runs with profile=precise."
)
_STEADIER_HOST = (
    "Where the host's speed could explain a change, measure both runs again with "
    "profile=precise, or on a machine with cores of its own and a fixed clock."
)


def describe(pairs: Sequence[TimedPair], verdict: Verdict, reason: str) -> list[Change]:
    """Each ratio with its interval, as measured."""
    estimates, changes = plain_estimates(pairs), []
    for index, pair in enumerate(pairs):
        before, after = pair.before.row, pair.after.row
        change = Change(before, after, verdict, reason, plain_ratio(before, after))
        if index in estimates:
            change.ratio, change.ci_low, change.ci_high = estimates[index][:3]
        elif before.ci_low and before.ci_high and after.ci_low and after.ci_high:
            change.ci_low = after.ci_low / before.ci_high
            change.ci_high = after.ci_high / before.ci_low
        changes.append(change)
    return changes


def judge(pairs: Sequence[TimedPair], threshold: float, swing: float) -> list[Change]:
    """Takes all of a comparison's pairs, since each test must allow for the others."""
    estimates = steady_estimates(pairs)
    untested = [pair for index, pair in enumerate(pairs) if index not in estimates]
    described = iter(describe(untested, "inconclusive", "under 6 rounds"))
    return [
        _by_test(pair, estimates[index], threshold, swing)
        if index in estimates
        else _by_margin(pair, next(described), threshold, swing)
        for index, pair in enumerate(pairs)
    ]


def _by_test(pair: TimedPair, estimate: Estimate, threshold: float, swing: float) -> Change:
    ratio, low, high, p_value, adjusted = estimate
    verdict: Verdict = "inconclusive"
    reason, size = "too much scatter", max(ratio, 1 / ratio)
    remedy: str | None = _LESS_SCATTER
    is_beside = pair.before.beside and pair.after.beside
    unseen = swing ** (_UNSEEN_BY_THE_LOOP if is_beside else 1) if swing > STEADY else 1.0
    if size > 1 + threshold:
        if p_value <= LEVEL and size > unseen * (1 + threshold):
            (verdict, reason), remedy = _direction(ratio), None
        elif p_value <= LEVEL:
            reason, remedy = _BY_HOST, _STEADIER_HOST
    elif max(high, 1 / low) <= max(_DETECTABLE, 1 + threshold):
        verdict, reason, remedy = "unchanged", f"within {format_share(threshold)}", None
    rows = pair.before.row, pair.after.row
    return Change(*rows, verdict, reason, ratio, low, high, p_value, adjusted, remedy)


def _by_margin(pair: TimedPair, change: Change, threshold: float, swing: float) -> Change:
    """With no test, a change must be large, and larger still by all that the host could add."""
    if not change.ratio or change.ratio < 0:
        change.reason, change.remedy = "a time is zero", _LESS_SCATTER
        return change
    slower = change.ratio > 1
    size = change.ratio if slower else 1 / change.ratio
    margin, apart, luck = _WITHOUT_INTERVALS, True, _LUCK_OF_A_SAMPLE
    if change.ci_low is not None and change.ci_high is not None:
        margin, apart = _WITH_INTERVALS, not change.ci_low <= 1 <= change.ci_high
        luck = _LUCK_OF_A_PROCESS

    by_host, loop_ratio = 1.0, pair.loop_ratio
    change.remedy = _MORE_ROUNDS
    if has_moved(loop_ratio):
        # An operation can follow the host more steeply than the loop does.
        margin = _WITHOUT_INTERVALS
        by_host = max(1.0, loop_ratio if slower else 1 / loop_ratio)
        change.reason = f"the reference loop moved by {loop_ratio - 1:+.0%}"
        change.remedy = _STEADIER_HOST
    if not pair.watched and swing > STEADY:
        by_host = max(by_host, swing)
        if not has_moved(loop_ratio) and apart and size > margin:
            change.reason, change.remedy = _BY_HOST, _STEADIER_HOST

    if not apart or size <= by_host * max(margin, 1 + threshold):
        return change
    if abs((change.after.value or 0) - (change.before.value or 0)) < luck:
        return change
    (change.verdict, change.reason), change.remedy = _direction(change.ratio), None
    return change


def _direction(ratio: float) -> tuple[Verdict, str]:
    if ratio > 1:
        return "regression", f"takes {ratio - 1:.0%} longer"
    return "improvement", f"takes {1 - ratio:.0%} less time"
