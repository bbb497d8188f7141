"""The growth that a card claims, beside the growth that was measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from statistics import linear_regression

from runner.catalog.cards import cost_formula
from runner.inputs.formula import evaluate, formula_names
from runner.inputs.text import BadValue
from runner.results import SERVES, Card, Row
from runner.views.charts.series import Series, Sweep, sweep

FITTED_SIZES = 3  # the largest ones, at which fixed costs matter least
LEAST_SPAN = 4  # from the smallest of them to the largest
TOLERANCE = 0.2  # between exponents that agree


@dataclass(frozen=True)
class Fit:
    """Slopes on logarithmic axes, both over the same cases."""

    view: Sweep  # of the one line that was fitted
    sizes: list[int]
    measured: float
    claimed: float | None
    shape: list[float]  # the claim at each of the line's points, scaled to meet the last

    @property
    def line(self) -> str:
        return self.view.series[0].label

    @property
    def verdict(self) -> str:
        if self.claimed is None:
            return ""
        if abs(self.measured - self.claimed) <= TOLERANCE:
            return "as claimed"
        return "steeper" if self.measured > self.claimed else "flatter"


@dataclass(frozen=True)
class Growth:
    quantity: str
    metric: str
    claim: str | None
    fit: Fit | None  # unless too few sizes were measured


def find_growth(card: Card, rows: Sequence[Row]) -> list[Growth]:
    """For each cost on the card, and each other headline that grew. `rows` are the scheme's."""
    claims = card.costs
    found = []
    for quantity in dict.fromkeys([*claims, *card.headline]):
        metric = "size" if quantity in card.objects else "time"
        own = [
            row for row in rows if (row.operation, row.metric) == (quantity, metric) and row.value
        ]
        claim = claims.get(quantity)
        # Each precomputation grows in its own way.
        for serves in dict.fromkeys(row.params.get(SERVES) for row in own) or [None]:
            fit = _fit([row for row in own if row.params.get(SERVES) == serves], claim)
            if claim or fit:
                name = f"{quantity} for {serves}" if serves else quantity
                found.append(Growth(name, metric, claim, fit))
    return found


def _fit(rows: list[Row], claim: str | None) -> Fit | None:
    """Along the first parameter that has enough sizes: those of the claim first, shares last."""
    if not rows:
        return None
    try:
        formula = cost_formula(claim or "")
        named = formula_names(formula)
    except BadValue:
        formula, named = "", frozenset()
    axes = dict.fromkeys(k for row in rows for k, v in row.params.items() if type(v) is int)

    def demerit(axis: str) -> tuple[bool, bool]:
        return rows[0].card.parameter(axis).kind == "share", axis not in named

    for axis in sorted(axes, key=demerit):
        view = sweep(rows, axis, {})
        for series in sorted(view.series, key=lambda series: -len(series.rows)):
            line = [row for row in series.rows if type(x := row.params.get(axis)) is int and x > 0]
            sizes = [int(row.params[axis]) for row in line[-FITTED_SIZES:]]
            if len(sizes) == FITTED_SIZES and sizes[-1] >= LEAST_SPAN * sizes[0]:
                shape = _shape(formula, line)
                return Fit(
                    Sweep(view.parameters, axis, view.selectors, [Series(series.label, line)]),
                    sizes,
                    _slope(sizes, [row.value or 0 for row in line]),
                    _slope(sizes, shape) if shape else None,
                    shape,
                )
    return None


def _shape(formula: str, line: list[Row]) -> list[float]:
    try:
        values = [evaluate(formula, row.params) for row in line]
    except BadValue:
        return []
    if min(values[-FITTED_SIZES:]) <= 0:
        return []
    return [value / values[-1] * (line[-1].value or 0) for value in values]


def _slope(sizes: list[int], values: list[float]) -> float:
    ends = values[-len(sizes) :]
    return linear_regression([log(x) for x in sizes], [log(y) for y in ends]).slope
