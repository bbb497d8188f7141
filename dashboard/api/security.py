"""The routes for curves and their security."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Held, Name, Paging, document, held_values, listing
from dashboard.typed import require_known
from runner.catalog.curves import CurveExport, export_curves, read_curves
from runner.results import Selection, open_results
from runner.views.security import cost_by_level


class SecurityQuery(Paging):
    family: Name
    operation: Name
    metric: Name = "time"
    run: int | None = Field(None, description="Left out: the latest value of every run.")
    at: Held = ()


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/curves", response_model=list[CurveExport])
    def curves(request: Request, query: Annotated[Paging, Query()]) -> Response:
        """The curves, as `pairbench curves --format json` prints them."""
        return listing(request, export_curves(read_curves()), query)

    @server.get("/api/security")
    def security(request: Request, query: Annotated[SecurityQuery, Query()]) -> Response:
        """One operation's cost on each curve, with that curve's level. Paging is of `points`."""
        with open_results(path) as results:
            require_known(results, family=[query.family], operation=[query.operation])
            selection = Selection(
                run=None if query.run is None else results.run(query.run).id,
                families=[query.family],
                operations=[query.operation],
                metrics=[query.metric],
                latest=True,
            )
            held = held_values(query.at)
            whole = cost_by_level(results, selection, held).exported()
        return document(request, whole, query, points=whole["points"])
