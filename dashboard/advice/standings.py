"""The ranking and the schemes that are ruled out, each with its reasons."""

from collections.abc import Sequence

from dash import html

from dashboard import components as ui
from dashboard.advice.decision import Looks, named, points
from dashboard.advice.question import advisor_address
from dashboard.components import Component, Query
from dashboard.controls import paged
from dashboard.tables import draw_table
from runner.recommendation import Contender, Recommendation
from runner.views.answer import RULED_OUT, by_reasons, other_workloads, ranking_table

_PAGE = 20
_MOST_RULED_OUT = 40


def ranking(answer: Recommendation, looks: Looks, query: Query) -> list[Component]:
    if not answer.ranking:
        return []
    shown, pager = paged(answer.ranking, query, _PAGE)
    table = ranking_table(answer, shown, explained=True)
    return [ui.panel(*draw_table(table, looks, intervals=True), pager, title=table.title)]


def ruled_out(answer: Recommendation, looks: Looks) -> list[Component]:
    def listed(contenders: Sequence[Contender]) -> Component:
        shown, rest = contenders[:_MOST_RULED_OUT], contenders[_MOST_RULED_OUT:]
        entries = [
            html.Li([html.Div([html.Div(named(each, looks)) for each in alike]), reasons])
            for reasons, alike in by_reasons(shown).items()
        ]
        entries += [html.Li(f"And {len(rest)} more, in the JSON.")] if rest else []
        return html.Ul(entries, className="ruled-out")

    parts = [listed(answer.excluded)] if answer.excluded else []
    if others := answer.passed_over:
        parts.append(ui.folded(f"Other curves and options ({len(others)})", listed(others)))
    return [ui.panel(*parts, title=RULED_OUT)] if parts else []


def others_panel(answer: Recommendation) -> list[Component]:
    notes = other_workloads(answer)
    links = dict(zip(notes.items, map(advisor_address, answer.others), strict=True))
    return [ui.panel(points(notes, links), title=notes.title)] if links else []
