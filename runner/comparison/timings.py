"""The verdicts on times."""

from collections.abc import Sequence
from typing import TypeAlias

from runner.comparison.changes import Change, Verdict, format_share
from runner.comparison.sides import STEADY
from runner.results import Row
from runner.stats import (
    FEWEST_VALUES,
    LEVEL,
    LUCK_OF_A_PROCESS,
    Ratio,
    Rounds,
    ratios_of,
    rounds_of,
)

Pair: TypeAlias = tuple[Row, Row]

_DETECTABLE = 1.2  # `unchanged` needs an interval that rules out a change of this size
# A power of the host's slowdown: a busy neighbour also takes caches, which the loop does not use.
_UNSEEN_BY_THE_LOOP = 0.15
_LONGEST_WATCHED = 0.02  # seconds: the speed may change within a longer call, between two loops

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


def describe(pairs: Sequence[Pair], reason: str) -> list[Change]:
    """Each ratio with its interval. The loops of two hosts correct nothing."""
    rounds = [(rounds_of(old), rounds_of(new)._replace(loops=[])) for old, new in pairs]
    return [
        Change(*pair, "not_judged", reason, ratio.value, *_interval(ratio, *pair))
        for pair, ratio in zip(pairs, ratios_of(rounds), strict=True)
    ]


def judge(pairs: Sequence[Pair], threshold: float, swing: float) -> list[Change]:
    """Takes all of a comparison's pairs, since each test must allow for the others."""
    rounds = [(rounds_of(old), rounds_of(new)) for old, new in pairs]
    crowding = max(map(_crowding, zip(*rounds, strict=True)), default=1)
    ratios = ratios_of(rounds, threshold, [_margin(*sides, swing, crowding) for sides in rounds])
    changes = []
    for pair, sides, ratio in zip(pairs, rounds, ratios, strict=True):
        verdict, reason, remedy = _verdict(ratio, threshold)
        if any(side.preempted for side in sides):
            reason += " (by CPU time: preempted)"
        low, high = _interval(ratio, *pair)
        value, _, _, p_value, _, _, adjusted = ratio
        changes.append(Change(*pair, verdict, reason, value, low, high, p_value, adjusted, remedy))
    return changes


def _interval(ratio: Ratio, old: Row, new: Row) -> tuple[float | None, float | None]:
    """Without a test, the ratio's bounds are no interval, and the rows' far ends stand in."""
    if ratio.p_value is not None:
        return ratio.low, ratio.high
    if not (old.ci_low and old.ci_high and new.ci_low and new.ci_high):
        return None, None
    correction = ratio.value * (old.value or 0) / (new.value or 1)
    return correction * new.ci_low / old.ci_high, correction * new.ci_high / old.ci_low


def _crowding(run: Sequence[Rounds]) -> float:
    """Its wall time over the time that was its own."""
    return 1 + sum(each.lost for each in run) / (sum(sum(each.times) for each in run) or 1)


def _margin(before: Rounds, after: Rounds, swing: float, crowding: float) -> float:
    """What the host may have done to one run alone, and no correction took out."""
    is_long = any(
        len(side.times) < FEWEST_VALUES and min(side.times) > _LONGEST_WATCHED
        for side in (before, after)
    )
    if is_long or not (before.loops and after.loops):
        return swing * crowding
    margin: float = (swing * crowding) ** _UNSEEN_BY_THE_LOOP
    # All processes of one run may meet colder caches than those of the other.
    margin *= 1 + LUCK_OF_A_PROCESS / min(*before.times, *after.times)
    return margin * (crowding if before.busy < 1 and after.busy < 1 else 1)  # both are wall times


def _verdict(ratio: Ratio, threshold: float) -> tuple[Verdict, str, str | None]:
    """With its reason, and the remedy for an inconclusive one."""
    value, low, high, p_value, differs, loop, _ = ratio
    if differs and value > 1:
        return "regression", f"takes {value - 1:.0%} longer", None
    if differs:
        return "improvement", f"takes {1 - value:.0%} less time", None
    is_small = max(value, 1 / value) <= 1 + threshold
    if is_small and p_value is not None and max(high, 1 / low) <= max(_DETECTABLE, 1 + threshold):
        return "unchanged", f"within {format_share(threshold)}", None
    if not is_small and (not low <= 1 <= high if p_value is None else p_value <= LEVEL):
        return "inconclusive", "the host's changes of speed could explain it", _STEADIER_HOST
    if max(loop, 1 / loop) > STEADY:
        return "inconclusive", f"the reference loop moved by {loop - 1:+.0%}", _STEADIER_HOST
    if p_value is None:
        return "inconclusive", "under 6 rounds", _MORE_ROUNDS
    return "inconclusive", "too much scatter", _LESS_SCATTER
