"""The route for export rows."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from pydantic import BaseModel, Field

from dashboard.api.listing import Curves, Names, Paging, page_response
from dashboard.typed import require_known
from runner.papers import find_matches
from runner.render.data import to_csv
from runner.results import Results, Selection, open_results


class MeasurementQuery(Paging):
    run: int | None = Field(None, description="Left out: every run, with no row repeated.")
    family: Names = ()
    scheme: Names = ()
    curve: Curves = ()
    operation: Names = ()
    metric: Names = ()
    status: Names = ()
    published: bool = Field(False, description="Add the published figures that match, at the end.")


class ExportRow(BaseModel):
    """One metric of one operation of one case."""

    run: int
    host: str
    family: str
    scheme: str
    curve: str | None
    params: dict[str, int | float | str | bool]
    operation: str
    metric: str
    unit: str
    value: float | None
    ci_low: float | None
    ci_high: float | None
    samples: int
    rounds: int
    flags: list[str]
    status: str
    origin: str
    language: str | None
    caveats: list[dict[str, str]]
    reason: str | None = Field(None, description="Only on a row whose status is not ok.")


class PublishedRow(ExportRow):
    """A figure that a paper prints for that case. Its `host` is the paper's hardware."""

    source: str
    citation: str
    table: str
    qualifier: str = Field(description="`value` is null unless this is `exact`.")
    stated: float
    stated_high: float | None
    comparable: bool
    note: str


def _page(results: Results, selection: Selection, query: MeasurementQuery) -> list[dict[str, Any]]:
    """With one row beyond the limit, if there is one."""
    size = query.size + 1
    rows = [row.exported() for row in results.rows(selection, query.offset, size)]
    if query.published and len(rows) < size:
        passed = 0 if rows else query.offset - results.count(selection)
        pairs = find_matches(results, selection).pairs
        rows += [pair.published_row() for pair in pairs[passed:][:size]]
    return rows[:size]


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/measurements", response_model=list[ExportRow | PublishedRow])
    def measurements(request: Request, query: Annotated[MeasurementQuery, Query()]) -> Response:
        """Export rows. If more follow, the Link header gives the next page."""
        with open_results(path) as results:
            require_known(results, family=query.family, scheme=query.scheme, curve=query.curve)
            require_known(results, operation=query.operation, status=query.status)
            selection = Selection(
                run=None if query.run is None else results.run(query.run).id,
                families=query.family,
                schemes=query.scheme,
                curves=query.curve,
                operations=query.operation,
                metrics=query.metric,
                statuses=query.status,
            )
            rows = _page(results, selection, query)
        return page_response(request, rows, query, to_csv)
