"""The Bench that a workload measures with."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, islice
from math import prod
from typing import Any, TypeVar

from runner import _native
from runner._native import Rng
from runner.jobs import RECEIVER_STORAGE, Case, Params
from runner.measure import host, speed
from runner.measure.order import Order
from runner.measure.sampling import LONG_CALL, Batch, sample
from runner.measure.seeds import case_label, derive_seed
from runner.metrics import COUNT, METRICS
from runner.reports import Origin, Reading
from runner.sdk.curves import Drawn, curve_in_use, draw
from runner.sdk.plugin import Input, OperationTable, Plugin
from runner.sdk.workload import UNBATCHED, Bench, TimedCall, Trial, expect

T = TypeVar("T")

# What a pending call holds besides the workload's own input: generator, arguments and result.
_CALL_BYTES = 2048


@dataclass
class _Taken:
    """What some calls took."""

    wall: float = 0.0
    cpu: float = 0.0
    heap: int | None = None
    counts: Counter[str] = field(default_factory=Counter)
    loop: float = 0.0  # the reference loop beside them
    slept: bool = False
    held: int = 0  # bytes of their inputs
    scaled: bool = False

    def times(self, factor: float) -> "_Taken":
        counts = Counter({name: round(factor * each) for name, each in self.counts.items()})
        wall, cpu = factor * self.wall, factor * self.cpu
        return replace(self, wall=wall, cpu=cpu, counts=counts, scaled=factor != 1)


class MeasuringBench(Bench):
    def __init__(
        self, table: OperationTable, order: Order, announce: Callable[[str], None]
    ) -> None:
        self._table = table
        self._operations = frozenset(table.operations())
        self._order = order
        self._announce = announce
        self._longest: dict[str, float] = {}
        self._shared = set(order.scheme.depends.get("setup", ()))
        self._untimed = _Taken()  # by callbacks, of the timed call under way
        self._samples: dict[str, list[float]] = {}
        self._sizes: dict[str, int] = {}  # of what a receiver stores
        self.terms = order.scheme.terms
        self.effort = order.job.effort
        self.options = order.job.options
        self.key_loading = order.job.key_loading
        self.timeout = order.job.timeout
        self.start(order.job.cases[order.cases[0]])

    def start(self, case: Case) -> None:
        self._case = case
        self.params = case.params
        self.readings: list[Reading] = []
        self._longest = {
            name: seconds for name, seconds in self._longest.items() if self._is_shared(name)
        }

    def _is_shared(self, operation: str) -> bool:
        """Whether all of the job's cases have this operation in common."""
        depends = self._order.scheme.depends.get(_row(operation))
        return depends is not None and self._shared.issuperset(depends)

    def _seed(self, purpose: str, subject: str, index: object) -> bytes:
        order = self._order
        case = case_label(self.params, order.scheme.depends.get(subject))
        return derive_seed(order.job.seed, case, purpose, subject, order.round, index)

    def _note(self, operation: str, seconds: float) -> None:
        self._longest[operation] = max(seconds, self._longest.get(operation, 0.0))

    @property
    def needs_one_round(self) -> bool:
        """Each further round would repeat one call of every operation, if only to make inputs."""
        order = self._order
        return order.round == 0 and sum(self._longest.values()) > order.job.effort.budget

    def has(self, operation: str) -> bool:
        return operation in self._operations

    def call(self, operation: str, *arguments: Any, index: object = None) -> Any:
        return self.clock(operation, *arguments, index=index)[0]

    def clock(self, operation: str, *arguments: Any, index: object = None) -> tuple[Any, float]:
        seed = self._seed("call", operation, index)
        wall, _, _, (result,) = self._table.time_batch(operation, [(arguments, seed)], False)
        self._note(operation, wall)
        return result, wall

    def profile(self, parameter: str) -> Mapping[str, Any]:
        contents: Mapping[str, Any] = self._order.job.profiles[parameter][
            str(self.params[parameter])
        ]
        return contents

    def samples(self, operation: str) -> Sequence[float]:
        return self._samples.get(self._subject(operation), ())

    def _subject(self, operation: str) -> str:
        return repr((operation, case_label(self.params, self._order.scheme.depends.get(operation))))

    def rng(self, subject: str, index: object = None) -> Rng:
        return Rng(self._seed("input", subject, index))

    def is_costly(self, operation: str, seconds: float = LONG_CALL) -> bool:
        return self._longest.get(operation, 0.0) > seconds

    def time(
        self, operation: str, trial: Callable[[int], Trial], *, most: int | None = None
    ) -> None:
        self._time_on(self._table, operation, trial, most)

    def time_prime_search(self) -> None:
        name, drawn = curve_in_use()
        if not drawn.factors:
            return

        def verify(found: Drawn) -> None:
            is_right = prod(found.factors).bit_length() == prod(drawn.factors).bit_length()
            expect(is_right and all(pow(2, p, p) == 2 for p in found.factors), "a prime is wrong")

        search = Plugin()
        search.operation("find_primes", draw)
        self._time_on(search, "find_primes", lambda _: Trial((name,), verify), UNBATCHED)

    def _time_on(
        self, table: OperationTable, operation: str, trial: Callable[[int], Trial], most: int | None
    ) -> None:
        def run(chosen: list[int], counted: bool) -> _Taken:
            trials = [trial(index) for index in chosen]
            seeds = [self._seed("call", operation, index) for index in chosen]
            inputs = [(made.arguments, seed) for made, seed in zip(trials, seeds, strict=True)]
            taken, results = self._take(table, operation, inputs, counted)
            for made, result in zip(trials, results, strict=True):
                made.verify(result)
            return replace(taken, held=sum(made.size + _CALL_BYTES for made in trials))

        if _row(operation) != "prepare" or self.has(operation):
            self._sample(operation, run, most)

    def time_calls(
        self, operation: str, script: Callable[[int, TimedCall], object], *, most: int = UNBATCHED
    ) -> None:
        def run(chosen: list[int], counted: bool) -> _Taken:
            parts: list[_Taken] = []
            spent: list[float] = []

            def call(
                operation: str, *arguments: Any, index: object = None, times: float = 1
            ) -> Any:
                inputs = [(arguments, self._seed("call", operation, index))]
                taken, (result,) = self._take(self._table, operation, inputs, counted)
                parts.append(taken.times(times))
                spent.append(taken.wall)
                return result

            script(chosen[0], call)
            heaps = [part.heap for part in parts if part.heap is not None]
            whole = _Taken(
                sum(part.wall for part in parts),
                sum(part.cpu for part in parts),
                max(heaps, default=None),
                sum((part.counts for part in parts), Counter()),
                sum(part.loop for part in parts) / max(len(parts), 1),
                any(part.slept for part in parts),
                scaled=any(part.scaled for part in parts),
            )
            self._note(operation, sum(spent))
            return whole

        self._sample(operation, run, most)

    def _take(
        self, table: OperationTable, operation: str, inputs: Sequence[Input], counted: bool
    ) -> tuple[_Taken, list[Any]]:
        _native.reset_counts()
        untimed = self._untimed = _Taken()
        sleeps = host.sleeps()
        speed.start_watch()
        began = time.perf_counter()
        try:
            wall, cpu, heap, results = table.time_batch(operation, inputs, counted)
        except Exception:
            self._note(operation, time.perf_counter() - began)  # the workload may go on
            raise
        finally:
            loop = speed.stop_watch()
        slept = host.sleeps() > sleeps
        self._note(operation, wall / len(inputs))
        counts = Counter(_native.read_counts() if counted else {}) - untimed.counts
        heap = None if untimed.wall else heap
        return _Taken(wall - untimed.wall, cpu - untimed.cpu, heap, counts, loop, slept), results

    def _sample(
        self, operation: str, run: Callable[[list[int], bool], _Taken], most: int | None
    ) -> None:
        """`run(indices, counted)` takes those inputs' times, and if asked their counts and heap."""
        row = _row(operation)
        params = self._reported(row)
        if params is None:
            return
        if row != operation:
            params = params | {"for": operation.removeprefix("prepare_")}
        self._announce(row)

        effort = self._order.job.effort
        share = effort.budget / (1 if self.needs_one_round else effort.rounds)
        indices = count()
        exact: list[Reading] = []
        flags: list[str] = []

        def next_batch(size: int) -> Batch:
            chosen = list(islice(indices, size))
            counted = self._order.round == 0 and self._is_counted(operation, chosen[0])
            taken = run(chosen, counted)
            if taken.scaled:
                flags[:] = ["scaled"]
            if counted:
                exact[:] = _exact_readings(row, params, taken.heap, taken.counts, flags)
            return Batch(taken.wall, taken.cpu, taken.held, taken.loop, taken.slept)

        samples = sample(next_batch, effort, share, most)
        self._samples[self._subject(operation)] = samples.wall
        conditions = ["slept"] if samples.slept else []
        self.readings += [
            _reading(row, "time", params, samples.wall, samples.batch, flags=flags),
            _reading(row, "cpu_time", params, samples.cpu, samples.batch, flags=flags),
            Reading(row, "reference_loop", "s", params, samples.loop, flags=conditions),
            *exact,
        ]
        gc.collect()  # it is off while anything is timed

    def untimed(self, function: Callable[..., T]) -> Callable[..., T]:
        def wrapped(*arguments: Any) -> T:
            untimed = self._untimed
            start, cpu_start = time.perf_counter(), time.process_time()
            untimed.counts.subtract(_native.read_counts())
            try:
                return function(*arguments)
            finally:
                untimed.counts.update(_native.read_counts())
                untimed.cpu += time.process_time() - cpu_start
                untimed.wall += time.perf_counter() - start

        return wrapped

    def _is_counted(self, operation: str, index: int) -> bool:
        """A short call is counted again, as its first pays for what libraries set up once."""
        return index == 0 or (index == 1 and not self.is_costly(operation))

    def _reported(self, name: str) -> Params | None:
        if name not in self._order.scheme.depends:
            raise LookupError(f"{name} is not among the operations or objects in family.yaml")
        return self._case.reports.get(name)

    def size(self, name: str, measure: Callable[[], int]) -> None:
        params = None if name == RECEIVER_STORAGE else self._reported(name)
        if self._order.round:
            return
        if name == RECEIVER_STORAGE or name in self._order.scheme.stores:
            subject = self._subject(name)
            is_wanted = params is not None or RECEIVER_STORAGE in self._case.reports
            if is_wanted and subject not in self._sizes:
                self._sizes[subject] = measure()
            measure = partial(self._sizes.__getitem__, subject)
        if params is not None:
            self._report_size(name, params, measure())

    def finish(self) -> None:
        """A receiver's storage is what the workload says, and at least what the family lists."""
        parts = [self._sizes.get(self._subject(name)) for name in self._order.scheme.stores]
        listed = 0 if None in parts else sum(filter(None, parts))
        size = max(listed, self._sizes.get(self._subject(RECEIVER_STORAGE), 0))
        if size and (params := self._case.reports.get(RECEIVER_STORAGE)) is not None:
            self._report_size(RECEIVER_STORAGE, params, size)

    def _report_size(self, name: str, params: Params, size: int) -> None:
        self.readings.append(_reading(name, "size", params, [size], exact=True))

    def report(
        self,
        operation: str,
        metric: str,
        unit: str,
        values: Sequence[float],
        *,
        origin: Origin = "measured",
        exact: bool = False,
        flags: Sequence[str] = (),
    ) -> None:
        params = self._reported(operation)
        if params is not None and not (exact and self._order.round):
            reading = Reading(operation, metric, unit, params, list(values), exact=exact)
            self.readings.append(replace(reading, origin=origin, flags=list(flags)))

    def skip(self, operation: str, reason: str) -> None:
        if (params := self._reported(operation)) is not None:
            self.readings.append(_reading(operation, "time", params, [], skip_reason=reason))


def _row(operation: str) -> str:
    return "prepare" if operation.startswith("prepare_") else operation


def _reading(operation: str, metric: str, *rest: Any, **named: Any) -> Reading:
    """Of one of our own metrics, in its unit."""
    return Reading(operation, metric, METRICS[metric].unit, *rest, **named)


def _exact_readings(
    row: str, params: Params, heap: int | None, counts: Counter[str], flags: list[str]
) -> list[Reading]:
    work = [
        Reading(row, COUNT + name, "", params, [value], exact=True, flags=flags)
        for name, value in counts.items()
    ]
    peak = [] if heap is None else [heap]
    return [_reading(row, "memory", params, peak, exact=True, flags=flags), *work]
