"""A run's failures and skips, with their reasons."""

from collections.abc import Collection

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.controls import paged
from dashboard.tables import draw_table
from runner.results import FAILURES, Results, RunInfo
from runner.views.palette import looks_of
from runner.views.run import find_problems, problems_table

_PAGE = 20


def problems_panel(
    results: Results,
    run: RunInfo | None,
    families: Collection[str] = (),
    query: Query | None = None,
    *,
    skips: bool = True,
) -> list[Component]:
    """Only the run's own page, which gives its `query`, turns the pages. The others link to it."""
    if not run:
        return []
    found = find_problems(results, run.id) if skips else results.cases(run.id, FAILURES)
    if not (problems := [case for case in found if not families or case.card.family in families]):
        return []
    shown, pager = paged(problems, query or {}, _PAGE)
    if pager is not None and not query:
        pager = ui.link(f"See all {len(problems):,}", ui.address("/runs", {"run": run.id}))
    table, download = problems_table(shown), ui.downloads(f"/api/runs/{run.id}/problems", {})
    drawn = draw_table(table, looks_of(results))
    return [ui.panel(*drawn, pager, title=table.title, actions=[download])]
