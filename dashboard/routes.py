"""The pages, and which of them an address names."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

from dashboard.components import Component, Query
from dashboard.pages import (
    advisor,
    compare,
    matrix,
    network,
    overview,
    papers,
    runs,
    schemes,
    security,
)
from runner.errors import NotFound
from runner.results import Results

Render: TypeAlias = Callable[[Results, Query], list[Component]]


class Page(NamedTuple):
    route: str
    title: str
    section: str
    render: Render


PAGES = {
    page.route: page
    for page in (
        Page("/", "Overview", "Decide", overview.render),
        Page("/advisor", "Advisor", "Decide", advisor.render),
        Page("/compare", "Compare", "Explore", compare.render),
        Page("/security", "Security", "Explore", security.render),
        Page("/network", "Network", "Explore", network.render),
        Page("/matrix", "Matrix", "Look up", matrix.render),
        Page("/schemes", "Schemes", "Look up", schemes.render),
        Page("/papers", "Papers", "Check", papers.render),
        Page("/runs", "Runs", "Check", runs.render),
    )
}


def resolve(pathname: str, query: Query) -> tuple[Page, Query]:
    route = "/" + pathname.strip("/")
    if route.startswith("/schemes/"):
        route, query = "/schemes", {**query, "name": unquote(route.removeprefix("/schemes/"))}
    if route not in PAGES:
        raise NotFound("there is no such page", "Choose one from the navigation.")
    return PAGES[route], query
