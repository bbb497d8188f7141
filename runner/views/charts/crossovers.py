"""Where one line of a plot passes another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import log
from typing import NamedTuple

from runner.catalog.receiver import DEVICE
from runner.results import Row
from runner.stats import best_rows
from runner.views.charts.plots import Plot


class Line(NamedTuple):
    label: str
    points: dict[float, Row]

    @property
    def row(self) -> Row:
        return next(iter(self.points.values()))


@dataclass(frozen=True)
class Crossover:
    before: Line  # the lower one up to the crossover
    after: Line
    at: float  # interpolated on logarithmic axes, as is `value`
    value: float
    low: float  # the nearest positions at which the evidence tells the two apart
    high: float
    origin: str

    @property
    def between(self) -> tuple[float, float]:
        return self.low, self.high


def find_crossovers(plot: Plot) -> list[Crossover]:
    """Along the axis. Lines that swap places within their intervals have not crossed."""
    axis = plot.view.axis or ""
    if not plot.is_numeric:
        return []
    lines = []
    for series in plot.view.series:
        rows = plot.line(series)
        if points := {float(row.params[axis]): row for row in rows if axis in row.params}:
            lines.append(Line(series.label, points))
    found = (
        crossover
        for first, second in combinations(lines, 2)
        if _setting(first.row) == _setting(second.row)
        for crossover in _between(first, second)
    )
    return sorted(found, key=lambda crossover: crossover.at)


def _setting(row: Row) -> object:
    """Times from different machines say nothing of the schemes when they cross."""
    return None if row.exact else (row.host_id, row.params.get(DEVICE))


def _between(first: Line, second: Line) -> Iterator[Crossover]:
    pairs = [(x, row, second.points[x]) for x, row in first.points.items() if x in second.points]
    if len({(a.value or 0) < (b.value or 0) for _, a, b in pairs}) < 2:
        return
    clear = [
        (place, best[0] is a)
        for place, (_, a, b) in enumerate(pairs)
        if len(best := best_rows([a, b])) == 1
    ]
    for (start, first_leads), (end, first_still_leads) in pairwise(clear):
        if first_leads != first_still_leads:
            before, after = (first, second) if first_leads else (second, first)
            span = pairs[start : end + 1]
            at, value = _meeting(before, after, [x for x, _, _ in span])
            origins = {row.origin for _, a, b in span for row in (a, b)}
            origin = min(origins - {"measured"}, default="measured")
            yield Crossover(before, after, at, value, span[0][0], span[-1][0], origin)


def _meeting(before: Line, after: Line, positions: list[float]) -> tuple[float, float]:
    def values(x: float) -> tuple[float, float]:
        return before.points[x].value or 0, after.points[x].value or 0

    x0, x1 = next(step for step in pairwise(positions) if values(step[1])[0] >= values(step[1])[1])
    (a0, b0), (a1, b1) = values(x0), values(x1)
    if min(x0, a0, b0, a1, b1) <= 0:
        share = (b0 - a0) / (b0 - a0 + a1 - b1)
        return x0 + share * (x1 - x0), a0 + share * (a1 - a0)
    share = log(b0 / a0) / (log(b0 / a0) + log(a1 / b1))
    return x0 * (x1 / x0) ** share, a0 * (a1 / a0) ** share
