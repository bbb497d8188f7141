"""The route for export rows."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Curves, Names, Paging, csv_reply, next_page, page_of
from dashboard.typed import require_known
from runner.exporting import as_data
from runner.papers import PublishedRow, find_matches
from runner.render.data import to_csv
from runner.results import Measurement, Results, Row, Selection, export_row, open_results


class MeasurementQuery(Paging):
    run: int | None = Field(None, description="Left out: every run, with no row repeated.")
    family: Names = ()
    scheme: Names = ()
    curve: Curves = ()
    operation: Names = ()
    metric: Names = ()
    status: Names = ()
    published: bool = Field(False, description="Add the published figures that match, at the end.")


_AnyRow = Annotated[Measurement | PublishedRow, Field(union_mode="left_to_right")]


def _page(
    results: Results, selection: Selection, query: MeasurementQuery
) -> list[Row | PublishedRow]:
    """With one row beyond the limit, if there is one."""
    size = query.size + 1
    rows: list[Row | PublishedRow] = [*results.rows(selection, query.offset, size)]
    if query.published and len(rows) < size:
        passed = 0 if rows else query.offset - results.count(selection)
        pairs = find_matches(results, selection).pairs
        rows += [pair.published for pair in pairs[passed:][:size]]
    return rows[:size]


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/measurements", response_model=list[_AnyRow])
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
        page, headers = rows[: query.size], next_page(request, query, query.offset + len(rows))
        if query.format == "json":
            return page_of(request, page, query, headers)
        records = [export_row(row) if isinstance(row, Row) else as_data(row) for row in page]
        return csv_reply(to_csv(records), headers)
