"""The route for recommendations."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from pydantic import ConfigDict, Field

from dashboard.advice.question import ask, command_line
from dashboard.api.listing import Names, Paging, Record, document, listing
from runner.inputs.text import fold
from runner.recommendation import Recommendation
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


def add_routes(server: FastAPI, path: Path) -> None:
    @server.get("/api/recommendation")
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
            return listing(request, standings(answer), query)
        return document(request, answer.exported() | {"command": command}, "ranking", query)


def standings(answer: Recommendation) -> list[Record]:
    """A line for each scheme: those ranked, then those ruled out, which have no rank."""
    return [
        {key: value for key, value in each.exported().items() if key != "margins"}
        | {"reasons": " ".join(each.reasons)}
        for each in (*answer.ranking, *answer.excluded)
    ]
