"""A run's failures and skips, with their reasons."""

from collections.abc import Mapping

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.controls import paged
from runner.results import WHOLE_CASE, Results, RunInfo
from runner.units import format_params
from runner.views.palette import Look
from runner.views.summary import find_problems

_PAGE = 20


def problems_panel(
    results: Results, run: RunInfo, looks: Mapping[str, Look], query: Query
) -> list[Component]:
    if not (problems := find_problems(results, run.id)):
        return []
    shown, pager = paged(problems, query, _PAGE)
    if pager is not None and not query.get("run"):  # `page` then turns the list of runs
        pager = ui.link(f"See all {len(problems):,}", ui.address("/runs", {"run": run.id}))
    body = [
        [
            ui.state_badge(case.status),
            [ui.scheme(case.card, looks, params=case.params), html.Small(case.curve)],
            format_params(case.params, case.card.parameters),
            "" if case.operation in (None, WHOLE_CASE) else case.operation,
            html.Span(case.reason, className="reason"),
        ]
        for case in shown
    ]
    table = ui.table(["Status", "Scheme", "Parameters", "Operation", "Reason"], body, 720)
    actions = [ui.downloads(f"/api/runs/{run.id}/problems", {})]
    return [ui.panel(table, pager, title="Failed and skipped", actions=actions)]
