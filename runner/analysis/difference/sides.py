"""One run's rows, with the samples that they rest on and the host's speed beside those."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from statistics import median, quantiles
from typing import Any, NamedTuple, TypeAlias

from db.reader import REFERENCE_LOOP, Raw
from runner.analysis.results import Results, Selection
from runner.analysis.rows import Row
from runner.analysis.runs import FAILURES, CaseInfo

# A shared core changes speed within tens of milliseconds, which is more often than the loop is
# timed during a longer sample.
_LONGEST_WATCHED = 0.02


Places: TypeAlias = set[tuple[str, Any]]  # schemes, each with the parameters of some of its rows


class Entry(NamedTuple):
    row: Row
    raw: Raw | None = None  # a computed row has none

    @property
    def seed(self) -> int | None:
        return self.raw and self.raw.seed


class Timing(NamedTuple):
    row: Row
    medians: list[float]  # of its rounds
    loops: list[float]  # the reference loop beside each; empty if that is not known
    beside: bool = False  # the loop was timed beside each sample, not only as the process began
    watched: bool = False  # and the samples are so short that it tells the speed during them


def places_of(results: Results, run_id: int | str | None) -> Places:
    selection = Selection(results.run(run_id).id)
    return {(card.name, place.key) for card, place in results.places(selection)}


class Side:
    def __init__(
        self, results: Results, run_id: int | str | None, partners: Places | None = None
    ) -> None:
        """Samples are read only where the other run has rows too: at `partners`."""
        self.run = results.run(run_id)
        self._results = results
        selection = Selection(self.run.id)
        own = places_of(results, self.run.id)
        common = own if partners is None else own & partners
        schemes, params = {name for name, _ in common}, {key for _, key in common}
        shared = Selection(self.run.id, schemes=schemes, params=params)
        stored = [Entry(*each) for each in results.raw_rows(shared)] if schemes else []
        loops = results.raw_rows(replace(shared, metrics=[REFERENCE_LOOP])) if schemes else []
        computed = (*results.derived_rows(selection), *results.predictions(selection))
        self.entries = stored + [Entry(row) for row in computed]
        rest = {place for place in own if place[0] not in schemes or place[1] not in params}
        self.alone = [
            row
            for row in (results.stored_rows(selection) if rest else [])
            if row.card.name not in schemes or frozenset(row.params.items()) not in params
        ]
        self._loops = {_place(row, raw): raw for row, raw in loops}
        self._sleepers = {_place(row, raw) for row, raw in loops if "slept" in row.flags}
        self._cpu_times = {
            _place(row, raw): Entry(row, raw)
            for row, raw in stored
            if raw and row.metric == "cpu_time"
        }

    @cached_property
    def cases(self) -> list[CaseInfo]:
        return self._results.cases(self.run.id, ("ok", "skipped", *FAILURES))

    def cpu_time(self, entry: Entry) -> Entry | None:
        return entry.raw and self._cpu_times.get(_place(entry.row, entry.raw))

    def sleeps(self, entry: Entry) -> bool:
        """Whether the operation spends its time off the CPU by its own choice."""
        row, raw = entry
        return raw is not None and "preempted" in row.flags and _place(row, raw) in self._sleepers

    def was_preempted(self, entry: Entry) -> bool:
        """In any round. The flag goes by the median round, and one round can spoil a test."""
        cpu = self.cpu_time(entry)
        walls, cpus = (each.raw.rounds if each and each.raw else {} for each in (entry, cpu))
        return any(
            median(cpus[number].per_call) < 0.9 * median(walls[number].per_call)
            for number in walls.keys() & cpus.keys()
        )

    def timing(self, entry: Entry) -> Timing:
        row, raw = entry
        rounds = raw.rounds if raw else {}
        beside = raw and self._loops.get(_place(row, raw))
        medians = [median(taken.per_call) for taken in rounds.values()]
        if not (beside and beside.rounds.keys() >= rounds.keys()):
            at_start = [taken.reference_loop for taken in rounds.values() if taken.reference_loop]
            return Timing(row, medians, at_start if len(at_start) == len(medians) else [])
        loops = [
            _loop_at_median(taken.per_call, beside.rounds[number].per_call)
            for number, taken in rounds.items()
        ]
        batch = max((taken.batch for taken in rounds.values()), default=1)
        return Timing(row, medians, loops, True, batch * (row.value or 0) <= _LONGEST_WATCHED)


def _place(row: Row, raw: Raw) -> tuple[object, ...]:
    return raw.case_id, row.operation, frozenset(row.params.items())


def _loop_at_median(times: list[float], loops: list[float]) -> float:
    """If the speed flips in mid-round, the median loop may lie across the flip from the time's."""
    if len(times) != len(loops) or min(times) <= 0:
        return median(loops)
    return median(times) / median(time / loop for time, loop in zip(times, loops, strict=True))


def swing(timings: Iterable[Timing]) -> float:
    """The host's slow speed over its fast one, leaving out the rarest tenth at each end."""
    loops = [loop for timing in timings for loop in timing.loops]
    if len(loops) < 2:
        return 1.0
    deciles = quantiles(loops, n=10, method="inclusive")
    return deciles[-1] / deciles[0]
