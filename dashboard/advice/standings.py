"""The ranking and the schemes that are ruled out, each with its reasons."""

from collections.abc import Sequence

from dash import html

from dashboard import components as ui
from dashboard.advice.decision import Looks, figure_text, named, security_text
from dashboard.advice.question import advisor_address
from dashboard.components import Component, Query
from dashboard.controls import paged
from runner.recommendation import Contender, Recommendation

_PAGE = 20
_MOST_RULED_OUT = 40


def ranking(answer: Recommendation, looks: Looks, query: Query) -> list[Component]:
    if not answer.ranking:
        return []
    shown, pager = paged(answer.ranking, query, _PAGE)
    body = [
        [
            [html.Span(each.rank, className="strong"), html.Small("tie" * each.tied)],
            [named(each, looks), html.Small("Pareto front" * each.on_front)],
            *(
                [html.Small(cost, className="label"), *figure_text(each.figures.get(cost))]
                for cost in answer.columns
            ),
            security_text(each),
            _reasons(each),
        ]
        for each in shown
    ]
    costs = len(answer.columns)
    head = ["Rank", "Scheme", *answer.columns, "Security", "Why"]
    table = ui.table(head, body, numeric=range(2, 2 + costs))
    return [ui.panel(html.Div(table, className="ranking"), pager, title="Ranking")]


def ruled_out(answer: Recommendation, looks: Looks) -> list[Component]:
    def listed(contenders: Sequence[Contender]) -> Component:
        shown, rest = contenders[:_MOST_RULED_OUT], contenders[_MOST_RULED_OUT:]
        entries = [html.Li([named(each, looks), _reasons(each)]) for each in shown]
        entries += [html.Li(f"And {len(rest)} more, in the JSON.")] if rest else []
        return html.Ul(entries, className="ruled-out")

    parts = [listed(answer.excluded)] if answer.excluded else []
    if others := answer.passed_over:
        parts.append(ui.folded(f"Other curves and options ({len(others)})", listed(others)))
    return [ui.panel(*parts, title="Ruled out")] if parts else []


def other_workloads(answer: Recommendation) -> list[Component]:
    entries = [
        html.Li([ui.link(other.workload_text, advisor_address(other)), html.Div(other.headline)])
        for other in answer.others
    ]
    listed = html.Ul(entries, className="ruled-out")
    return [ui.panel(listed, title="The run's other workloads")] if entries else []


def _reasons(each: Contender) -> Component:
    return html.Div("\n".join(each.reasons), className="reasons")
