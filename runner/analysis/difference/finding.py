"""Gives each pair of rows to the rule that fits it."""

from dataclasses import replace
from functools import cache, partial
from math import inf, log

from runner.analysis.difference import timings
from runner.analysis.difference.changes import (
    THRESHOLD,
    VERDICTS,
    Change,
    Difference,
    Verdict,
    plain_ratio,
)
from runner.analysis.difference.matching import match
from runner.analysis.difference.notes import why_unlike, write_notes
from runner.analysis.difference.sides import Entry, Side, places_of, swing
from runner.analysis.difference.speed import TimedPair
from runner.analysis.results import Results
from runner.analysis.rows import Row
from runner.analysis.runs import FAILURES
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

    `brief` leaves out stored counts and memory, which are most of a run and get no verdict.
    """
    before = Side(before_results, before_id, places_of(after_results, after_id), brief=brief)
    after = Side(after_results, after_id, places_of(before_results, before_id), brief=brief)
    matches = match(before, after)
    changes: list[Change] = []
    timed: list[tuple[Row, Row, TimedPair]] = []
    unlike = cache(partial(why_unlike, before.run, after.run))
    for old, new in matches.pairs:
        if change := _by_status(old.row, new.row) or _by_size(old, new) or _by_kind(old, new):
            changes.append(change)
        elif reason := unlike(old.row.host, new.row.host):
            pair = TimedPair(before.timing(old), after.timing(new))
            changes.append(timings.describe(pair, "not_judged", reason))
        elif old.repeats(new):
            changes.append(Change(old.row, new.row, "unchanged", "the same samples", 1.0))
        else:
            timed.append((old.row, new.row, _timed_pair(before, old, after, new)))

    pairs = [pair for _, _, pair in timed]
    host_swing = swing(side for pair in pairs for side in (pair.before, pair.after))
    verdicts = timings.judge(pairs, threshold, host_swing)
    for (old_row, new_row, _), change in zip(timed, verdicts, strict=True):
        if change.after is not new_row:
            reason = f"{change.reason} (by CPU time: preempted)"
            change = replace(change, before=old_row, after=new_row, reason=reason)
        changes.append(change)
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


def _by_size(old: Entry, new: Entry) -> Change | None:
    before, after = old.row, new.row
    is_size = after.unit == "B" and after.exact and after.metric != "memory"
    if not is_size or after.origin != "measured" or before.value is None or after.value is None:
        return None
    ratio, growth = plain_ratio(before, after), after.value - before.value
    if not growth:
        return Change(before, after, "unchanged", "the same size", ratio)
    if old.seed != new.seed:
        remedy = "Sizes can depend on the inputs. Measure both runs with one seed."
        return Change(before, after, "inconclusive", "the seeds differ", ratio, remedy=remedy)
    verdict: Verdict = "regression" if growth > 0 else "improvement"
    reason = f"{format_count(abs(growth))} B {'larger' if growth > 0 else 'smaller'}"
    return Change(before, after, verdict, reason, ratio)


def _by_kind(old: Entry, new: Entry) -> Change | None:
    """None for a measured time."""
    before, after = old.row, new.row
    if after.origin != "measured":
        reason = f"{after.origin}, not measured"
    elif after.unit != "s" or after.exact or after.metric == "cpu_time":
        reason = "only wall times and sizes are judged"
    elif not (old.samples and new.samples):
        reason = "computed from other rows, which are judged"
    elif before.profiles != after.profiles:
        reason = "a profile that the case names was edited"
    else:
        return None
    return Change(before, after, "not_judged", reason, plain_ratio(before, after))


def _timed_pair(before: Side, old: Entry, after: Side, new: Entry) -> TimedPair:
    """Time that other programs took does not count, but time that the plugin slept does."""
    preempted = before.was_preempted(old) or after.was_preempted(new)
    disturbed = preempted and not (before.sleeps(old) or after.sleeps(new))
    old_cpu, new_cpu = before.cpu_time(old), after.cpu_time(new)
    if disturbed and new.row.metric == "time" and old_cpu and new_cpu:
        old, new = old_cpu, new_cpu
    return TimedPair(before.timing(old), after.timing(new))


def _importance(change: Change) -> tuple[int, float]:
    failed = change.before.status != "ok" or change.after.status != "ok"
    size = abs(log(change.ratio)) if change.ratio and change.ratio > 0 else inf if failed else 0.0
    return _RANKS[change.verdict], -size
