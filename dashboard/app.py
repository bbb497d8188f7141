"""One ASGI application that serves the pages and the JSON API."""

from collections.abc import Sequence
from pathlib import Path

from dash import ALL, ClientsideFunction, Dash, Input, Output, _dash_renderer
from fastapi import FastAPI
from starlette.middleware.trustedhost import TrustedHostMiddleware

from dashboard.api import add_api
from dashboard.components import Component, problem
from dashboard.frame import document, frame, navigation
from dashboard.guard import SURPRISES, Guard, describe_surprise, read_query
from dashboard.routes import resolve
from db.errors import StoreError
from runner.errors import PairbenchError
from runner.inputs.text import fold
from runner.results import open_results


def create_app(path: Path, hosts: Sequence[str] = ("127.0.0.1", "localhost")) -> FastAPI:
    """Every request opens `path` afresh. A Host header outside `hosts` is refused."""
    # FastAPI's own documentation pages load their scripts from other sites.
    server = FastAPI(title="pairbench", version="1", docs_url=None, redoc_url=None)
    add_api(server, path)
    _use_newest_react()
    pages = Dash(
        "dashboard",
        server=server,  # type: ignore[arg-type]
        backend="fastapi",
        assets_folder=str(Path(__file__).with_name("assets")),
        use_pages=False,
        title="pairbench",
        update_title="",
        index_string=document(),
        suppress_callback_exceptions=True,
    )
    pages.layout = frame(path)

    # The address is the only state: controls change it, and pages are drawn from it.
    @pages.callback(
        Output("page", "children"),
        Output("navigation", "children"),
        Input("address", "pathname"),
        Input("address", "search"),
        Input("redraw", "data"),
    )
    def show(
        pathname: str | None, search: str | None, _: object
    ) -> tuple[list[Component], list[Component]]:
        return _draw(path, pathname or "/", search or "")

    pages.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("address", "whenDue"),
        Output("redraw", "data"),
        Input({"refresh": ALL}, "n_intervals"),
        prevent_initial_call=True,
    )
    pages.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("address", "fromControls"),
        Output("address", "search"),
        Input({"query": ALL, "shown": ALL}, "value"),
        prevent_initial_call=True,
    )
    server.add_middleware(Guard, scripts=pages.csp_hashes())
    # Another site's page could otherwise reach a loopback server by rebinding its own name.
    server.add_middleware(TrustedHostMiddleware, allowed_hosts=list(hosts), www_redirect=False)
    return server


def _use_newest_react() -> None:
    # Mantine needs React 19. Dash ships it, but has no public way to choose it over 18.
    newest = max(_dash_renderer._available_react_versions)
    _dash_renderer._set_react_version(newest)  # type: ignore[no-untyped-call]


def _draw(path: Path, pathname: str, search: str) -> tuple[list[Component], list[Component]]:
    route = None
    try:
        typed = read_query(search.removeprefix("?"))
        page, query = resolve(pathname, {fold(key): text for key, text in typed.items()})
        route = page.route
        with open_results(path) as results:
            content = page.render(results, query)
    except (PairbenchError, StoreError) as error:
        content = [problem("This cannot be shown", str(error))]
    except SURPRISES as error:
        content = [problem("This cannot be shown", describe_surprise(path, error))]
    return content, navigation(route)
