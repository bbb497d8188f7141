"""The JSON API. It only reads. Each module adds the routes of one subject."""

from pathlib import Path

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

from dashboard.api import (
    advisor,
    compare,
    measurements,
    network,
    overview,
    papers,
    runs,
    schemes,
    security,
)
from dashboard.api.listing import LARGEST_PAGE
from dashboard.guard import SURPRISES, describe_surprise
from db.errors import StoreError
from runner.errors import NotFound, PairbenchError, UsageError

__all__ = ["LARGEST_PAGE", "add_api"]

_SUBJECTS = (overview, advisor, measurements, compare, schemes, security, network, papers, runs)
_STATUSES = {NotFound: 404, UsageError: 422}  # otherwise a file cannot be read


def add_api(server: FastAPI, path: Path) -> None:
    @server.exception_handler(StoreError)
    @server.exception_handler(PairbenchError)
    def refuse(request: Request, error: Exception) -> JSONResponse:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
        return JSONResponse({"detail": str(error)}, status_code=status)

    def explain(request: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"detail": describe_surprise(path, error)}, status_code=503)

    for kind in SURPRISES:
        server.add_exception_handler(kind, explain)
    for subject in _SUBJECTS:
        subject.add_routes(server, path)

    @server.get("/api/{unknown:path}", include_in_schema=False)
    def not_found() -> None:
        # Dash would answer with a page.
        raise HTTPException(404, "No such endpoint: /openapi.json lists them.")
