"""The routes for protocols that ran on a network."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from dashboard.api.listing import Names, Paging, accepts, listing
from dashboard.typed import require_known
from runner.exporting import Export, Number, at
from runner.jobs import Params
from runner.results import CaveatExport, Row, open_results
from runner.views.charts.network import RATE, STAGE, Point, load_curves, points, protocol_rows


class NetworkQuery(Paging):
    run: int | None = None
    family: Names = ()
    scheme: Names = ()


class MetricExport(Export):
    metric: str
    unit: str
    value: Number | None = at("exported_value")
    ci_low: Number | None
    ci_high: Number | None
    flags: list[str]


class _Case(Export):
    run: int = at("row.run")
    host: str = at("row.host")
    family: str = at("row.card.family")
    scheme: str = at("row.card.name")
    curve: str | None = at("row.curve")
    origin: str = at("row.origin")
    caveats: list[CaveatExport] = at("row.caveats")


class Stages(_Case):
    params: Params = at("row.params")
    stages: list[MetricExport] = at("rows")


class AtRate(Export):
    rate: Number
    metrics: list[MetricExport] = at("rows")


class Load(_Case):
    params: Params
    points: list[AtRate]


def add_routes(server: FastAPI, path: Path) -> None:
    def selected(query: NetworkQuery) -> list[Row]:
        with open_results(path) as results:
            require_known(results, family=query.family, scheme=query.scheme)
            run = None if query.run is None else results.run(query.run).id
            rows = protocol_rows(results, run, query.family)
        return [row for row in rows if accepts(query.scheme, row.card.name)]

    @server.get("/api/stages", response_model=list[Stages])
    def stages(request: Request, query: Annotated[NetworkQuery, Query()]) -> Response:
        """For each case that ran on a network, the durations of a request's stages, in order."""
        return listing(request, list(points(selected(query), STAGE).values()), query)

    @server.get("/api/load", response_model=list[Load])
    def load(request: Request, query: Annotated[NetworkQuery, Query()]) -> Response:
        """For each case that ran on a network, its latencies and throughput at each rate."""
        return listing(request, load_curves(selected(query)), query, _load)


def _load(curve: list[Point]) -> Load:
    params = {name: value for name, value in curve[0].row.params.items() if name != RATE}
    return Load.of(curve[0], params=params, points=curve)
