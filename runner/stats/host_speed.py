"""The model of the host's speed: a time is proportional to a power of the reference loop.

The power depends on the processor and on the work: a pairing may slow down almost as the loop does,
and vector code by half as much. So each operation of a scheme has its own, fitted to its rounds.
"""

from collections.abc import Hashable, Iterable, Sequence
from math import log, sqrt
from operator import mul
from statistics import fmean, median
from typing import Any, NamedTuple, Protocol

from db.sampling import read_by_round
from runner.stats.summary import is_preempted

PRESUMED = 0.85  # the power, where nothing shows it
STEEPEST = 1.2
_DOUBT = 0.4  # the standard error of the presumed power
_WEIGHT = 0.3  # of the presumed power: as much as three rounds of which one met half the speed


class Measurement(Protocol):
    """What the statistics read of a row."""

    host_id: int
    card: Any
    curve: str | None
    operation: str
    unit: str
    exact: bool
    value: float | None
    ci_low: float | None
    ci_high: float | None
    rounds: int
    by_round: str | None

    @property
    def parts(self) -> Sequence["Measurement"]: ...


class Rounds(NamedTuple):
    """A row's rounds, without the turns of other programs."""

    row: Measurement
    times: list[float]  # empty if they were not stored, or if one is zero
    loops: list[float]  # beside each; empty for a time that a workload reported
    busy: float = 1  # the share of the time that follows the host's speed, as a sleep does not
    preempted: bool = False
    lost: float = 0  # seconds that other programs took, which `times` leave out

    @property
    def kind(self) -> Hashable:
        """The rows of one kind on one host share a power."""
        return self.row.card.name, self.row.curve, self.row.operation


def rounds_of(row: Measurement) -> Rounds:
    if row.exact or not (row.value and (row.by_round or row.parts)):
        return Rounds(row, [], [])
    if row.parts:
        return _added(row, [rounds_of(part) for part in row.parts if part.value])
    _, slept, _, walls, cpus, loops = read_by_round(row.by_round or "")
    if min(walls + cpus) <= 0:
        return Rounds(row, [], [])
    on_cpu = list(map(min, walls, cpus)) if cpus else walls
    factor = row.value / median(walls)  # a row may stand for several calls
    return Rounds(
        row,
        [factor * time for time in (walls if slept else on_cpu)],
        loops if loops and min(loops) > 0 else [],
        sum(on_cpu) / sum(walls) if slept else 1,
        not slept and any(map(is_preempted, walls, cpus)),
        0 if slept else factor * (sum(walls) - sum(on_cpu)),
    )


def _added(total: Measurement, parts: list[Rounds]) -> Rounds:
    """Round by round, if every part has as many. A loop weighs as much as its part."""
    if len({len(part.times) for part in parts}) != 1:
        return Rounds(total, [], [])
    values = [part.row.value or 0 for part in parts]
    factor = (total.value or 0) / sum(values)
    times = zip(*(part.times for part in parts), strict=True)
    loops = zip(*(part.loops for part in parts), strict=False)  # none, if a part has none
    return Rounds(
        total,
        [factor * sum(each) for each in times],
        [fmean(each, values) for each in loops],
        fmean([part.busy for part in parts], values),
        any(part.preempted for part in parts),
    )


class Trend(NamedTuple):
    """The sums of a least-squares line through the logarithms of loops, x, and of times, y."""

    kind: Hashable
    rounds: int
    x: float | None  # the mean
    y: float
    xx: float  # about the means
    xy: float
    yy: float
    farthest: float  # the part of xx that is owed to a single round
    busy: float

    @classmethod
    def of(cls, rounds: Rounds) -> "Trend":
        """A row without rounds is one point, at its value."""
        y, ys = _centred(rounds.times or [rounds.row.value or 0])
        count, yy = len(ys), sum(map(mul, ys, ys))
        if not rounds.loops:
            return cls(rounds.kind, count, None, y, 0, 0, yy, 0, rounds.busy)
        x, xs = _centred(rounds.loops)
        xs = xs if rounds.busy == 1 else [rounds.busy * each for each in xs]
        farthest = max(map(abs, xs)) ** 2 * count / max(1, count - 1)
        xx, xy = sum(map(mul, xs, xs)), sum(map(mul, xs, ys))
        return cls(rounds.kind, count, x, y, xx, xy, yy, farthest, rounds.busy)

    def variance(self, power: float) -> float:
        """Of the mean of y, once all rounds are at one speed."""
        squares = max(0, self.yy - 2 * power * self.xy + power**2 * self.xx)
        return squares / max(1, self.rounds - 1) / self.rounds


def _centred(values: list[float]) -> tuple[float, list[float]]:
    logs = list(map(log, values))
    mean = sum(logs) / len(logs)
    return mean, [each - mean for each in logs]


def fit_powers(trends: Iterable[Trend]) -> dict[Hashable, float]:
    """By kind. The less the speed varied, the nearer a power stays to the presumed one."""
    sums: dict[Hashable, tuple[float, float]] = {}
    for each in trends:
        xy, xx = sums.get(each.kind, (_WEIGHT * PRESUMED, _WEIGHT))
        sums[each.kind] = xy + each.xy, xx + each.xx
    return {kind: min(max(xy / xx, 0), STEEPEST) for kind, (xy, xx) in sums.items()}


def power_error(first: Trend, second: Trend) -> float:
    """One round alone shows nothing of the power, since its loop may have missed the speed."""
    shown = first.xx - first.farthest + second.xx - second.farthest
    return _DOUBT * sqrt(_WEIGHT / (_WEIGHT + shown))


def at_speed(time: float, loop: float, wanted: float, power: float = PRESUMED) -> float:
    """What was timed beside `loop`, as it would be beside a loop of `wanted`."""
    return time * float((wanted / loop) ** power)
