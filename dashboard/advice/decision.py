"""The decision: winner, runner-up, their margins, and what would change it."""

from collections.abc import Mapping, Sequence

from dash import html

from dashboard import components as ui
from dashboard.advice.question import advisor_address
from dashboard.components import Component
from runner.recommendation import Contender, Figure, Margin, Recommendation, describe_excess
from runner.units import format_interval
from runner.views.palette import Look

Looks = Mapping[str, Look]

_MOST_TIED = 4


def named(each: Contender, looks: Looks) -> Component:
    return ui.scheme(each.card, looks, each.label, each.options)


def security_text(each: Contender) -> str:
    return ", ".join(filter(None, [f"{each.security} bits", each.card.notion]))


def figure_text(figure: Figure | None) -> list[Component]:
    if figure is None:
        return []
    interval = "" if figure.total.exact else format_interval(figure.low, figure.high, figure.unit)
    below = ", ".join(filter(None, ["predicted" * figure.predicted, interval]))
    value = html.Span(figure.text, className="predicted" if figure.predicted else "")
    return [value, html.Small(below)]


def decision(answer: Recommendation, looks: Looks, actions: Sequence[Component]) -> Component:
    asked = [*answer.workload_text.split(), *answer.needs.words()]
    parts = [
        html.P(answer.headline, className="decision", role="status"),
        html.Div([html.Code(word) for word in asked], className="asked"),
    ]
    leaders = dict.fromkeys(filter(None, [*answer.winners[:_MOST_TIED], answer.runner_up]))
    if places := [_place(each, answer, looks) for each in leaders]:
        parts.append(html.Div(places, className="places"))
    ways = [
        [way.text, " ", ui.link("Try it", advisor_address(answer, way.fields))]
        for way in answer.relaxations
    ]
    parts += [
        *_points("What else it costs", answer.further_costs),
        *_points("Caveats", answer.caveats),
        *_points("What to relax", ways),
        *_points("What would change the answer", answer.changes),
    ]
    if answer.growth:
        stages = [stage.text for stage in answer.growth]
        parts += _points(f"As {answer.growth[0].axis} grows", stages)
    return ui.panel(*parts, *ui.notes(answer.notes), title="Answer", actions=actions)


def _points(title: str, points: Sequence[Component]) -> list[Component]:
    listed = html.Ul([html.Li(point) for point in points], className="points")
    return [html.Section([html.H3(title), listed], className="aside")] if points else []


def _place(each: Contender, answer: Recommendation, looks: Looks) -> Component:
    title = "Runner-up" if each.rank != 1 else "Tied for first" if each.tied else "Winner"
    typed = {str(bound.cost): bound.text for bound in answer.needs.bounds}
    meters = {margin.cost: _meter(margin, typed[margin.cost]) for margin in each.margins}
    costs = [
        html.Div([html.Dt(cost), html.Dd([*figure_text(figure), *meters.get(cost, [])])])
        for cost in answer.columns
        if (figure := each.figures.get(cost))
    ]
    level = html.Span(security_text(each), className="muted")
    return html.Section(
        [html.H3(title), html.Div([named(each, looks), level], className="who"), html.Dl(costs)],
        className="place first" if each.rank == 1 else "place",
    )


def _meter(margin: Margin, limit: str) -> list[Component]:
    used = html.Span(style={"width": f"{min(margin.share or 0, 1):.1%}"})
    stand = describe_excess(margin.value, margin.limit, margin.unit)
    return [html.Div(used, className="meter"), html.Small(f"{stand} {limit}", title=margin.text)]
