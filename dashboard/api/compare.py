"""The route for the view that the compare page draws."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Chosen, Held, Names, Paging, document, held_values
from runner.exporting import Export, Number, at
from runner.results import Measurement, Row, open_results
from runner.views.charts.exploring import Choice, Exploration, explore, latest_measured


class CompareQuery(Paging):
    run: int | Literal["all"] | None = Field(None, description="Left out: the latest with results.")
    family: str = Field("", description="One, or those that serve one workload, joined by commas.")
    show: str = Field("", description="operation.metric")
    x: str | None = Field(None, description="The parameter on the axis.")
    at: Held = ()
    scheme: Names = ()
    baseline: str = Field("", description="A scheme or a line, for each point's `ratio`.")
    predict: str = Field("", description="A size, such as 190M, as far as which lines go on.")


class CrossoverExport(Export):
    lower_before: str = at("before.label")
    lower_after: str = at("after.label")
    at: Number
    value: Number
    between: tuple[Number, Number]
    origin: str


class _Line(Export):
    line: str


class LinePoint(Measurement, _Line):
    """It has the ratios only if there is a baseline."""

    ratio: Number | None = None
    ratio_low: Number | None = None
    ratio_high: Number | None = None


class View(Export):
    """A file without values has only the two lists."""

    family: str = at("cohort.name", optional=True)
    operation: str = at("plot.operation", optional=True)
    metric: str = at("plot.metric", optional=True)
    axis: str | None = at("plot.view.axis", optional=True)
    held: Chosen = at("plot.view.selectors", optional=True)
    baseline: str | None = None
    notes: list[str] = at("plot.notes", optional=True)
    crossovers: list[CrossoverExport]
    points: list[LinePoint]


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/compare", response_model=View)
    def compare(request: Request, query: Annotated[CompareQuery, Query()]) -> Response:
        """One quantity against one parameter. It says what was chosen, and pages `points`."""
        choice = Choice(
            query.family,
            query.show,
            query.x,
            held_values(query.at),
            query.scheme,
            query.baseline,
            query.predict,
        )
        with open_results(path) as results:
            run = None if query.run in (None, "all") else results.run(query.run)
            found = explore(results, latest_measured(results) if query.run is None else run, choice)
        if found and found.refusal:
            raise found.refusal
        if not found:
            return document(request, None, query, {"points": []}, crossovers=[])
        points = [_point(found, *each) for each in found.points()]
        baseline = found.baseline.label if found.baseline else None
        return document(request, found, query, {"points": points}, baseline=baseline)


def _point(found: Exploration, line: str, row: Row, ratio: Row | None) -> LinePoint:
    if not found.baseline:
        return LinePoint.of(row, line=line)
    value, low, high = (ratio.value, ratio.ci_low, ratio.ci_high) if ratio else (None,) * 3
    return LinePoint.of(row, line=line, ratio=value, ratio_low=low, ratio_high=high)
