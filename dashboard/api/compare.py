"""The route for the view that the compare page draws."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Held, Names, Paging, document, held_values
from runner.results import open_results
from runner.views.exploring import Choice, explore, latest_measured


class CompareQuery(Paging):
    run: int | Literal["all"] | None = Field(None, description="Left out: the latest with results.")
    family: str = Field("", description="One, or those that serve one workload, joined by commas.")
    show: str = Field("", description="operation.metric")
    x: str | None = Field(None, description="The parameter on the axis.")
    at: Held = ()
    scheme: Names = ()
    baseline: str = Field("", description="A scheme or a line, for each point's `ratio`.")
    predict: str = Field("", description="A size, such as 190M, as far as which lines go on.")


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/compare")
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
        whole = found.exported() if found else {"crossovers": [], "points": []}
        return document(request, whole, query, points=whole["points"])
