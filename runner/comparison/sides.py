"""One run's rows, with the rounds that they rest on and the host's speed beside those."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from db.sampling import ByRound, Origin
from runner.results import FAILURES, CaseInfo, Results, Row, Selection, derive

# A shared core changes speed within tens of milliseconds, which is more often than the loop is
# timed during a longer sample.
_LONGEST_WATCHED = 0.02


class Timing(NamedTuple):
    row: Row
    medians: list[float]  # of its rounds
    loops: list[float]  # the reference loop beside each; empty if that is not known
    beside: bool = False  # the loop was timed beside each sample, not only as the process began
    watched: bool = False  # and the samples are so short that it tells the speed during them


class Side:
    def __init__(self, results: Results, run_id: int | str | None, *, brief: bool = False) -> None:
        self.run = results.run(run_id)
        self._results, self._is_brief = results, brief
        self.origins: dict[int | None, Origin] = {None: Origin(None, {})}  # by a row's case
        self.origins.update(results.origins.items())
        selection = whole = Selection(self.run.id)
        if brief:
            selection = replace(
                whole, metrics=set(filter(_may_be_judged, results.stored_metrics()))
            )
        stored = results.stored_rows(selection)
        self.rows = [*stored, *derive(stored), *results.predictions(whole)]

    @cached_property
    def cases(self) -> list[CaseInfo]:
        return self._results.cases(self.run.id, ("ok", "skipped", *FAILURES))

    def timing(self, row: Row, rounds: ByRound, on_cpu: Row | None = None) -> Timing:
        """`on_cpu` is the row of its CPU times, if those are to stand for it."""
        row, medians = (on_cpu, rounds.cpu_times) if on_cpu else (row, rounds.medians)
        if rounds.loops and min(rounds.loops) > 0:
            watched = rounds.batch * (row.value or 0) <= _LONGEST_WATCHED
            return Timing(row, medians, rounds.loops, True, watched)
        at_start = list(filter(None, map(self.origins[row.case].first_loops.get, rounds.numbers)))
        return Timing(row, medians, at_start if len(at_start) == len(medians) else [])

    def cpu_times(self, times: list[Row]) -> list[Row]:
        """One for each."""
        cases = {row.case for row in times if row.case is not None}
        rows = self.rows
        if self._is_brief and cases:
            names = {row.operation for row in times}
            wanted = Selection(operations=names, metrics=["cpu_time"], cases=cases)
            rows = self._results.stored_rows(wanted)
        found = {_calls(r): r for r in rows if r.metric == "cpu_time" and r.case in cases}
        return [found[_calls(row)] for row in times]


def _calls(row: Row) -> tuple[object, ...]:
    return row.case, row.operation, *row.params.items()


def _may_be_judged(metric: str) -> bool:
    """A failure is stored as a time."""
    return metric not in ("memory", "cpu_time") and not metric.startswith("count_")


def swing(timings: Iterable[Timing]) -> float:
    """The host's slow speed over its fast one, leaving out the rarest tenth at each end."""
    loops = [loop for timing in timings for loop in timing.loops]
    if len(loops) < 2:
        return 1.0
    fast, slow = np.quantile(loops, (0.1, 0.9))
    return float(slow / fast)
