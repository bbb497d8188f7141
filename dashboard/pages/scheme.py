"""One scheme: its card, its growth beside its claims, and what it computes."""

import shlex
from collections.abc import Mapping

from dash import html

from dashboard import components as ui
from dashboard import controls
from dashboard.chart import figure, guide, spanning_axis
from dashboard.components import Component, Query
from runner.prediction import Floor
from runner.results import Card, Results, Row
from runner.units import (
    format_count,
    format_interval,
    format_parameter,
    format_params,
    format_value,
)
from runner.views.cards import security_facts
from runner.views.charts.exponents import FITTED_SIZES, LEAST_SPAN, TOLERANCE, Fit, Growth
from runner.views.charts.plots import Plot
from runner.views.charts.series import held_words
from runner.views.charts.traces import value_ends
from runner.views.floors import FLOOR_LEGEND, floor_figures
from runner.views.palette import Look, every_scheme, looks_of
from runner.views.scheme_page import Cost, Portrait, portray
from runner.views.terms import term_sections

_VERDICT_CLASSES = {"as claimed": "good strong", "steeper": "warn strong"}


def render(results: Results, query: Query) -> list[Component]:
    portrait = portray(results, query["name"], query.get("run"), query.get("case", ""))
    card, run = portrait.card, portrait.run
    drawn = looks_of(results)
    api = "/api" + ui.scheme_address(card.name)
    download = ui.downloads(api, {"run": run and run.id, "case": portrait.case}, csv=bool(run))
    return [
        ui.heading(card.title, ui.scheme(card, drawn), download),
        *ui.notes(card.caveat_sentences),
        ui.columns(_card_panel(card, every_scheme(results), drawn), _security_panel(card)),
        _terms_panel(card),
        _choices(results, portrait),
        *_growth_panel(portrait, drawn, query),
        *_costs_panel(portrait),
    ]


def _card_panel(card: Card, schemes: Mapping[str, Card], drawn: Mapping[str, Look]) -> Component:
    wrapped = schemes.get(card.wraps)
    adapted = [each for each in schemes.values() if each.wraps == card.name]
    options = (f"{name}: {entry.title or name}" for name, entry in card.options.items())
    facts = {
        "Citation": card.citation,
        "Family": ui.link(card.family_title, ui.address("/matrix", {"family": card.family})),
        "Adapted from": ui.scheme(wrapped, drawn) if wrapped else "",
        "Also runs as": [ui.scheme(each, drawn) for each in adapted] or "",
        "Language": card.language.replace("c++", "C++").replace("python", "Python"),
        "Options": [html.Div(text) for text in options] or "",
        "Provenance": card.provenance,
    }
    return ui.panel(ui.facts(facts), title="Card")


def _security_panel(card: Card) -> Component:
    facts: dict[str, Component] = dict(security_facts(card))
    facts["Curves"] = [
        html.Div(f"{curve}: {level} bits" if (level := card.security_level(curve)) else curve)
        for curve in card.offered_curves
    ] or "none"
    silence = [] if card.notion else [ui.muted("Its card states no notion of security.")]
    return ui.panel(*silence, ui.facts(facts), title="Security")


def _terms_panel(card: Card) -> Component:
    lines = [line for section in term_sections([card]).values() for line in section.lines]

    def listed(title: str, features: bool) -> Component:
        items = []
        for line in lines:
            (answer,) = line.answers
            if line.is_feature == features and (answer.listed or answer.note):
                name = line.title if answer.text == "yes" else f"{line.title}: {answer.text}"
                items.append(html.Li([name, html.Small(f"{line.description} {answer.note}")]))
        return ui.panel(html.Ul(items, className="terms") if items else "Nothing.", title=title)

    return ui.columns(listed("It offers", True), listed("It requires", False))


def _choices(results: Results, portrait: Portrait) -> Component:
    card, run = portrait.card, portrait.run
    if not run:
        words = ["pairbench", f"scheme={card.name}", f"db={results.path}"]
        return ui.panel(ui.command(shlex.join(words)), title="Not measured here yet")
    compare = ui.address("/compare", {"run": run.id, "family": card.family, "baseline": card.name})
    cases = ui.select("case", "Case", portrait.cases, portrait.case or "", searchable=True)
    chosen = [controls.run_control(portrait.runs, run, or_all=False)]
    return ui.panel(
        ui.controls([*chosen, html.Div(cases, className="wide")]),
        title=f"Measured on {run.machine}",
        actions=[ui.link("Compare others with it", compare)],
    )


def _growth_panel(portrait: Portrait, drawn: Mapping[str, Look], query: Query) -> list[Component]:
    if not portrait.growth:
        return []
    fitted = {growth.quantity: growth for growth in portrait.growth if growth.fit}
    title = "Asymptotic against measured growth"
    if not fitted:
        claims = ui.facts({growth.quantity: growth.claim for growth in portrait.growth})
        need = f"A fit needs {FITTED_SIZES} measured sizes that span a factor of {LEAST_SPAN}."
        return [ui.panel(claims, ui.muted(need), title=title)]
    steepest = max(fitted.values(), key=lambda g: (bool(g.claim), g.fit.measured if g.fit else 0))
    shown = fitted.get(query.get("growth", ""), steepest)
    head = ["Quantity", "Claim", "Its exponent", "Measured", "Growth", "Fitted over"]
    caption = (
        f"An exponent is the slope on logarithmic axes over the {FITTED_SIZES} largest sizes, for"
        f" the claim as for the measurements. They agree within {TOLERANCE}. A claim is an upper"
        " bound, and fixed costs make small cases flatter."
    )
    return [
        ui.panel(
            ui.table(head, map(_growth_line, portrait.growth), 720, numeric=[2, 3]),
            ui.muted(caption),
            ui.controls([ui.select("growth", "Draw", list(fitted), shown.quantity)]),
            *([_growth_chart(shown, shown.fit, drawn)] if shown.fit else []),
            title=title,
        )
    ]


def _growth_line(growth: Growth) -> list[Component]:
    named = [f"{growth.quantity} {growth.metric}", growth.claim or "none"]
    if not (fit := growth.fit):
        return [*named, "", "", "", html.Span("too few sizes", className="muted")]
    view = fit.view
    kind = view.parameters[view.axis or ""].kind
    low, high = (format_parameter(size, kind) for size in (fit.sizes[0], fit.sizes[-1]))
    row = view.rows[0]
    options = row.card.options_in(row.params)
    options.pop(view.axis or "", None)
    words = [row.curve, *held_words(view.selectors), format_params(options)]
    held = " ".join(filter(None, words))
    return [
        *named,
        "" if fit.claimed is None else f"{fit.claimed:z.2f}",
        html.Span(f"{fit.measured:z.2f}", className="strong"),
        html.Span(fit.verdict, className=_VERDICT_CLASSES.get(fit.verdict, "")),
        [f"{view.axis} from {low} to {high}", html.Span(held and f", {held}", className="muted")],
    ]


def _growth_chart(growth: Growth, fit: Fit, drawn: Mapping[str, Look]) -> Component:
    title, rows = f"{growth.quantity} {growth.metric}", fit.view.rows
    chart = figure(
        Plot(growth.quantity, growth.metric, fit.view, []), drawn, title, log_x=True, log_y=True
    )
    if growth.claim and fit.shape:
        sizes = [row.params[fit.view.axis or ""] for row in rows]
        name = f"{growth.claim}, through the last point"
        chart["data"].append(guide(name, sizes, fit.shape, dash="dash"))
        ends = [end for end in (*value_ends(rows), *fit.shape) if end > 0]
        chart["layout"]["yaxis"] |= spanning_axis(ends, rows[0].unit, log=True)
    chart["layout"]["height"] = 340
    return ui.graph("chart", chart, f"{title}, measured and claimed")


def _costs_panel(portrait: Portrait) -> list[Component]:
    operations = [cost for cost in portrait.costs if "time" in cost.metrics]
    sizes = {c.name: _value(c.metrics["size"]) for c in portrait.costs if "size" in c.metrics}
    head = ["Operation", "Time", "Time over floor", "Memory", "What one call computes"]
    table = ui.table(head, map(_cost_line, operations), 760, numeric=[1, 2, 3])
    counted = [
        table,
        ui.muted(" ".join(FLOOR_LEGEND)),
        *map(ui.muted, filter(None, [portrait.missing_prices])),
    ]
    return [
        *([ui.panel(*counted, title=f"Operation counts at {portrait.case}")] if operations else []),
        *([ui.panel(ui.stats(sizes), title=f"Sizes at {portrait.case}")] if sizes else []),
    ]


def _cost_line(cost: Cost) -> list[Component]:
    time = cost.metrics["time"]
    evidence = ", ".join(
        filter(None, [format_interval(time.ci_low, time.ci_high, "s"), *time.flags])
    )
    shares = cost.floor.dominant if cost.floor else {}
    counts = [
        _count(name, cost.counts[name], shares.get(name))
        for name in dict.fromkeys([*shares, *cost.counts])
    ]
    memory = _value(cost.metrics.get("memory"))
    return [cost.name, [_value(time), html.Small(evidence)], _floor(cost.floor), memory, counts]


def _count(name: str, count: int, share: float | None) -> Component:
    of_floor = [] if share is None else [html.Span(f" {share:.0%}", className="muted")]
    return html.Span([html.B(format_count(count)), f" {name}", *of_floor], className="count")


def _floor(floor: Floor | None) -> Component:
    if floor is None:
        return ""
    time, least, ratio = floor_figures(floor)
    if not ratio:
        return html.Span("no price" if floor.unpriced else floor.no_ratio, className="muted")
    return [ratio, html.Small(f"{time} / {least}")]


def _value(row: Row | None) -> str:
    return format_value(row.value or 0, row.unit) if row else ""
