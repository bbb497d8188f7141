"""The routes for protocols that ran on a network."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from dashboard.api.listing import Names, Paging, accepts, listing
from dashboard.typed import require_known
from runner.results import Row, open_results
from runner.views.network import export_load, export_stages, protocol_rows


class NetworkQuery(Paging):
    run: int | None = None
    family: Names = ()
    scheme: Names = ()


def add_routes(server: FastAPI, path: Path) -> None:
    def selected(query: NetworkQuery) -> list[Row]:
        with open_results(path) as results:
            require_known(results, family=query.family, scheme=query.scheme)
            run = None if query.run is None else results.run(query.run).id
            rows = protocol_rows(results, run, query.family)
        return [row for row in rows if accepts(query.scheme, row.card.name)]

    @server.get("/api/stages")
    def stages(request: Request, query: Annotated[NetworkQuery, Query()]) -> Response:
        """For each case that ran on a network, the durations of a request's stages, in order."""
        return listing(request, export_stages(selected(query)), query)

    @server.get("/api/load")
    def load(request: Request, query: Annotated[NetworkQuery, Query()]) -> Response:
        """For each case that ran on a network, its latencies and throughput at each rate."""
        return listing(request, export_load(selected(query)), query)
