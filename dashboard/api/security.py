"""The routes for curves and their security."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Chosen, Held, Name, Paging, document, held_values, listing
from dashboard.typed import require_known
from runner.catalog.curves import CurveExport, export_curves, installed_curves
from runner.exporting import Export, at
from runner.results import Measurement, Selection, open_results
from runner.views.charts.security import Point, cost_by_level


class SecurityQuery(Paging):
    family: Name
    operation: Name
    metric: Name = "time"
    run: int | None = Field(None, description="Left out: the latest value of every run.")
    at: Held = ()


class LevelPoint(Measurement):
    security: int = at("point.level")
    estimate: dict[str, int] | None
    estimate_source: str | None
    cheapest: bool = at("point.cheapest")


class Levels(Export):
    held: Chosen = at("selectors")
    settings: dict[str, list[str]]
    points: list[LevelPoint]
    notes: list[str]


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/curves", response_model=list[CurveExport])
    def curves(request: Request, query: Annotated[Paging, Query()]) -> Response:
        """The curves, as `pairbench curves --format json` prints them."""
        return listing(request, export_curves(installed_curves()), query)

    @server.get("/api/security", response_model=Levels)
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
            found = cost_by_level(results, selection, held_values(query.at))
        settings = {name: [s.text for s in each.settings] for name, each in found.selectors.items()}
        points = list(map(_point, found.points))
        return document(request, found, query, {"points": points}, settings=settings)


def _point(point: Point) -> LevelPoint:
    estimate, source = (
        (curve.estimate_ends, curve.source) if (curve := point.curve) else (None, None)
    )
    return LevelPoint.of(point.row, point=point, estimate=estimate, estimate_source=source)
