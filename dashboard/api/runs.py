"""The routes for runs."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import Field

from dashboard.api.listing import Curves, Name, Names, Paging, accepts, document, listing
from dashboard.kept import difference_of
from dashboard.typed import require_known
from runner.comparison import THRESHOLD, DifferenceExport, Verdict
from runner.results import Problem, RunInfo, SampleExport, Selection, find_samples, open_results
from runner.views.run import find_problems


class RunQuery(Paging):
    state: Names = ()
    experiment: tuple[str, ...] = ()
    scheme: Names = ()


class ProblemQuery(Paging):
    scheme: Names = ()
    status: Names = ()


class SampleQuery(Paging):
    scheme: Name
    operation: Name
    metric: Name = "time"
    curve: Curves = ()
    case: tuple[str, ...] = Field((), description="The curve and parameters, such as `bn254 n=1k`.")


class DifferenceQuery(Paging):
    other: int = Field(description="The run that is the baseline.")
    threshold: float = Field(THRESHOLD, ge=0, allow_inf_nan=False, description="0.1 is 10%.")
    verdict: tuple[Verdict, ...] = ()
    scheme: Names = ()
    operation: Names = ()


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/runs", response_model=list[RunInfo])
    def runs(request: Request, query: Annotated[RunQuery, Query()]) -> Response:
        """The runs, oldest first, as `pairbench runs --format json` prints them."""
        with open_results(path) as results:
            require_known(results, scheme=query.scheme)
            rows = [
                run
                for run in results.runs
                if accepts(query.state, run.state)
                and accepts(query.experiment, run.experiment)
                and (not query.scheme or {*query.scheme} & {*run.schemes})
            ]
        return listing(request, rows, query)

    @server.get("/api/runs/{run}")
    def one_run(run: int) -> RunInfo:
        """Its state and progress, command, host, environment and resolved specs."""
        with open_results(path) as results:
            return results.run(run)

    @server.get("/api/runs/{run}/problems", response_model=list[Problem])
    def problems(request: Request, run: int, query: Annotated[ProblemQuery, Query()]) -> Response:
        """Its failed cases, then its skipped cases and operations, each with the reason."""
        with open_results(path) as results:
            require_known(results, scheme=query.scheme, status=query.status)
            rows = [
                case
                for case in find_problems(results, results.run(run).id)
                if accepts(query.scheme, case.card.name) and accepts(query.status, case.status)
            ]
        return listing(request, rows, query)

    @server.get("/api/runs/{run}/samples", response_model=list[SampleExport])
    def samples(request: Request, run: int, query: Annotated[SampleQuery, Query()]) -> Response:
        """The raw samples of one operation of one scheme, by round."""
        with open_results(path) as results:
            require_known(
                results, scheme=[query.scheme], curve=query.curve, operation=[query.operation]
            )
            selection = Selection(
                results.run(run).id,
                schemes=[query.scheme],
                curves=query.curve,
                operations=[query.operation],
                metrics=[query.metric],
            )
            found = find_samples(results, selection)
        rows = [row for each in found if accepts(query.case, each.case) for row in each.samples]
        return listing(request, rows, query)

    @server.get("/api/runs/{run}/difference", response_model=DifferenceExport)
    def difference(
        request: Request, run: int, query: Annotated[DifferenceQuery, Query()]
    ) -> Response:
        """As `pairbench compare --format json` prints it. Filters apply to `rows`.

        `rows`, `only_before` and `only_after` are paged together.
        Of large runs, counts, memory and CPU times are compared only with `verdict=not_judged`.
        """
        is_download = query.wants_all or query.format == "csv"
        whole = "not_judged" in query.verdict or (is_download and not query.verdict)
        with open_results(path) as results:
            require_known(results, scheme=query.scheme, operation=query.operation)
            before, after = results.run(query.other), results.run(run)
            found = difference_of(results, before, after, query.threshold, whole=whole)
        changes = [
            change
            for change in found.changes
            if accepts(query.verdict, change.verdict)
            and accepts(query.scheme, change.after.card.name)
            and accepts(query.operation, change.after.operation)
        ]
        unmatched = {"only_before": found.only_before, "only_after": found.only_after}
        return document(request, found, query, {"rows": changes, **unmatched})
