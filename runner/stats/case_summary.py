"""Keeps a case's medians, intervals and flags in step with its samples."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from operator import attrgetter
from statistics import median
from time import get_clock_info

from db.sampling import REFERENCE_LOOP, ByRound, Measured
from runner.stats.flags import SAMPLING_FLAGS
from runner.stats.mean_time import ERROR, MEAN, mean_time
from runner.stats.summary import is_preempted, summarize

_BESIDE_A_TIME = ("cpu_time", REFERENCE_LOOP)
_CLOCK_RESOLUTION = get_clock_info("perf_counter").resolution


def summarize_case(
    stored: Sequence[Measured], changed: Mapping[Measured, list[str]], *, means: bool = False
) -> list[Measured]:
    """A `db.sampling.Summarize`. With `means`, or if the case has some, each time gets its mean."""
    changed = dict(changed)
    # A skip in any round is the whole operation's: the rounds that did finish are the lucky ones.
    for skipped in [each for each in stored if each.status == "skipped"]:
        for each in stored:
            if (each.operation, each.params) == (skipped.operation, skipped.params):
                each.status, each.reason = skipped.status, skipped.reason
                changed.setdefault(each, [])
    found = {each.identity: each for each in stored}

    def beside(time: Measured, metric: str) -> Measured | None:
        return found.get((metric, *time.identity[1:])) if time.metric == "time" else None

    for measurement, raised in changed.items():
        summary = summarize(
            list(_rounds(measurement).values()),
            exact=measurement.exact,
            cpu_rounds=list(_rounds(beside(measurement, "cpu_time")).values()),
        )
        kept = [flag for flag in (*measurement.flags, *raised) if flag not in SAMPLING_FLAGS]
        flags = list(dict.fromkeys([*summary.flags, *kept]))
        for name, value in (vars(summary) | {"flags": flags}).items():
            setattr(measurement, name, value)
    for each in changed:  # now that each loop has its flags
        is_judged = not each.exact and each.metric not in _BESIDE_A_TIME and _rounds(each)
        others = (beside(each, metric) for metric in _BESIDE_A_TIME)
        each.by_round = list(_by_round(each, *others)) if is_judged else None
    if means or any(each.metric == MEAN for each in stored):
        changed |= {row: [] for time in stored for row in _means(time, found)}
    return list(changed)


def _means(time: Measured, found: Mapping[tuple[object, ...], Measured]) -> Iterator[Measured]:
    """Its mean and the clock's error in that, over all the samples so far."""
    if (time.metric, time.origin) == ("time", "measured") and time.value is not None:
        values = mean_time(((raw.batch, raw.per_call) for raw in time.raw), _CLOCK_RESOLUTION)
        for metric, value in zip((MEAN, ERROR), values, strict=True):
            new = Measured(time.operation, metric, time.params, time.unit)
            row = found.get(new.identity, new)
            row.value, row.samples, row.rounds = value, time.samples, time.rounds
            yield row


def _rounds(measurement: Measured | None) -> dict[int, list[float]]:
    if measurement is None or measurement.status == "skipped":
        return {}
    return {raw.round: raw.per_call for raw in sorted(measurement.raw, key=attrgetter("round"))}


def _by_round(time: Measured, cpu: Measured | None, loop: Measured | None) -> ByRound:
    walls, cpus, loops = _rounds(time), _rounds(cpu), _rounds(loop)
    cpus, loops = (each if each.keys() >= walls.keys() else {} for each in (cpus, loops))

    def on_cpu(number: int) -> list[float]:
        is_disturbed = cpus and is_preempted(median(walls[number]), median(cpus[number]))
        return (cpus if is_disturbed else walls)[number]

    return ByRound(
        max(raw.batch for raw in time.raw),
        loop is not None and "slept" in loop.flags,
        list(walls),
        [_short(median(taken)) for taken in walls.values()],
        [_short(median(cpus[number])) for number in walls if cpus],
        [_short(_loop_at_median(on_cpu(number), loops[number])) for number in walls if loops],
    )


def _loop_at_median(times: list[float], loops: list[float]) -> float:
    """If the speed flips in mid-round, the median loop may lie across the flip from the time's."""
    if len(times) != len(loops) or min(*times, *loops) <= 0:
        return median(loops)
    middle = median(times)
    near = sorted(zip(times, loops, strict=True), key=lambda sample: abs(log(sample[0] / middle)))
    return median(loop * middle / time for time, loop in near[: len(near) // 2 + 1])


def _short(value: float) -> float:
    """More digits would say nothing, and slow every pass over the table."""
    return float(f"{value:.8g}")
