"""What a plot draws, whichever library draws it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from runner.results import Row
from runner.views.charts.plots import Plot
from runner.views.palette import Look


class Trace(NamedTuple):
    label: str
    rows: list[Row]
    look: Look
    variant: int  # tells apart the lines of one scheme and origin
    is_level: bool  # not measured along the axis, so it has no points
    continuation: list[Row]  # its last point and the predictions beyond it, if there are any

    @property
    def origin(self) -> str:
        return self.rows[0].origin

    @property
    def band(self) -> tuple[list[float], list[float]]:
        """The lower and the upper edge of its continuation's interval."""
        lows = [row.ci_low or row.value or 0 for row in self.continuation]
        return lows, [row.ci_high or row.value or 0 for row in self.continuation]


def traces(plot: Plot, looks: Mapping[str, Look]) -> list[Trace]:
    """Where the axis has a single value, each is one dot, and the lowest is first."""
    found, variants = [], Counter[tuple[str, str]]()
    for series in plot.view.series:
        points = [row for row in series.rows if plot.view.axis in row.params]
        first, rows = series.rows[0], points or series.rows
        kind = first.card.name, first.origin
        beyond = [rows[-1], *plot.beyond[series.label]] if series.label in plot.beyond else []
        found.append(Trace(series.label, rows, looks[kind[0]], variants[kind], not points, beyond))
        variants[kind] += 1
    return found if plot.has_lines else sorted(found, key=lambda each: each.rows[0].value or 0)


def value_ends(rows: Iterable[Row]) -> list[float]:
    """An interval that reaches zero runs off a logarithmic axis, and does not make it linear."""
    return [
        end
        for row in rows
        for end in (row.value or 0, *(e for e in (row.ci_low, row.ci_high) if e and e > 0))
    ]
