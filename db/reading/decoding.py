"""The stored text that most rows repeat, read and checked once."""

import json
from functools import cache
from typing import Any

from db.errors import MalformedError

_SCALARS = (str, int, float)


class Decoder:
    """What it returns is shared, so leave it unchanged."""

    def __init__(self) -> None:
        self.params = cache(_params)
        self.params_key = cache(lambda text: frozenset(self.params(text).items()))
        self.summary = cache(_summary)


def _params(text: str) -> dict[str, Any]:
    params = read_json(text)
    if not (isinstance(params, dict) and all(isinstance(v, _SCALARS) for v in params.values())):
        raise MalformedError("a case's parameters are not plain values")
    return params


def _summary(text: str) -> tuple[tuple[str, str, str, bool], tuple[Any, ...]]:
    """A measurement's fields before its value and interval, and those after them."""
    operation, metric, unit, exact, samples, rounds, written, *outcome = json.loads(text)
    flags = read_json(written)
    if not (isinstance(flags, list) and all(isinstance(flag, str) for flag in flags)):
        raise MalformedError("a measurement's flags are not a list of names")
    return (operation, metric, unit, bool(exact)), (samples, rounds, flags, *outcome)


def read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError):
        raise MalformedError("some of its JSON cannot be read") from None
