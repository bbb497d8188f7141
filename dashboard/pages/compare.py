"""Any operation or size against any parameter."""

import math
from collections.abc import Mapping
from typing import Any

from dash import html

from dashboard import components as ui
from dashboard import controls
from dashboard.chart import Spec, escaped, figure
from dashboard.components import Component, Query
from dashboard.grid import grid
from dashboard.run.problems import problems_panel
from runner.results import Results, RunInfo
from runner.units import format_parameter, format_value
from runner.views.charts.crossovers import Crossover, Line
from runner.views.charts.exploring import Choice, Exploration, explore, is_scalable, latest_measured
from runner.views.charts.series import held_words
from runner.views.palette import Look, known_schemes, looks_of

_SCALES = {
    "log": "Logarithmic",
    "log-x": "Log parameter only",
    "log-y": "Log value only",
    "linear": "Linear",
}
_NO_BASELINE = "none"
_CROSSOVERS_A_PAGE = 8
_MOST_RINGS = 24  # more would hide the lines


def render(results: Results, query: Query) -> list[Component]:
    if not (latest := latest_measured(results)):
        last = next(reversed(results.runs), None)
        return ui.nothing_measured(results) + problems_panel(results, last)
    run = controls.chosen_run(results, query, latest.id)
    run_control = controls.run_control(results.runs, run)
    choice = Choice(
        query.get("family", ""),
        query.get("show", ""),
        query.get("x"),
        controls.held_in(query),
        ui.chosen(query, "scheme"),
        query.get("baseline", ""),
        query.get("predict", ""),
    )
    if not (found := explore(results, run, choice)):
        title = ui.heading("Nothing to compare", "This run has no measured value.")
        return [title, ui.controls_panel([run_control]), *problems_panel(results, run)]

    scale = query["scale"] if query.get("scale") in _SCALES else "log"
    schemes, families = known_schemes(results), found.cohort.families
    drawn = looks_of(results)
    present = run.schemes if run else results.cards()
    absent = [n for n, card in schemes.items() if card.family in families and n not in present]
    download = ui.downloads("/api/compare", _api_query(run, found, choice))
    return [
        ui.heading(found.cohort.title, found.cohort.description, download),
        ui.controls_panel([run_control, *_controls(found, choice, scale)]),
        *([ui.problem("Nothing is predicted", str(found.refusal))] if found.refusal else []),
        _chart_panel(found, drawn, scale, absent),
        *_crossovers_panel(found, drawn, query),
        ui.panel(*grid(found), *controls.flag_legend(found.plot.view), title="Measurements"),
        *problems_panel(results, run, families),
    ]


def _api_query(run: RunInfo | None, found: Exploration, choice: Choice) -> dict[str, Any]:
    plot = found.plot
    return {
        "run": run.id if run else controls.ALL_RUNS,
        "family": found.cohort.name,
        "show": f"{plot.operation}.{plot.metric}",
        "x": plot.view.axis,
        "at": held_words(plot.view.selectors),
        "scheme": choice.schemes,
        "baseline": choice.baseline,
        "predict": None if found.refusal else choice.predict,
    }


def _controls(found: Exploration, choice: Choice, scale: str) -> list[Component]:
    plot, view = found.plot, found.plot.view
    families = {name: " + ".join(each.families) for name, each in found.cohorts.items()}
    lines = {_NO_BASELINE: "None"} | {series.label: series.label for series in view.series}
    baseline = found.baseline.label if found.baseline else _NO_BASELINE
    picked = [name for name in choice.schemes if name in found.schemes]
    predict = ui.text_input("predict", f"Predict up to {view.axis}", choice.predict, "such as 100M")
    return [
        *(
            [ui.select("family", "Family", families, found.cohort.name)]
            if len(families) > 1
            else []
        ),
        controls.quantity_control(found.quantities, plot.operation, plot.metric),
        *controls.axis_control(view, "x", "Against"),
        *controls.held_controls(view.selectors, view.parameters),
        ui.select("scale", "Axes", _SCALES, scale),
        ui.select("baseline", "Baseline", lines, baseline),
        *([predict] if is_scalable(view) or choice.predict else []),
        ui.multi_select("scheme", "Schemes", found.schemes, picked, "All"),
    ]


def _chart_panel(
    found: Exploration, drawn: Mapping[str, Look], scale: str, absent: list[str]
) -> Component:
    plot = found.ratios or found.plot
    quantity, title, caption = plot.quantity, plot.title, found.plot.caption
    if found.ratios and found.baseline:
        quantity += f", relative to {found.baseline.label}"
        title += f", relative to {found.baseline.label}"
        caption += " A ratio needs the baseline at the same point, and allows for both intervals."
    log_x, log_y = scale in ("log", "log-x"), scale in ("log", "log-y")
    chart = figure(plot, drawn, quantity, log_x, log_y)
    if found.crossovers and not found.ratios and scale == "log":
        chart["layout"]["annotations"] = _rings(found.crossovers, chart["layout"])
        caption += " A ring marks a crossover." if chart["layout"]["annotations"] else ""
    if any(series.rows[0].origin == "predicted" for series in plot.view.series):
        caption += " A device's values are predicted from operation counts and its profile."
    if absent:
        caption += f" Not measured here: {', '.join(absent)}."
    return ui.panel(
        ui.graph("chart", chart, title), ui.muted(caption), *ui.notes(plot.notes), title=title
    )


def _rings(crossovers: list[Crossover], layout: Spec) -> list[Spec]:
    """They are interpolated on logarithmic axes, and so meet the lines only on those."""
    if len(crossovers) > _MOST_RINGS or {layout[a]["type"] for a in ("xaxis", "yaxis")} != {"log"}:
        return []
    return [
        {
            "x": math.log10(crossover.at),
            "y": math.log10(crossover.value),
            "text": "\N{WHITE CIRCLE}",
            "font": {"size": 34},
            "opacity": 0.55,
            "showarrow": False,
            "hovertext": escaped(f"{crossover.before.label} passes {crossover.after.label}"),
        }
        for crossover in crossovers
    ]


def _crossovers_panel(
    found: Exploration, drawn: Mapping[str, Look], query: Query
) -> list[Component]:
    if not found.crossovers:
        return []
    view = found.plot.view
    kind = view.parameters[view.axis or ""].kind

    def named(line: Line) -> Component:
        return ui.scheme(line.row.card, drawn, line.label, line.row.params)

    def cells(crossover: Crossover) -> list[Component]:
        low, high = (int(x) if x.is_integer() else x for x in (crossover.low, crossover.high))
        return [
            html.Span(_about(crossover.at, kind), className="strong"),
            named(crossover.before),
            named(crossover.after),
            format_value(crossover.value, crossover.before.row.unit),
            f"{format_parameter(low, kind)} and {format_parameter(high, kind)}",
            crossover.origin,
        ]

    shown, pager = controls.paged(found.crossovers, query, _CROSSOVERS_A_PAGE)
    head = [f"At {view.axis}", "Lower before", "Lower after", "Both near", "Between", "Evidence"]
    caption = (
        "Interpolated between the nearest sizes at which the two can be told apart."
        " Lines that swap places within their intervals are not listed."
    )
    table = ui.table(head, map(cells, shown), 760, numeric=[0, 3])
    return [ui.panel(table, pager, ui.muted(caption), title="Crossovers")]


def _about(position: float, kind: str | None) -> str:
    """To two digits, since it is an estimate."""
    rounded = float(f"{position:.2g}")
    return "≈ " + format_value(rounded, "B" if kind == "bytes" else "", trim=True)
