"""The raw samples of one measurement, by round."""

import math

from dashboard import components as ui
from dashboard.chart import INK, Spec, escaped, guide, laid_out, spanning_axis, titled
from dashboard.components import Component, Query
from dashboard.controls import quantity_control
from runner.metrics import metric_title
from runner.results import (
    Cohort,
    Results,
    RunInfo,
    Sampled,
    Selection,
    find_samples,
    sampled_quantities,
)
from runner.units import format_count, format_interval, format_value
from runner.views.charts.exploring import ordered_quantities
from runner.views.legend import explain_flags
from runner.views.palette import Look, looks_of

_ROUND_WIDTH = 0.7  # of the distance between two rounds


def samples(results: Results, run: RunInfo, query: Query) -> list[Component]:
    if not run.schemes:
        return [ui.panel(ui.muted("This run has no samples."))]
    scheme = query["scheme"] if query.get("scheme") in run.schemes else run.schemes[0]
    controls = [ui.select("scheme", "Scheme", run.schemes, scheme)]
    card = results.cards()[scheme]
    offered = ordered_quantities(Cohort([card]), sampled_quantities(results, run.id, scheme))
    operation, metric = offered.get(query.get("show", "")) or next(iter(offered.values()), ("", ""))
    selection = Selection(run.id, schemes=[scheme], operations=[operation], metrics=[metric])
    if not (cases := {each.case: each for each in find_samples(results, selection)}):
        return [ui.panel(ui.controls(controls), ui.muted(f"{scheme} has no samples in this run."))]
    shown = cases.get(query.get("case", "")) or next(iter(cases.values()))
    choice = ui.select("case", "Case", list(cases), shown.case, searchable=True)
    choice.className = "wide"
    controls += [quantity_control(offered, operation, metric), choice]

    row, looks, title = shown.row, looks_of(results), f"{operation} {metric_title(metric)}"
    wanted = {"scheme": scheme, "operation": operation, "metric": metric, "case": shown.case}
    figures = {
        "Median": format_value(row.value or 0, row.unit),
        "95% interval": format_interval(row.ci_low, row.ci_high, row.unit) or "none",
        "Samples": format_count(row.samples),
        "Rounds": format_count(row.rounds),
    }
    return [
        ui.controls_panel(controls),
        ui.stats(figures),
        ui.panel(
            ui.scheme(row.card, looks, f"{scheme}, {shown.case}", row.params),
            ui.graph("samples", samples_figure(shown, looks[scheme], title), f"{title} by round"),
            ui.muted(
                "Each point is one sample, in the order taken, and each round is a process of its "
                "own. A bar is a round's median; the dashed line is the reported value, and the "
                "band its interval."
            ),
            *ui.notes([f"{name}: {meaning}" for name, meaning in explain_flags([row]).items()]),
            title=f"{title}, by round",
            actions=[ui.downloads(f"/api/runs/{run.id}/samples", wanted)],
        ),
    ]


def samples_figure(shown: Sampled, look: Look, title: str) -> Spec:
    row, half = shown.row, _ROUND_WIDTH / 2
    points = [
        (number - half + _ROUND_WIDTH * (place + 0.5) / len(taken.per_call), value, number, taken)
        for number, taken in shown.rounds.items()
        for place, value in enumerate(taken.per_call)
    ]
    values = [value for _, value, _, _ in points]
    dots = {
        "mode": "markers",
        "x": [x for x, _, _, _ in points],
        "y": values,
        "marker": {"color": look.color, "symbol": look.symbol, "size": 7, "opacity": 0.8},
        "hoverinfo": "text",
        "hovertext": [
            escaped(f"{format_value(value, row.unit)}, round {number}, batch of {taken.batch}")
            for _, value, number, taken in points
        ],
    }
    ends = [x for number in shown.rounds for x in (number - half, number + half, None)]
    medians = [y for middle in shown.medians.values() for y in (middle, middle, None)]
    across = {"xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    dashed = {"color": INK, "width": 1, "dash": "dash"}
    shapes = [across | {"type": "line", "y0": row.value, "y1": row.value, "line": dashed}]
    if row.ci_low is not None and row.ci_high is not None:
        band = {"type": "rect", "fillcolor": look.color, "opacity": 0.12, "line": {"width": 0}}
        shapes.append(across | band | {"y0": row.ci_low, "y1": row.ci_high})
    numbers = list(shown.rounds)
    rounds = {"tickvals": numbers, "range": [numbers[0] - 0.5, numbers[-1] + 0.5]}
    x, y = (
        titled("round") | rounds | {"showgrid": False},
        titled(title) | _close_axis(values, row.unit),
    )
    data = [dots, guide("medians", ends, medians, width=2)]
    return laid_out(data, x, y, 400, shapes=shapes, showlegend=False)


def _close_axis(values: list[float], unit: str) -> Spec:
    """Samples mostly lie within a few percent, which an axis from zero would hide."""
    low, high = min(values), max(values)
    if low <= 0 or high > 4 * low:
        return spanning_axis(values, unit, log=True)
    # Labels have three digits, so ticks any closer would read the same.
    middle, reach = (low + high) / 2, max(0.6 * (high - low), 0.03 * high)
    decade = 10.0 ** math.floor(math.log10(reach / 3))
    step = next(decade * digit for digit in (1, 2, 5, 10) if decade * digit >= reach / 3)
    first, last = math.ceil((middle - reach) / step), math.floor((middle + reach) / step)
    ticks = [step * index for index in range(first, last + 1)]
    labels = [escaped(format_value(tick, unit)) for tick in ticks]
    return {"range": [middle - reach, middle + reach], "tickvals": ticks, "ticktext": labels}
