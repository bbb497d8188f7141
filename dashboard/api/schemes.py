"""The routes for schemes and their terms."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import AfterValidator, Field

from dashboard.api.listing import Chosen, Names, Paging, accepts, document, listing
from dashboard.typed import require_known
from runner.exporting import Export, Number, at
from runner.prediction import FloorExport, FloorsExport, find_floors
from runner.render.data import to_csv
from runner.results import Card, Measurement, Selection, open_results
from runner.views.palette import known_schemes
from runner.views.scheme_page import portray
from runner.views.terms import MatrixCell, matrix_cells, narrowed


class SchemesQuery(Paging):
    family: Names = ()
    require: Names = Field((), description="Terms that a scheme must all have.")
    avoid: Names = Field((), description="Terms of which it must have none.")
    q: str = Field("", description="Words in its name, title, family or citation.")


class SchemeQuery(Paging):
    run: int | None = Field(None, description="Left out: the latest that measured it.")
    case: str = Field("", description="One of the answer's `cases`. Left out: the largest.")


class FloorsQuery(Paging):
    usual_page = 1000  # each floor rests on some ten rows and their samples

    run: int | None = Field(None, description="Left out: the latest.")
    prices: int | None = Field(None, description="Another run, whose primitives give the prices.")
    family: Names = ()
    scheme: Names = ()
    over_time: float = Field(0, ge=0, allow_inf_nan=False, description="Seconds.")
    over_ratio: float = Field(0, ge=0, allow_inf_nan=False, description="Of time to floor.")


class GrowthExport(Export):
    """It ends with `claim` if too few sizes were measured."""

    quantity: str
    metric: str
    claim: str | None
    line: str = at("fit.line", optional=True)
    axis: str | None = at("fit.view.axis", optional=True)
    held: Chosen = at("fit.view.selectors", optional=True)
    sizes: list[int] = at("fit.sizes", optional=True)
    claimed_exponent: Number | None = at("fit.claimed", optional=True)
    measured_exponent: Number = at("fit.measured", optional=True)
    verdict: Annotated[str | None, AfterValidator(lambda text: text or None)] = at(
        "fit.verdict", optional=True
    )


class SchemeExport(Export):
    card: Card
    runs: list[int]
    run: int | None
    growth: list[GrowthExport]
    cases: list[str]
    case: str | None
    floors: list[FloorExport]
    missing_prices: str | None
    rows: list[Measurement]


class TermAnswer(Export):
    family: str = at("card.family")
    scheme: str = at("card.name")
    term: str = at("line.name")
    title: str = at("line.title")
    kind: str
    section: str
    listed: bool = at("answer.listed")
    answer: str = at("answer.text")
    note: str = at("answer.note")
    description: str = at("line.description")
    caveats: list[str]


def add_routes(server: FastAPI, path: Path) -> None:
    def selected(query: SchemesQuery) -> list[Card]:
        with open_results(path) as results:
            cards = list(known_schemes(results).values())
        fitting = narrowed(cards, query.require, query.avoid, query.q)
        return [card for card in fitting if accepts(query.family, card.family)]

    @server.get("/api/schemes", response_model=list[Card])
    def schemes(request: Request, query: Annotated[SchemesQuery, Query()]) -> Response:
        """The card of each scheme that is installed or stored in the results file."""
        return listing(request, selected(query), query)

    @server.get("/api/schemes/{name:path}", response_model=SchemeExport)
    def scheme(request: Request, name: str, query: Annotated[SchemeQuery, Query()]) -> Response:
        """Its card, its claimed and measured growth, and the `rows` of one case, paged."""
        with open_results(path) as results:
            portrait = portray(results, name, query.run, query.case)
        rows = [row for cost in portrait.costs for row in cost.metrics.values()]
        return document(
            request,
            portrait,
            query,
            {"rows": rows},
            to_csv,
            runs=[run.id for run in portrait.runs],
            run=portrait.run and portrait.run.id,
            floors=[cost.floor for cost in portrait.costs if cost.floor],
        )

    @server.get("/api/floors", response_model=FloorsExport)
    def floors(request: Request, query: Annotated[FloorsQuery, Query()]) -> Response:
        """Each operation's time beside the price of what it counted. `floors` is paged."""
        selection = Selection(query.run, families=query.family, schemes=query.scheme)
        with open_results(path) as results:
            require_known(results, family=query.family, scheme=query.scheme)
            if query.over_time or query.over_ratio:  # which only a floor can answer
                found = find_floors(results, selection, query.prices)
                found = found.exceeding(query.over_time, query.over_ratio)
                found = replace(found, floors=found.floors[query.offset :][: query.size])
            else:
                found = find_floors(results, selection, query.prices, query.offset, query.size)
        return document(request, found, query, {"floors": found.floors}, total=found.total)

    @server.get("/api/matrix", response_model=list[TermAnswer])
    def matrix(request: Request, query: Annotated[SchemesQuery, Query()]) -> Response:
        """Each scheme's answer to each feature and requirement that applies to its family."""
        return listing(request, matrix_cells(selected(query)), query, _term_answer)


def _term_answer(cell: MatrixCell) -> TermAnswer:
    kind = "feature" if cell.line.is_feature else "requirement"
    return TermAnswer.of(cell, kind=kind, caveats=[each.kind for each in cell.card.caveats_at({})])
