"""Reduces a measurement's rounds of samples to a median, an interval and flags."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median, quantiles
from typing import TypeAlias

from runner.stats.interval import FEWEST_VALUES, median_interval

Rounds: TypeAlias = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Summary:
    value: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    samples: int = 0
    rounds: int = 0
    flags: list[str] = field(default_factory=list)


def summarize(rounds: Rounds, *, exact: bool = False, cpu_rounds: Rounds = ()) -> Summary:
    """`cpu_rounds` holds the CPU times of the same samples, where `rounds` holds wall times."""
    rounds = [taken for taken in rounds if taken]
    samples = [sample for taken in rounds for sample in taken]
    if not samples:
        return Summary()
    if exact:
        return Summary(median(samples), samples=len(samples), rounds=len(rounds))
    values = _independent_values(rounds)
    value = median(values)
    interval = median_interval(values)
    cpu_values = _independent_values([taken for taken in cpu_rounds if taken])
    raised = {
        "noisy": _is_wide(interval, value) or _has_many_outliers(samples),
        "preempted": bool(cpu_values) and is_preempted(value, median(cpu_values)),
        "drift": any(_drifts(taken) for taken in rounds),
        "few_samples": interval is None,
        "one_process": len(rounds) < FEWEST_VALUES,
    }
    low, high = interval or (None, None)
    flags = [name for name, holds in raised.items() if holds]
    return Summary(value, low, high, len(samples), len(rounds), flags)


def is_preempted(wall: float, cpu: float) -> bool:
    return cpu < 0.9 * wall


def _independent_values(rounds: Rounds) -> list[float]:
    # Samples of one process share its luck, so given enough processes each counts once.
    if len(rounds) >= FEWEST_VALUES:
        return [median(taken) for taken in rounds]
    return [sample for taken in rounds for sample in taken]


def _is_wide(interval: tuple[float, float] | None, value: float) -> bool:
    return interval is not None and (interval[1] - interval[0]) / 2 > 0.1 * value


def _has_many_outliers(samples: Sequence[float]) -> bool:
    if len(samples) < 2:
        return False
    lower, middle, upper = quantiles(samples, n=4, method="inclusive")
    reach = 3 * (upper - lower)
    outliers = sum(
        not lower - reach <= sample <= upper + reach and abs(sample - middle) > 0.05 * middle
        for sample in samples
    )
    return 10 * outliers > len(samples)


def _drifts(samples: Sequence[float]) -> bool:
    early, late = samples[: len(samples) // 2], samples[len(samples) // 2 :]
    first, second = median_interval(early), median_interval(late)
    if first is None or second is None:
        return False
    faster, slower = sorted((median(early), median(late)))
    return slower > 1.05 * faster and (first[1] < second[0] or second[1] < first[0])
