"""Adds a case's rows up to a cost, and sets that against its bound."""

from dataclasses import replace
from math import prod

from runner.errors import UsageError
from runner.inputs.costs import Cost, mixed_units
from runner.inputs.needs import Bound
from runner.inputs.text import BadValue
from runner.jobs import Params
from runner.metrics import METRICS
from runner.recommendation.answer import Figure, Margin
from runner.recommendation.evidence import Sheet
from runner.recommendation.steps import Step
from runner.recommendation.wording import describe_excess
from runner.results import PREPARE, SERVES, Row
from runner.stats import bounds_of


def rows_of(step: Step, sheet: Sheet) -> list[Row]:
    """One row, but for `prepare` one for each operation that it serves."""
    rows = sheet.rows_of(step)
    if step.serves:
        rows = [row for row in rows if row.params.get(SERVES) in (None, *step.serves)]
    if rows or step.operation != PREPARE or step.metric not in ("time", "energy"):
        return rows
    if step.on_device and any(row.reason for row in sheet.on_device if row.operation == PREPARE):
        return []  # the device's profile cannot price it, which is not to pay nothing
    nothing = replace(sheet.rows[0], value=0, ci_low=0, ci_high=0, flags=[], exact=True)
    return [replace(nothing, operation=PREPARE, metric=step.metric, unit=METRICS[step.metric].unit)]


def add_up(cost: Cost, steps: list[Step], sheet: Sheet, params: Params) -> Figure:
    terms = [
        (prod(int(params[name]) for name in step.times), row)
        for step in steps
        for row in rows_of(step, sheet)
    ]
    rows = [row for _, row in terms]
    if len({row.unit for row in rows}) > 1:
        bad = mixed_units({f"{row.operation}.{row.metric}": row.unit for row in rows})
        raise UsageError(f"{cost} {bad.problem}", bad.fix)
    value: float = 0
    low = high = value
    for times, row in terms:
        # Adding the ends assumes that the errors all point one way, which widens the interval.
        lower, upper = _ends(row)
        value += times * (row.value or 0)
        low, high = low + times * lower, high + times * upper
    total = max(terms, key=lambda term: term[0] * (term[1].value or 0))[1].copy()
    total.value = value
    total.parts = tuple(replace(row, value=times * (row.value or 0)) for times, row in terms)
    total.ci_low = None if total.ci_low is None else low
    total.ci_high = None if total.ci_high is None else high
    total.exact = all(row.exact for row in rows)
    total.flags = list({flag: None for row in rows for flag in row.flags})
    return Figure(total, rows)


def _ends(row: Row) -> tuple[float, float]:
    """A time without an interval is trusted as far as a ranking trusts it."""
    if row.ci_low is None or row.ci_high is None:
        return bounds_of(row)
    return row.ci_low, row.ci_high


def margin_of(bound: Bound, figure: Figure) -> Margin:
    try:
        bound.check_unit(figure.unit)
    except BadValue as bad:
        raise UsageError(f"{bound} {bad.problem}", bad.fix) from None
    met = figure.value <= bound.limit
    share = figure.value / bound.limit if bound.limit else None
    stand = describe_excess(figure.value, bound.limit, figure.unit)
    text = f"Its {bound.cost} is {figure.stated}: {stand} {bound}"
    if figure.low is not None and figure.low <= bound.limit < (figure.high or 0):
        text += ", though the bound lies within its interval"
    return Margin(str(bound.cost), bound.limit, figure.value, figure.unit, met, share, f"{text}.")
