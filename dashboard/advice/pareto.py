"""Draws two costs of every scheme against each other."""

from dashboard import components as ui
from dashboard.advice.decision import Looks
from dashboard.chart import (
    INK,
    Spec,
    error_bars,
    escaped,
    guide,
    laid_out,
    marker,
    spanning_axis,
    titled,
)
from dashboard.components import Component
from runner.recommendation import Contender, Recommendation
from runner.views.charts.traces import value_ends

AGAINST = "against"  # the key of the cost on the vertical axis


def pareto_panel(answer: Recommendation, looks: Looks, against: str | None) -> list[Component]:
    x, *others = answer.costs
    if not others:
        return []
    y = against if against and against in others else others[0]
    if not (drawn := _with_figures(answer, x, y)):
        return []
    caption = ["Lower and further left is better. Bars are intervals."]
    if any(_is_predicted(each, x, y) for each in drawn):
        caption.append("An outline with a dot is predicted, not measured.")
    if any(each.rank is None for each in drawn):
        caption.append("Faint points are ruled out.")
    if len(others) > 1:
        caption.append(f"The front weighs all {len(answer.costs)} costs, so it is no line here.")
    choice = [ui.select(AGAINST, "Against", others, y)] if len(others) > 1 else []
    chart = ui.graph("pareto", pareto_figure(answer, looks, x, y), f"{y} against {x}, by scheme")
    return [ui.panel(chart, ui.muted(" ".join(caption)), title="Trade-offs", actions=choice)]


def pareto_figure(answer: Recommendation, looks: Looks, x: str, y: str) -> Spec:
    drawn = _with_figures(answer, x, y)
    limits = {str(bound.cost): bound for bound in answer.needs.bounds}
    axes, shapes = {}, []
    for name, other, cost in (("x", "y", x), ("y", "x", y)):
        figures = [each.figures[cost] for each in drawn]
        ends = value_ends(figure.total for figure in figures)
        if bound := limits.get(cost):
            ends.append(bound.limit)
            shapes.append(_bound_line(name, other, bound.limit, str(bound)))
        axes[name] = spanning_axis(ends, figures[0].unit, True) | titled(cost)
    front = [_front(answer, x, y)] if len(answer.costs) == 2 and len(answer.pareto) > 1 else []
    data = [*front, *(_point(each, looks, x, y) for each in drawn)]
    return laid_out(data, axes["x"], axes["y"], 440, shapes=shapes)


def _with_figures(answer: Recommendation, x: str, y: str) -> list[Contender]:
    return [each for each in (*answer.ranking, *answer.excluded) if {x, y} <= each.figures.keys()]


def _is_predicted(each: Contender, x: str, y: str) -> bool:
    return each.figures[x].predicted or each.figures[y].predicted


def _bound_line(axis: str, other: str, limit: float, text: str) -> Spec:
    return {
        "type": "line",
        f"{other}ref": "paper",
        f"{axis}0": limit,
        f"{axis}1": limit,
        f"{other}0": 0,
        f"{other}1": 1,
        "line": {"color": INK, "width": 1, "dash": "dash"},
        "label": {"text": escaped(text), "textposition": "start", "font": {"size": 11}}
        | {"xanchor": "left", "yanchor": "bottom", "textangle": 0},
    }


def _front(answer: Recommendation, x: str, y: str) -> Spec:
    corners = sorted((each.figures[x].value, each.figures[y].value) for each in answer.pareto)
    return guide("Pareto front", [at for at, _ in corners], [at for _, at in corners], shape="hv")


def _point(each: Contender, looks: Looks, x: str, y: str) -> Spec:
    look, predicted = looks[each.scheme], _is_predicted(each, x, y)
    marks = [*each.card.marks_at(each.options), *["predicted"] * predicted]
    name = each.label + (f" ({', '.join(marks)})" if marks else "")
    lines = [f"{cost}: {figure.text}" for cost, figure in each.figures.items()]
    lines.append(f"rank {each.rank}" if each.rank else "ruled out")
    return {
        "mode": "markers",
        "name": escaped(name),
        "x": [each.figures[x].value],
        "y": [each.figures[y].value],
        "opacity": 1 if each.rank else 0.5,
        "marker": marker(look, look.symbol + "-open-dot" * predicted, 14 if each.rank else 10),
        "error_x": error_bars([each.figures[x].total], look),
        "error_y": error_bars([each.figures[y].total], look),
        "hoverinfo": "text",
        "hovertext": "<br>".join([f"<b>{escaped(name)}</b>", *map(escaped, lines)]),
    }
