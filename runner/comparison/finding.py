"""Gives each pair of rows to the rule that fits it."""

from collections import defaultdict
from functools import cache, partial
from math import inf, log

from runner.comparison import timings
from runner.comparison.changes import VERDICTS, Change, Difference, Verdict, plain_ratio
from runner.comparison.matching import match
from runner.comparison.notes import why_unlike, write_notes
from runner.comparison.sides import Side, swing
from runner.results import FAILURES, Results, Row
from runner.stats import THRESHOLD
from runner.units import format_count

_RANKS = {verdict: rank for rank, verdict in enumerate(VERDICTS)}


def find_difference(
    before_results: Results,
    before_id: int | str | None,
    after_results: Results,
    after_id: int | str | None,
    threshold: float = THRESHOLD,
    *,
    brief: bool = False,
) -> Difference:
    """An id of None is that file's latest run. `threshold` is a share, such as 0.05.

    `brief` leaves out counts, memory and CPU times, which are most of a run and get no verdict.
    """
    before = Side(before_results, before_id, brief=brief)
    after = Side(after_results, after_id, brief=brief)
    matches = match(before, after)
    changes: list[Change] = []
    timed: list[timings.Pair] = []
    incomparable: dict[str, list[timings.Pair]] = defaultdict(list)  # by the reason
    unlike = cache(partial(why_unlike, before.run, after.run))
    for old, new in matches.pairs:
        first, second = before.origins[old.case], after.origins[new.case]
        same_seed = first.seed == second.seed
        if change := _by_status(old, new) or _by_size(old, new, same_seed) or _by_kind(old, new):
            changes.append(change)
        elif min(old.value or 0, new.value or 0) <= 0:
            changes.append(
                Change(old, new, "inconclusive", "a time is zero", plain_ratio(old, new))
            )
        elif reason := unlike(old.host, new.host):
            incomparable[reason].append((old, new))
        elif old.by_round == new.by_round and first.first_loops == second.first_loops:
            changes.append(Change(old, new, "unchanged", "the same samples", 1.0))
        else:
            timed.append((old, new))
    for reason, pairs in incomparable.items():
        changes += timings.describe(pairs, reason)
    host_swing = swing(before.loops + after.loops) if timed else 1
    changes += timings.judge(timed, threshold, host_swing)
    changes.sort(key=_importance)
    notes = write_notes(before.run, after.run, changes, matches, host_swing)
    return Difference(
        before.run, after.run, threshold, changes, matches.only_before, matches.only_after, notes
    )


def _by_status(before: Row, after: Row) -> Change | None:
    if before.status == after.status == "ok":
        return None
    ended = before if after.status == "ok" else after
    cause = f"{ended.status.replace('_', ' ')}: {ended.reason}"
    if after.status in FAILURES:
        if before.status in FAILURES:
            return Change(before, after, "unchanged", f"still fails, {cause}")
        if before.status == "ok":
            return Change(before, after, "regression", f"now {cause}")
    if before.status in FAILURES and after.status == "ok":
        return Change(before, after, "improvement", f"was {cause}")
    if after.status == "ok":
        return Change(before, after, "not_judged", f"was {cause}")
    remedy = "A case that only one run could measure has no ratio: see its reason."
    return Change(before, after, "inconclusive", f"now {cause}", remedy=remedy)


def _by_size(before: Row, after: Row, same_seed: bool) -> Change | None:
    is_size = after.unit == "B" and after.exact and after.metric != "memory"
    if not is_size or after.origin != "measured" or before.value is None or after.value is None:
        return None
    ratio, growth = plain_ratio(before, after), after.value - before.value
    if not growth:
        return Change(before, after, "unchanged", "the same size", ratio)
    if not same_seed:
        remedy = "Sizes can depend on the inputs. Measure both runs with one seed."
        return Change(before, after, "inconclusive", "the seeds differ", ratio, remedy=remedy)
    verdict: Verdict = "regression" if growth > 0 else "improvement"
    reason = f"{format_count(abs(growth))} B {'larger' if growth > 0 else 'smaller'}"
    return Change(before, after, verdict, reason, ratio)


def _by_kind(before: Row, after: Row) -> Change | None:
    """None for a measured time."""
    if after.origin != "measured":
        reason = f"{after.origin}, not measured"
    elif after.unit != "s" or after.exact or after.metric == "cpu_time":
        reason = "only wall times and sizes are judged"
    elif not (before.by_round and after.by_round):
        reason = "computed from other rows, which are judged"
    elif before.profiles != after.profiles:
        reason = "a profile that the case names was edited"
    else:
        return None
    return Change(before, after, "not_judged", reason, plain_ratio(before, after))


def _importance(change: Change) -> tuple[int, float]:
    rank = _RANKS[change.verdict]
    if change.ratio and change.ratio > 0:
        return rank, -abs(log(change.ratio))
    return rank, 0 if change.before.status == change.after.status == "ok" else -inf
