"""One quantity against the security level of the curve, with every parameter held fixed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from runner.catalog.curves import Curve, known_curve
from runner.catalog.parameters import Parameter
from runner.results import Results, Row, Selection, fairness_notes
from runner.stats import best_rows
from runner.views.charts.series import Selector, sweep

_LEVEL = " security"  # no parameter has this name


@dataclass(frozen=True)
class Point:
    variant: str  # the scheme, with all that tells its lines apart but the curve
    row: Row
    level: int  # nominal, in bits
    curve: Curve | None  # unless the results are from a version with other curves
    cheapest: bool  # no curve of this level or more clearly costs the variant less


@dataclass(frozen=True)
class CostByLevel:
    parameters: dict[str, Parameter]
    selectors: dict[str, Selector]
    points: list[Point]  # by level, then by cost

    @property
    def rows(self) -> list[Row]:
        return [point.row for point in self.points]

    @property
    def notes(self) -> list[str]:
        return fairness_notes(self.rows)


def cost_by_level(results: Results, selection: Selection, held: Mapping[str, str]) -> CostByLevel:
    """`selection` names one operation and one metric. Rows without a curve are left out."""
    rated = [
        replace(row, params={_LEVEL: level} | row.params)
        for row in results.rows(selection)
        if (level := row.card.curve_level(row.curve))
    ]
    view = sweep(rated, _LEVEL, held)
    rivals = defaultdict(list)
    for series in view.series:
        (row,) = series.rows
        params = dict(row.params)
        level = int(params.pop(_LEVEL))
        variant = series.label.replace(f" {row.curve}", "", 1)
        # A curve that two builds measured has a line for each, and each has the others as rivals.
        field = variant.removesuffix(f" (run {row.run})"), None if row.exact else row.host_id
        rivals[field].append((variant, level, replace(row, params=params)))
    points = [
        Point(variant, row, level, known_curve(row.curve), _is_cheapest(level, row, members))
        for members in rivals.values()
        for variant, level, row in members
    ]
    points.sort(key=lambda point: (point.level, point.row.value))
    parameters = {name: entry for name, entry in view.parameters.items() if name != _LEVEL}
    return CostByLevel(parameters, view.selectors, points)


def _is_cheapest(level: int, row: Row, members: list[tuple[str, int, Row]]) -> bool:
    rivals = [other for _, at, other in members if at >= level]
    return len(rivals) == 1 or any(best is row for best in best_rows(rivals))
