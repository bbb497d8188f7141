"""The routes for the papers' claims and figures."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Paging, accepts, listing
from runner.papers import (
    ClaimLine,
    PairExport,
    PaperExport,
    PaperVerdict,
    Verdict,
    chosen_files,
    claim_lines,
    judge,
    latest_pairs,
    read_paper,
)
from runner.results import Results, open_results


class PapersQuery(Paging):
    paper: list[str] = Field([], description="A file of conf/claims. Left out: all.")
    run: int | None = Field(None, description="Left out: the latest rows of every run.")

    def run_in(self, results: Results) -> int | None:
        return None if self.run is None else results.run(self.run).id


class ClaimsQuery(PapersQuery):
    verdict: list[Verdict] = Field([], description="Of the test, not of its claim.")


def add_routes(server: FastAPI, path: Path) -> None:
    def judged(query: PapersQuery) -> list[PaperVerdict]:
        papers = map(read_paper, chosen_files(Path.cwd(), query.paper))
        with open_results(path) as results:
            return [judge(results, paper, query.run_in(results)) for paper in papers]

    @server.get("/api/papers", response_model=list[PaperExport])
    def papers(request: Request, query: Annotated[PapersQuery, Query()]) -> Response:
        """The papers with their verdicts, as `pairbench reproduce --format json` prints them."""
        return listing(request, judged(query), query)

    @server.get("/api/papers/claims", response_model=list[ClaimLine])
    def claims(request: Request, query: Annotated[ClaimsQuery, Query()]) -> Response:
        """One flat row for each test of each claim."""
        lines = [line for verdict in judged(query) for line in claim_lines(verdict)]
        wanted = [line for line in lines if accepts(query.verdict, line.verdict)]
        return listing(request, wanted, query)

    @server.get("/api/papers/figures", response_model=list[PairExport])
    def figures(request: Request, query: Annotated[PapersQuery, Query()]) -> Response:
        """Each published figure beside the latest measurement that it matches."""
        with open_results(path) as results:
            pairs = [
                pair
                for file in chosen_files(Path.cwd(), query.paper)
                for pair in latest_pairs(results, file.stem, query.run_in(results))
            ]
        return listing(request, pairs, query)
