"""Continues a plot's measured lines with predictions."""

from dataclasses import replace
from fractions import Fraction

from runner.catalog.parameters import UNDECLARED
from runner.errors import UsageError
from runner.inputs.quantities import parse_bytes, parse_count
from runner.jobs import Params
from runner.prediction import Scaling, TooLittleData, predict
from runner.results import SERVES, Results, Row, share_of
from runner.units import format_parameter
from runner.views.charts.plots import Plot

_MOST_STEPS = 4


def read_size(plot: Plot, text: str) -> int:
    """A place on its axis."""
    kind = plot.view.parameters.get(plot.view.axis or "", UNDECLARED).kind
    return parse_bytes(text) if kind == "bytes" else parse_count(text)


def extend_plot(results: Results, plot: Plot, size: int, most: int | None = None) -> Plot:
    """As far as `size` on its axis, for `most` lines. A line that is not continued gets a note."""
    axis, positions = plot.view.axis, plot.positions
    if axis is None or not positions or not all(type(each) is int for each in positions):
        raise UsageError("--predict needs an axis that is a count or a size", "Choose it with --x.")
    beyond: dict[str, list[Row]] = {}
    refusals = []
    for series in plot.view.series:
        last = series.rows[-1]
        if last.origin != "measured" or int(last.params.get(axis, size)) >= size:
            continue
        if len(beyond) == most:
            refusals.append(
                f"Only the first {most} lines are predicted: choose schemes for others."
            )
            break
        scaling = Scaling.through(last.card, _case_of(results, last), axis)
        try:
            steps = _steps(int(last.params[axis]), size)
            beyond[series.label] = [_predicted(results, plot, last, scaling.at(at)) for at in steps]
        except TooLittleData as refusal:
            refusals.append(f"{series.label} is not predicted: {refusal.message}.")
    if not beyond:
        raise UsageError(
            f"no line can be predicted as far as {axis}={format_parameter(size)}",
            refusals[0] if refusals else "Give a value beyond those that were measured.",
        )
    return replace(plot, beyond=beyond, notes=plot.notes + refusals)


def _steps(start: int, end: int) -> list[int]:
    """The powers of ten in between, thinned out, and the end."""
    tens = [10**power for power in range(len(str(end))) if 2 * start <= 10**power <= end / 2]
    return [*tens[:: len(tens) // _MOST_STEPS + 1], end]


def _predicted(results: Results, plot: Plot, last: Row, target: Params) -> Row:
    axis = plot.view.axis or ""
    size = int(target[axis])
    for name, selector in plot.view.selectors.items():
        if name in last.params and name != SERVES:
            value = selector.chosen.value
            target[name] = share_of(value, size) if isinstance(value, Fraction) else value
    parts = last.card.derived.get(last.operation, [last.operation])
    only = frozenset((part, last.metric) for part in parts)
    question = "prediction", last.card, last.host_id, last.curve, frozenset(target.items()), only
    rows = results.remembered(
        question, lambda: predict(results, last.card, last.curve, target, only, last).rows
    )
    for row in rows:
        is_same = (row.operation, row.metric) == (last.operation, last.metric)
        if is_same and row.params.get(SERVES) == last.params.get(SERVES) and row.value is not None:
            return replace(row, params=row.params | {axis: size})
    raise TooLittleData(f"the cost model has no {plot.quantity}")


def _case_of(results: Results, row: Row) -> Params:
    """A row holds only the parameters that its operation depends on."""
    own = {name: value for name, value in row.params.items() if name != SERVES}
    cases = (
        case.params
        for case in results.cases(row.run, ["ok"])
        if (case.card.name, case.curve) == (row.card.name, row.curve)
        and own.items() <= case.params.items()
    )
    return next(cases, own)
