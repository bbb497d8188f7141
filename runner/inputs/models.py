"""YAML files checked against pydantic models, with errors that give the line."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from runner.errors import UsageError
from runner.inputs.lists import split_commas
from runner.inputs.references import within_file
from runner.inputs.text import BadValue, Node, Text, display_path, fold, nearest, quotation
from runner.inputs.yaml_file import read_yaml

Item = TypeVar("Item")
Location = Sequence[str | int]

# The context for what a results file holds. Another version of pairbench may have written it,
# so its types are checked, but not its names, its keys or how they fit together.
STORED = object()

_SHAPES = {
    "string_type": "must be one value",
    "list_type": "must be a list",
    "dict_type": "must hold `key: value` lines",
    "model_type": "must hold `key: value` lines",
}


class BadField(BadValue):
    """A `BadValue` at a place below the model or file that is being checked."""

    def __init__(self, location: Location, problem: str, fix: str = "") -> None:
        super().__init__(problem, fix)
        self.location = location


@contextmanager
def field_at(*location: str | int) -> Iterator[None]:
    """Attributes any `BadValue` to `location`."""
    try:
        yield
    except BadValue as bad:
        below = bad.location if isinstance(bad, BadField) else ()
        raise BadField((*location, *below), bad.problem, bad.fix) from None


def check_members(names: Iterable[str], known: Collection[str], what: str) -> None:
    for index, name in enumerate(names):
        if name not in known:
            raise BadField([index], f"is not {what}", nearest(name, known))


def check_name(name: str) -> str:
    """Names reach file paths, compilers and pages, so they are plain identifiers."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name):
        raise BadValue(
            "is not a usable name", "Use a lower-case letter, then letters, digits and underscores."
        )
    return name


def _name(value: object, info: ValidationInfo) -> object:
    if info.context is STORED or not isinstance(value, str):
        return value
    return check_name(fold(value))


def one_of(*words: str) -> AfterValidator:
    def check(text: str, info: ValidationInfo) -> str:
        if info.context is not STORED and (text := fold(text)) not in words:
            raise BadValue(f"must be {', '.join(map(repr, words[:-1]))} or {words[-1]!r}")
        return text

    return AfterValidator(check)


def _listed(value: object) -> object:
    if isinstance(value, str):
        return list(filter(None, split_commas(value)))
    return [] if value is None else value


Name = Annotated[str, BeforeValidator(_name)]
Listed = Annotated[list[Item], BeforeValidator(_listed)]  # brackets are optional


class Model(BaseModel):
    """Refuses unknown keys with the nearest known one; a key left blank is a key left out."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="allow")  # only if STORED

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or info.context is STORED:
            return data
        for key in data:
            if key not in cls.model_fields:
                raise BadField([key], "is not a known key", nearest(key, cls.model_fields))
        return {key: value for key, value in data.items() if value not in (None, "")}


M = TypeVar("M", bound=Model)


def read_model(model: type[M], path: Path, context: object = None) -> M:
    """The file as a `model`, whose validators are given `context`."""
    document = within_file(read_yaml(path))
    try:
        return model.model_validate(document, context=context)
    except ValidationError as error:
        first = error.errors()[0]
    location: Location = first["loc"]
    bad = first.get("ctx", {}).get("error")
    if isinstance(bad, BadField):
        location = (*location, *bad.location)
    elif first["type"] == "missing":
        bad = BadValue("is missing", f"Add `{location[-1]}:` with a value.")
    elif not isinstance(bad, BadValue):
        bad = BadValue(_SHAPES.get(first["type"], first["msg"].replace("Input should", "must")))
    value, origin = _follow(document, location, display_path(path))
    key = quotation(
        ".".join(part for part in location if isinstance(part, str) and part != "[key]")
    )
    subject = f"{key}={quotation(value)}" if isinstance(value, Text) else key
    raise UsageError(f"{subject} {bad.problem} ({origin})", bad.fix)


def _follow(node: Node, location: Location, origin: str) -> tuple[Node, str]:
    """The node at `location`, and the line of the nearest thing on the way that has one."""
    for part in location:
        if isinstance(node, dict) and part in node:
            key = next(key for key in node if key == part)
            node, origin = node[key], key.origin
        elif isinstance(node, list) and isinstance(part, int):
            node = node[part]
        elif not (isinstance(node, Text) and isinstance(part, int)):
            return None, origin
    return node, node.origin if isinstance(node, Text) and node else origin
