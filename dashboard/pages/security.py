"""Any operation or size against the security level of the curve."""

import shlex
from collections import defaultdict

import dash_mantine_components as dmc

from dashboard import components as ui
from dashboard import controls
from dashboard.components import Component, Query
from dashboard.level_chart import level_figure
from runner.inputs.text import fold
from runner.metrics import metric_title
from runner.results import Cohort, Results, Selection
from runner.units import format_interval, format_value
from runner.views.charts.exploring import latest_measured, ordered_quantities
from runner.views.charts.security import CostByLevel, Point, cost_by_level
from runner.views.charts.series import held_words
from runner.views.palette import Look, looks_of

_TITLE = "Cost against security"


def render(results: Results, query: Query) -> list[Component]:
    if not latest_measured(results):
        return ui.nothing_measured(results)
    run = controls.chosen_run(results, query)
    run_id, shown = run.id if run else None, [controls.run_control(results.runs, run)]
    curves = results.curves(run_id)
    quantities = results.quantities(run_id)
    families = sorted(curves.keys() & quantities.keys())
    if not families:
        title = ui.heading(_TITLE, "Nothing here was measured on a curve.")
        return [title, ui.controls_panel(shown), _suggestion(results)]

    family = fold(query.get("family", ""))
    if family not in families:
        family = max(families, key=lambda name: len(curves[name]))
    shown.append(ui.select("family", "Family", families, family))
    cohort = Cohort([card for card in results.cards().values() if card.family == family][-1:])
    offered = ordered_quantities(cohort, quantities[family])
    operation, metric = offered.get(fold(query.get("show", ""))) or _default(
        results,
        Selection(run_id, [family], operations=cohort.headline, metrics=["time"], latest=True),
        offered,
    )
    shown.append(controls.quantity_control(offered, operation, metric))
    selection = Selection(run_id, [family], operations=[operation], metrics=[metric], latest=True)
    view = cost_by_level(results, selection, controls.held_in(query))
    shown += controls.held_controls(view.selectors, view.parameters)

    title = f"{operation} {metric_title(metric)}"
    asked = {"run": run_id, "family": family, "operation": operation, "metric": metric}
    download = ui.downloads("/api/security", asked | {"at": held_words(view.selectors)})
    subtitle = f"{cohort.title}: what each level costs."
    page = [ui.heading(_TITLE, subtitle, download), ui.controls_panel(shown)]
    if view.points:
        drawn = looks_of(results)
        page += [_chart(view, drawn, title), ui.panel(*_table(view, drawn, title), title="Curves")]
    if len({point.level for point in view.points}) < 2:
        page.append(_suggestion(results))
    return page


def _default(
    results: Results, headline: Selection, offered: dict[str, tuple[str, str]]
) -> tuple[str, str]:
    """Of the headline times that most curves have, the dearest that needs no parameter."""
    costs: dict[str, dict[str | None, float]] = defaultdict(dict)
    plain = set()
    for row in results.rows(headline):
        if row.value is not None:
            if not row.params:
                plain.add(row.operation)
            costs[row.operation][row.curve] = row.value

    def merit(quantity: tuple[str, str]) -> tuple[bool, int, bool, float]:
        operation, metric = quantity
        by_curve = costs[operation]
        least = min(by_curve.values(), default=0)
        return metric == "time", len(by_curve), operation in plain, least

    return max(offered.values(), key=merit)


def _chart(view: CostByLevel, drawn: dict[str, Look], title: str) -> Component:
    figure = level_figure(view, drawn, title)
    caption = "The nominal level is the one that security= compares against."
    caption += " In the table, a curve too close to the cheapest to tell is marked too."
    if any(row.flags for row in view.rows):
        caption += " A hollow point carries a flag."
    held = " ".join(held_words(view.selectors))
    return ui.panel(
        ui.graph("chart", figure, f"{title} against the security level"),
        ui.muted(caption),
        *ui.notes(view.notes),
        title=f"{title}, at {held}" if held else title,
    )


def _table(view: CostByLevel, drawn: dict[str, Look], title: str) -> list[Component]:
    head = ["Level", "Curve", "Scheme", title, "95% interval", "Estimate today", ""]
    sources = {point.curve.source: None for point in view.points if point.curve}
    lines = [_line(point, drawn, list(sources)) for point in view.points]
    cited = {f"[{number}]": source for number, source in enumerate(sources, 1)}
    return [ui.table(head, lines, 820, numeric=[3]), ui.folded("Sources", ui.facts(cited))]


def _line(point: Point, drawn: dict[str, Look], sources: list[str]) -> list[Component]:
    row, curve = point.row, point.curve
    return [
        f"{point.level} bits",
        row.curve,
        ui.scheme(row.card, drawn, point.variant, row.params),
        format_value(row.value or 0, row.unit),
        format_interval(row.ci_low, row.ci_high, row.unit),
        f"{curve.estimate_text} bits [{sources.index(curve.source) + 1}]" if curve else "",
        ui.badge("cheapest from this level up", "teal") if point.cheapest else "",
    ]


def _suggestion(results: Results) -> Component:
    return ui.panel(
        dmc.Text("To see several levels, measure the primitives on every curve:"),
        ui.command(f"pairbench +experiment=curves {shlex.quote(f'db={results.path}')}"),
    )
