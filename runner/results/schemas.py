"""The types that a results file's JSON must have, since the file may come from anyone.

A page shows stored text as it is, and would take an object in its place for a component.
"""

from typing import Any

from pydantic import (
    BaseModel,
    Field,
    StrictBool,
    StrictFloat,
    StrictInt,
    StrictStr,
    ValidationError,
)

from db.errors import MalformedError
from runner.inputs.text import quotation

_Names = list[str]
_Scalar = str | StrictBool | StrictInt | StrictFloat


class _Parameter(BaseModel):
    kind: str
    title: str = ""
    default: _Scalar | None = None
    of: str | None = None
    choices: list[_Scalar] = Field(default_factory=list)


class _Receiver(BaseModel):
    operations: dict[str, _Names]
    stores: _Names
    stores_if: dict[str, _Names]


class _Family(BaseModel):
    title: str | None = None
    description: str | None = None
    parameters: dict[str, _Parameter] | None = None
    operations: dict[str, _Names] | None = None
    objects: dict[str, _Names] | None = None
    derived: dict[str, _Names] | None = None
    prepared_together: dict[str, _Names] | None = None
    totals: dict[str, str] | None = None
    headline: _Names | None = None
    unranked: _Names | None = None
    minimize: str | None = None
    receiver: _Receiver | None = None


class _Caveat(BaseModel):
    kind: str
    note: str
    when: dict[str, _Scalar] = Field(default_factory=dict)


class _Term(BaseModel):
    kind: str = ""
    title: str | None = None
    description: str | None = None
    topic: str | None = None
    answers: tuple[str, str] | None = None


class CardShape(BaseModel):
    name: str
    family: str
    title: str | None = None
    citation: str | None = None
    language: str | None = None
    provenance: str | None = None
    wraps: str = ""
    curves: _Names | None = None
    curve_patterns: _Names | None = None
    curve_security: dict[str, StrictInt | None] | None = None
    features: _Names | None = None
    requirements: _Names | None = None
    not_applicable: _Names | None = None
    notes: dict[str, str] | None = None
    security: dict[str, str | None] | None = None
    level: StrictInt | None = None
    powers: _Names | None = None
    caveats: list[_Caveat] | None = None
    costs: dict[str, str] | None = None
    options: dict[str, _Parameter] | None = None
    constraints: dict[str, dict[str, str | _Names]] | None = None
    family_info: _Family | None = None
    terms: dict[str, _Term] | None = None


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
    experiment: StrictStr | None
    description: StrictStr
    command: _Names
    specs: list[_Spec]
    environment: _Environment
    host: dict[str, Any]


def check_shape(shape: type[BaseModel], stored: object, what: str) -> None:
    try:
        shape.model_validate(stored)
    except ValidationError as error:
        first = error.errors()[0]
        place = quotation(".".join(map(str, first["loc"]))) or "its content"
        problem = "is missing" if first["type"] == "missing" else "has the wrong type"
        raise MalformedError(f"in {what}, {place} {problem}") from None
