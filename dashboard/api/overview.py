"""The routes for a run's answer and its headline figures."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.advisor import standings
from dashboard.api.listing import Names, Paging, accepts, listing
from dashboard.headlines import filled, tables_of
from dashboard.kept import answer_of
from dashboard.typed import require_known
from runner.exporting import Export
from runner.recommendation import RecommendationExport
from runner.results import Measurement, Row, RunInfo, open_results


class OverviewQuery(Paging):
    run: int | None = Field(None, description="Left out: the latest.")


class HeadlineQuery(OverviewQuery):
    workload: tuple[str, ...] = Field((), description="As each row states it.")
    scheme: Names = ()
    operation: Names = ()


class Overview(Export):
    run: RunInfo
    answer: RecommendationExport | None


class Headline(Measurement):
    workload: str
    best: bool


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/overview", response_model=Overview)
    def overview(request: Request, query: Annotated[OverviewQuery, Query()]) -> Response | Overview:
        """A run and its `answer`, which is null if it ranks nothing. As CSV, the standings."""
        with open_results(path) as results:
            run = results.run(query.run)
            answer = answer_of(results, run)
        if query.format == "csv":
            return standings(request, answer, query)
        return Overview.of(None, run=run, answer=answer)

    @server.get("/api/headlines", response_model=list[Headline])
    def headlines(request: Request, query: Annotated[HeadlineQuery, Query()]) -> Response:
        """A run's headline export rows, each with its `workload` and whether it is `best` there."""
        with open_results(path) as results:
            require_known(results, scheme=query.scheme, operation=query.operation)
            run = results.run(query.run).id
            wanted = (
                t for key, t in tables_of(results, run).items() if accepts(query.workload, key)
            )
            tables = filled(results, run, wanted)
        cells = [
            (key, row, column in entry.best)
            for table in tables
            for key in [table.key]
            for entry in table.group.entries
            for column, row in entry.cells.items()
            if accepts(query.scheme, row.card.name) and accepts(query.operation, row.operation)
        ]
        return listing(request, cells, query, export=_exported)


def _exported(cell: tuple[str, Row, bool]) -> Headline:
    workload, row, best = cell
    return Headline.of(row, workload=workload, best=best)
