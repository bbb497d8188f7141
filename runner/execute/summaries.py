"""Keeps a case's medians, intervals and flags in step with its samples."""

from collections.abc import Mapping, Sequence
from math import log
from operator import attrgetter
from statistics import median
from typing import Any, Protocol, TypeVar

from db.reader import REFERENCE_LOOP
from db.sampling import ByRound
from runner.stats import SAMPLING_FLAGS, is_preempted, summarize

_BESIDE_A_TIME = ("cpu_time", REFERENCE_LOOP)


class _Summarized(Protocol):
    """A measurement, as the ORM or a plain statement reads it."""

    operation: Any
    metric: Any
    params: Any
    exact: Any
    status: Any
    reason: Any
    flags: Any
    by_round: Any
    raw: Any


M = TypeVar("M", bound=_Summarized)


def refresh_summaries(stored: Sequence[M], changed: Mapping[M, Sequence[str]]) -> list[M]:
    """`stored` is all of one case. `changed` gives the flags that a workload newly raised.

    Returns those that it changed.
    """
    changed = dict(changed)
    # A skip in any round is the whole operation's: the rounds that did finish are the lucky ones.
    for skipped in [each for each in stored if each.status == "skipped"]:
        for each in stored:
            if (each.operation, each.params) == (skipped.operation, skipped.params):
                each.status, each.reason = skipped.status, skipped.reason
                changed.setdefault(each, ())
    companions = {_identity(m, m.metric): m for m in stored if m.metric in _BESIDE_A_TIME}

    def beside(time: M, metric: str) -> M | None:
        return companions.get(_identity(time, metric)) if time.metric == "time" else None

    for measurement, raised in changed.items():
        summary = summarize(
            list(_rounds(measurement).values()),
            exact=measurement.exact,
            cpu_rounds=list(_rounds(beside(measurement, "cpu_time")).values()),
        )
        kept = [flag for flag in measurement.flags or () if flag not in SAMPLING_FLAGS]
        flags = list(dict.fromkeys([*summary.flags, *kept, *raised]))
        for name, value in (vars(summary) | {"flags": flags}).items():
            setattr(measurement, name, value)
    for each in changed:  # now that each loop has its flags
        is_judged = not each.exact and each.metric not in _BESIDE_A_TIME and _rounds(each)
        others = (beside(each, metric) for metric in _BESIDE_A_TIME)
        each.by_round = list(_by_round(each, *others)) if is_judged else None
    return list(changed)


def _identity(measurement: _Summarized, metric: str) -> tuple[object, ...]:
    return measurement.operation, metric, frozenset(measurement.params.items())


def _rounds(measurement: _Summarized | None) -> dict[int, list[float]]:
    if measurement is None or measurement.status == "skipped":
        return {}
    return {raw.round: raw.per_call for raw in sorted(measurement.raw, key=attrgetter("round"))}


def _by_round(time: _Summarized, cpu: _Summarized | None, loop: _Summarized | None) -> ByRound:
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
