"""The types that a results file's JSON must have, since the file may come from anyone.

A page shows stored text as it is, and would take an object in its place for a component.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel, Field, StrictBool, StrictFloat, ValidationError

from db.errors import MalformedError
from runner.inputs.text import quotation

_Names = list[str]


class _Sourced(BaseModel):
    assumed: StrictBool
    source: str


class _Figure(_Sourced):
    value: StrictFloat


class _Speed(_Sourced):
    times: list[tuple[StrictFloat, StrictFloat]]


class _Device(BaseModel):
    title: str | None = None
    speeds: dict[str, dict[str, _Speed]]
    memory: _Figure
    power: _Figure
    link: _Figure
    link_power: _Figure


class _Environment(BaseModel):
    devices: dict[str, _Device] | None = None


class _Grid(BaseModel):
    scheme: _Names = Field(default_factory=list)
    options: dict[str, dict[str, Any]] | None = None


class _Spec(_Grid):
    max: dict[str, Any] | None = None
    limits: dict[str, StrictFloat | None] | None = None
    cases: list[_Grid] | None = None


class RunShape(BaseModel):
    """The parts that `RunInfo` keeps as they were stored."""

    specs: list[_Spec]
    environment: _Environment


@contextmanager
def checking(what: str) -> Iterator[None]:
    """Names the first field of `what` that fails its model."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        place = quotation(".".join(map(str, first["loc"]))) or "its content"
        problem = "is missing" if first["type"] == "missing" else "has the wrong type"
        raise MalformedError(f"in {what}, {place} {problem}") from None
