"""The route for recommendations."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import ConfigDict, Field

from dashboard.advice.question import ask, command_line
from dashboard.api.listing import Names, Paging, counted, csv_reply, document
from runner.exporting import as_data
from runner.inputs.text import fold
from runner.recommendation import Recommendation, RecommendationExport, Standing
from runner.render.data import flat_csv
from runner.results import open_results


class Question(Paging):
    """Any other key is a parameter of the workload, or a bound such as `max.decrypt`."""

    model_config = ConfigDict(extra="ignore")

    family: Names = ()
    scheme: Names = Field((), description="Schemes or families. It overrides `family`.")
    curve: Names = ()
    require: Names = ()
    avoid: Names = ()
    allow: Names = Field((), description="`unproven` also offers schemes that have no proof.")
    security: str = Field("", description="The least nominal level in bits: 128, or `curve`'s.")
    minimize: str = Field("", description="A cost, such as `encrypt+decrypt`.")


class Answer(RecommendationExport):
    command: str  # asks the same question


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/recommendation", response_model=Answer)
    def recommendation(request: Request, query: Annotated[Question, Query()]) -> Response:
        """As `pairbench recommend --no-measure --format json` prints it, with `ranking` paged.

        It takes a spec's keys, such as `n=190M`, `subset=10%` and `max.decrypt=10ms`.
        """
        given = request.query_params
        keys = (key for key in given if key not in Paging.model_fields)
        question = {fold(key): ",".join(given.getlist(key)) for key in keys}
        with open_results(path) as results:
            answer = ask(results, question)
            command = command_line(results, answer)
        if query.format == "csv":
            return standings(request, answer, query)
        return document(request, answer, query, {"ranking": answer.ranking}, command=command)


def standings(request: Request, answer: Recommendation | None, query: Paging) -> Response:
    """A CSV with a line for each scheme: those ranked, then those ruled out, which have no rank."""
    everyone = [*answer.ranking, *answer.excluded] if answer else []
    lines = [as_data(Standing.of(each)) for each in query.page(everyone)]
    for line in lines:
        line["reasons"] = " ".join(line["reasons"])
        del line["margins"]
    return csv_reply(flat_csv(lines), counted(request, query, len(everyone)))
