"""One run's rows, with the samples that they rest on and the host's speed beside those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from operator import truediv
from statistics import median, quantiles
from typing import Any, NamedTuple, TypeAlias

from db.reader import REFERENCE_LOOP
from db.sampling import Origin, read_samples
from runner.analysis.results import Results, Selection
from runner.analysis.rows import Row
from runner.analysis.runs import FAILURES, CaseInfo

# A shared core changes speed within tens of milliseconds, which is more often than the loop is
# timed during a longer sample.
_LONGEST_WATCHED = 0.02


Places: TypeAlias = set[tuple[str, Any]]  # schemes, each with the parameters of some of its rows


@dataclass(slots=True)
class Entry:
    row: Row
    origin: Origin | None = None  # a computed row has none
    samples: str | None = None  # as stored, since most are never read

    @property
    def seed(self) -> int | None:
        return self.origin and self.origin.seed

    @property
    def place(self) -> tuple[object, ...]:
        """Equal for the metrics of the same calls."""
        return self.origin and self.origin.case_id, self.row.operation, *self.row.params.items()

    @property
    def first_loops(self) -> list[float | None]:
        """The reference loop as each round began."""
        loops = self.origin.first_loops if self.origin else {}
        return [loops.get(number) for number in _rounds(self.samples).medians]

    def repeats(self, other: "Entry") -> bool:
        """Whether both rest on the very same samples."""
        return self.samples == other.samples and (
            self.origin == other.origin or self.first_loops == other.first_loops
        )


class _Rounds(NamedTuple):
    batch: int  # the largest
    per_call: dict[str, list[float]]
    medians: dict[str, float]


@lru_cache(maxsize=4)  # a pair's wall and CPU times are each asked for twice
def _rounds(samples: str | None) -> _Rounds:
    batch, rounds = read_samples(samples) if samples else (1, {})
    return _Rounds(batch, rounds, {number: median(values) for number, values in rounds.items()})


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
        self,
        results: Results,
        run_id: int | str | None,
        partners: Places | None = None,
        *,
        brief: bool = False,
    ) -> None:
        """Samples are read only where the other run has rows too: at `partners`."""
        self.run = results.run(run_id)
        self._results = results
        selection = Selection(self.run.id)
        computed = (*results.derived_rows(selection), *results.predictions(selection))
        if brief:
            metrics = results.stored_metrics(selection)
            selection = replace(selection, metrics=set(filter(_may_be_judged, metrics)))
        own = places_of(results, self.run.id)
        common = own if partners is None else own & partners
        schemes, params = {name for name, _ in common}, {key for _, key in common}
        shared = selection if common == own else replace(selection, schemes=schemes, params=params)
        stored = list(self._read(shared)) if schemes else []
        loops = self._read(replace(shared, metrics=[REFERENCE_LOOP])) if schemes else []
        self.entries = stored + [Entry(row) for row in computed]
        rest = {place for place in own if place[0] not in schemes or place[1] not in params}
        self.alone = [
            row
            for row in (results.stored_rows(selection) if rest else [])
            if row.card.name not in schemes or frozenset(row.params.items()) not in params
        ]
        self._loops = {entry.place: entry for entry in loops}
        self._cpu_times = {entry.place: entry for entry in stored if entry.row.metric == "cpu_time"}

    def _read(self, selection: Selection) -> Iterator[Entry]:
        rows, samples = self._results.stored_rows(selection), self._results.samples(selection)
        return (Entry(row, *stored) for row, stored in zip(rows, samples, strict=True))

    @cached_property
    def cases(self) -> list[CaseInfo]:
        return self._results.cases(self.run.id, ("ok", "skipped", *FAILURES))

    def cpu_time(self, entry: Entry) -> Entry | None:
        return self._cpu_times.get(entry.place)

    def sleeps(self, entry: Entry) -> bool:
        """Whether the operation spends its time off the CPU by its own choice."""
        loop = self._loops.get(entry.place)
        return loop is not None and "preempted" in entry.row.flags and "slept" in loop.row.flags

    def was_preempted(self, entry: Entry) -> bool:
        """In any round. The flag goes by the median round, and one round can spoil a test."""
        cpu = self.cpu_time(entry)
        walls, cpus = _rounds(entry.samples).medians, _rounds(cpu and cpu.samples).medians
        return any(cpus[number] < 0.9 * walls[number] for number in walls.keys() & cpus.keys())

    def timing(self, entry: Entry) -> Timing:
        row, loop = entry.row, self._loops.get(entry.place)
        batch, rounds, by_round = _rounds(entry.samples)
        medians = list(by_round.values())
        beside = read_samples(loop.samples)[1] if loop and loop.samples else {}
        if not beside.keys() >= rounds.keys():
            at_start = list(filter(None, entry.first_loops))
            return Timing(row, medians, at_start if len(at_start) == len(medians) else [])
        loops = [_loop_at_median(by_round[n], times, beside[n]) for n, times in rounds.items()]
        return Timing(row, medians, loops, True, batch * (row.value or 0) <= _LONGEST_WATCHED)


def _may_be_judged(metric: str) -> bool:
    """A failure is stored as a time, and the CPU time stands in for a preempted one."""
    return metric != "memory" and not metric.startswith("count_")


def _loop_at_median(middle: float, times: list[float], loops: list[float]) -> float:
    """If the speed flips in mid-round, the median loop may lie across the flip from the time's."""
    if len(times) != len(loops) or min(times) <= 0:
        return median(loops)
    return middle / float(median(map(truediv, times, loops)))


def swing(timings: Iterable[Timing]) -> float:
    """The host's slow speed over its fast one, leaving out the rarest tenth at each end."""
    loops = [loop for timing in timings for loop in timing.loops]
    if len(loops) < 2:
        return 1.0
    deciles = quantiles(loops, n=10, method="inclusive")
    return deciles[-1] / deciles[0]
