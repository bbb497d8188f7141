"""The decision: winner, runner-up, their margins, and what would change it."""

from collections.abc import Mapping, Sequence

from dash import html

from dashboard import components as ui
from dashboard.advice.question import advisor_address
from dashboard.components import Component
from runner.recommendation import Contender, Figure, Margin, Recommendation, describe_excess
from runner.views.answer import alternatives, consequences, figure_cell, role_of
from runner.views.blocks import Notes
from runner.views.palette import Look

Looks = Mapping[str, Look]

_MOST_TIED = 4


def named(each: Contender, looks: Looks) -> Component:
    return ui.scheme(each.card, looks, each.label, each.options)


def _figure(figure: Figure) -> list[Component]:
    cell = figure_cell(figure)
    below = ", ".join(filter(None, ["predicted" * figure.predicted, cell.interval]))
    return [html.Span(cell.text, className="predicted" * figure.predicted), html.Small(below)]


def decision(answer: Recommendation, looks: Looks, actions: Sequence[Component]) -> Component:
    asked = [*answer.workload_text.split(), *answer.needs.words()]
    parts = [
        html.P(answer.headline, className="decision", role="status"),
        html.Div([html.Code(word) for word in asked], className="asked"),
    ]
    leaders = dict.fromkeys(filter(None, [*answer.winners[:_MOST_TIED], answer.runner_up]))
    if places := [_place(each, answer, looks) for each in leaders]:
        parts.append(html.Div(places, className="places"))
    links = {way.text: advisor_address(answer, way.fields) for way in answer.relaxations}
    for notes in (*consequences(answer), *alternatives(answer)):
        if notes.items:
            parts.append(
                html.Section([html.H3(notes.title), points(notes, links)], className="aside")
            )
    return ui.panel(*parts, *ui.notes(answer.notes), title="Answer", actions=actions)


def points(notes: Notes, links: Mapping[str, str]) -> Component:
    """`links` lead from a sentence to the advisor."""
    tries = {text: [" ", ui.link("Try it", address)] for text, address in links.items()}
    return html.Ul([html.Li([t, *tries.get(t, [])]) for t in notes.items], className="points")


def _place(each: Contender, answer: Recommendation, looks: Looks) -> Component:
    typed = {str(bound.cost): bound.text for bound in answer.needs.bounds}
    meters = {margin.cost: _meter(margin, typed[margin.cost]) for margin in each.margins}
    costs = [
        html.Div([html.Dt(cost), html.Dd([*_figure(figure), *meters.get(cost, [])])])
        for cost in answer.columns
        if (figure := each.figures.get(cost))
    ]
    security = ", ".join(filter(None, [f"{each.security} bits", each.card.notion]))
    level = html.Span(security, className="muted")
    return html.Section(
        [
            html.H3(role_of(each)),
            html.Div([named(each, looks), level], className="who"),
            html.Dl(costs),
        ],
        className="place first" if each.rank == 1 else "place",
    )


def _meter(margin: Margin, limit: str) -> list[Component]:
    used = html.Span(style={"width": f"{min(margin.share or 0, 1):.1%}"})
    stand = describe_excess(margin.value, margin.limit, margin.unit)
    return [html.Div(used, className="meter"), html.Small(f"{stand} {limit}", title=margin.text)]
