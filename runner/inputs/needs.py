"""What a user needs of a scheme. Specs and the dashboard's fields are both read here."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from runner.errors import UsageError
from runner.inputs.costs import Cost, CostNames, describe_unit, parse_cost
from runner.inputs.quantities import parse_count, parse_measure
from runner.inputs.text import BadValue, choose, fold, nearest, quotation

T = TypeVar("T")

BOUND = "max."
DEFAULT_SECURITY = 128  # bits
UNPROVEN = "unproven"
ALLOWABLE = (UNPROVEN,)  # the marks that a user may accept
NEED_KEYS = {
    "require": "features that a scheme must have, such as 'require=[tracing,adaptive]'",
    "avoid": "requirements or features that it must not have, such as trusted_setup",
    "allow": "'allow=[unproven]' also offers schemes that have no proof",
    "max.COST": "a bound, such as max.decrypt=10ms or max.on_air=100KB",
    "minimize": "the cost to rank by, such as header or encrypt+decrypt",
}
_JOULES = {"j": 1, "mj": 1e-3, "uj": 1e-6, "\u00b5j": 1e-6, "\u03bcj": 1e-6}
_EXAMPLES = {"s": "10ms", "B": "100KB", "J": "50mJ", "": "1000"}


@dataclass(frozen=True)
class Bound:
    cost: Cost
    limit: float
    unit: str  # empty for a bare number
    text: str  # the limit as it was typed

    @property
    def key(self) -> str:
        return f"{BOUND}{self.cost}"

    def __str__(self) -> str:
        return f"{self.key}={self.text}"

    def check_unit(self, unit: str) -> None:
        if self.unit not in ("", unit):
            raise BadValue(
                f"is {describe_unit(self.unit)}, but {self.cost} is {describe_unit(unit)}",
                f"Write a bound such as {_EXAMPLES.get(unit, '1000')}.",
            )


@dataclass(frozen=True)
class Needs:
    require: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    security: int | None = None
    bounds: tuple[Bound, ...] = ()
    minimize: Cost | None = None
    allow: tuple[str, ...] = ()

    @property
    def are_stated(self) -> bool:
        """`security` alone only chooses the curves of a run."""
        return bool(self.require or self.avoid or self.allow or self.bounds or self.minimize)

    @property
    def costs(self) -> list[Cost]:
        named = [self.minimize, *(bound.cost for bound in self.bounds)]
        return list(dict.fromkeys(cost for cost in named if cost))

    def fields(self) -> dict[str, str]:
        """As `read_needs` reads them."""
        fields = {
            "require": ",".join(self.require),
            "avoid": ",".join(self.avoid),
            "allow": ",".join(self.allow),
            "security": str(self.security or ""),
            **{bound.key: bound.text for bound in self.bounds},
            "minimize": str(self.minimize or ""),
        }
        return {key: text for key, text in fields.items() if text}

    def words(self) -> list[str]:
        return [f"{key}={text}" for key, text in self.fields().items()]

    def as_spec(self) -> dict[str, Any]:
        """Without `security`, which belongs to a spec's grid."""
        spec = {
            "require": list(self.require),
            "avoid": list(self.avoid),
            "allow": list(self.allow),
            "max": {str(bound.cost): bound.text for bound in self.bounds},
            "minimize": str(self.minimize or ""),
        }
        return {key: value for key, value in spec.items() if value}


def is_need(key: str) -> bool:
    return key in NEED_KEYS or key.startswith(BOUND)


def stored_fields(spec: Mapping[str, Any]) -> dict[str, Any]:
    """The needs in a resolved spec."""
    bounds = {f"{BOUND}{cost}": text for cost, text in (spec.get("max") or {}).items()}
    return {key: spec[key] for key in spec if is_need(key) or key == "security"} | bounds


def read_needs(
    fields: Mapping[str, object], costs: CostNames, terms: Collection[str] | None
) -> Needs:
    """A field is text, a list of texts, or None. Without `terms`, any term passes."""
    given = {fold(key): value for key, value in fields.items() if value not in (None, "", [])}
    for key in given:
        if not is_need(key) and key != "security":
            known = [*NEED_KEYS, "security"]
            raise UsageError(f"{quotation(key)} is not a need", nearest(key, known))

    def term(text: str) -> str:
        if terms is None:
            return fold(text)
        return choose(text, terms, "a feature or a requirement")

    def listed(key: str, parse: Callable[[str], T]) -> tuple[T, ...]:
        return tuple(dict.fromkeys(_each(key, given.get(key, []), parse)))

    require, avoid = listed("require", term), listed("avoid", term)
    for both in set(require) & set(avoid):
        raise UsageError(f"{both} is both required and avoided", "Keep it in one of the lists.")
    bounds = [_bound(key, value, costs) for key, value in given.items() if key.startswith(BOUND)]
    minimize = given.get("minimize")
    return Needs(
        require,
        avoid,
        min(listed("security", parse_count), default=None),
        tuple({bound.cost: bound for bound in bounds}.values()),
        _one("minimize", minimize, lambda text: parse_cost(text, costs)) if minimize else None,
        listed("allow", lambda text: choose(text, ALLOWABLE, "a mark that can be allowed")),
    )


def parse_limit(text: str) -> tuple[float, str]:
    if re.search(r"\d ?M$", text):  # which would be read as minutes
        raise BadValue("is ambiguous: a size, or a count?", "Write MB or MiB, or the whole number.")
    limit, unit = parse_measure(text)
    return (limit * _JOULES[unit], "J") if unit in _JOULES else (limit, unit)


def _bound(key: str, value: object, costs: CostNames) -> Bound:
    def parse(text: str) -> Bound:
        cost = parse_cost(key.removeprefix(BOUND), costs)
        bound = Bound(cost, *parse_limit(text), text.replace(" ", ""))
        if (unit := costs.unit(cost)) is not None:
            bound.check_unit(unit)
        return bound

    return _one(key, value, parse)


def _each(key: str, value: object, parse: Callable[[str], T]) -> list[T]:
    if isinstance(value, list | tuple):
        return [each for item in value for each in _each(key, item, parse)]
    if not isinstance(value, str | int):
        raise _error(key, value, value, BadValue("is not a list", f"Write `{key}: [a, b]`."))
    words = (word.strip() for word in str(value).strip("[] ").split(","))
    return [_parsed(key, word, value, parse) for word in words if word]


def _one(key: str, value: object, parse: Callable[[str], T]) -> T:
    if not isinstance(value, str | int | float):
        raise _error(key, value, value, BadValue("must be one value", "Keep one."))
    return _parsed(key, str(value).strip(), value, parse)


def _parsed(key: str, text: str, source: object, parse: Callable[[str], T]) -> T:
    try:
        return parse(text)
    except BadValue as bad:
        raise _error(key, text, source, bad) from None


def _error(key: str, value: object, source: object, bad: BadValue) -> UsageError:
    """Text from a spec knows its file and line; that of a form has no need to."""
    where = f" ({origin})" if (origin := getattr(source, "origin", None)) else ""
    return UsageError(f"{quotation(f'{key}={value}')} {bad.problem}{where}", bad.fix)
