"""A family's parameters, a card's options, and the constraints on them."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from runner.inputs.formula import evaluate, formula_names
from runner.inputs.models import STORED, BadField, Listed, Model, Name, field_at, one_of
from runner.inputs.policy import parse_policy, unmet_shape
from runner.inputs.quantities import parse_bytes, parse_count, parse_flag, parse_rate, parse_share
from runner.inputs.text import BadValue, choose, nearest
from runner.jobs import Params, Value

# The spec's own keys, present and promised, and names that rows and Hydra give a meaning.
RESERVED = frozenset(
    {"scheme", "curve", "security", "cases", "options", "experiment", "description", "defaults"}
    | {"seed", "key_loading", "profile", "limits", "executor", "workers", "db", "resume", "dry_run"}
    | {"require", "avoid", "allow", "max", "minimize", "for", "hydra"}
)
_NUMERIC = ("count", "share", "bytes", "rate")


class Bounds(Model):
    min: str | None = None
    max: str | None = None

    def outside(self, name: str, params: Params) -> str | None:
        """What `name` should be, such as `at most n=10`, if it is not."""
        value = params[name]
        if isinstance(value, str):
            return None
        if self.min and (low := _bound(self.min, params)) is not None and value < low:
            return f"at least {_spell(self.min, low)}"
        if self.max and (high := _bound(self.max, params)) is not None and value > high:
            return f"at most {_spell(self.max, high)}"
        return None

    def check_bounds(self, parameter: "Parameter", known: Mapping[str, "Parameter"]) -> None:
        for side, bound in (("min", self.min), ("max", self.max)):
            if bound is not None:
                with field_at(side):
                    if not parameter.is_numeric:
                        raise BadValue(f"cannot bound a {parameter.kind}", "Remove it.")
                    _check_bound(bound, parameter, known)


class Parameter(Bounds):
    """One key that a spec may set. Without a default it is optional."""

    kind: Annotated[
        str,
        one_of("count", "share", "bytes", "rate", "choice", "text", "flag", "profile", "policy"),
    ]
    title: str = ""
    default: str | None = None  # as written; `parse` reads it
    of: Name | None = None
    choices: Listed[str] = Field(default_factory=list)
    # The choices under which the workload starts nodes, each with the parameter that counts them.
    nodes: dict[str, Name] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _fits_its_kind(self, info: ValidationInfo) -> Self:
        if info.context is STORED:
            return self
        for key, kinds, given in (
            ("of", ("share", "policy"), self.of),
            ("choices", ("choice",), self.choices),
        ):
            if self.kind in kinds and not given:
                raise BadField([key], "is missing", f"A {self.kind} needs `{key}:`.")
            if self.kind not in kinds and given:
                raise BadField([key], f"is only for a {' or a '.join(kinds)}", "Remove it.")
        for choice in self.nodes:
            if choice not in self.choices:
                raise BadField(["nodes", choice], "is not a choice", nearest(choice, self.choices))
        if self.default is not None:
            with field_at("default"):
                self.parse(self.default)
        return self

    @property
    def is_numeric(self) -> bool:
        return self.kind in _NUMERIC

    @property
    def reading(self) -> tuple[object, ...]:
        """Parameters that agree on this read every text alike."""
        return self.kind, self.min == "0", *self.choices

    def parse(self, text: str) -> Value | Fraction:
        """The value that `text` spells. A `Fraction` is a share of the parameter `of`."""
        match self.kind:
            case "count":
                return parse_count(text, allow_zero=self.min == "0")
            case "share":
                return parse_share(text, allow_zero=self.min == "0")
            case "bytes":
                return parse_bytes(text)
            case "rate":
                return parse_rate(text, allow_zero=self.min == "0")
            case "policy":
                return parse_policy(text)
            case "flag":
                return parse_flag(text)
            case "choice":
                return choose(text, self.choices, "one of the choices")
        if not text.strip():
            raise BadValue("has no value", "Give it some text, or leave it out.")
        return str(text)

    def conflict(
        self, name: str, params: Params, key_of: Callable[[str], str] = str
    ) -> tuple[str, str] | None:
        """The reason and the fix, if the value of `name` is at odds with the others."""
        value, whole = params[name], params.get(self.of or "")
        if isinstance(whole, int) and isinstance(value, int) and value > whole:
            fix = f"Use a count up to {whole}, or a share such as {key_of(name)}=10%."
            return f"{key_of(name)}={value} is more than {self.of}={whole}", fix
        if wanted := self.outside(name, params):
            return f"{key_of(name)}={value} must be {wanted}", f"Choose another {key_of(name)}."
        return None


UNDECLARED = Parameter.model_construct(kind="")  # for a name in a row that its card lacks


def titled(parameters: Mapping[str, Parameter]) -> dict[str, Parameter]:
    return {
        name: each if each.title else each.model_copy(update={"title": name})
        for name, each in parameters.items()
    }


class Constraint(Bounds):
    """The values of one parameter that a scheme can serve."""

    equals: str | None = None
    choices: Listed[str] = Field(default_factory=list)
    shape: Annotated[str, one_of("conjunction", "read_once")] | None = None  # of a policy
    reason: str = ""

    def check(self, parameter: Parameter, known: Mapping[str, Parameter]) -> None:
        self.check_bounds(parameter, known)
        if self.shape and parameter.kind != "policy":
            raise BadField(["shape"], "is only for a policy", "Remove it.")
        for key, allowed in self._allowed():
            with field_at(key):
                for text in allowed:
                    if parameter.is_numeric:
                        _check_bound(text, parameter, known)
                    else:
                        parameter.parse(text)

    def refusal(self, name: str, parameter: Parameter, params: Params) -> str | None:
        """Why it rules out `params`, worded to follow a scheme's name."""
        if wanted := self.unmet(name, parameter, params):
            because = f": {self.reason}" if self.reason else ""
            return f"needs {name} to be {wanted}, not {params[name]}{because}"
        return None

    def unmet(self, name: str, parameter: Parameter, params: Params) -> str | None:
        """What `name` should be, if it is not."""
        for _, allowed in self._allowed():
            if parameter.is_numeric:
                numbers = {text: _bound(text, params) for text in allowed}
                if None not in numbers.values() and params[name] not in numbers.values():
                    return " or ".join(_spell(text, n or 0) for text, n in numbers.items())
            elif params[name] not in map(parameter.parse, allowed):
                return " or ".join(allowed)
        if self.shape:
            attributes = int(params.get(parameter.of or "", 1))
            return unmet_shape(self.shape, str(params[name]), attributes)
        return self.outside(name, params)

    def _allowed(self) -> list[tuple[str, list[str]]]:
        lists = [("equals", [self.equals] if self.equals else []), ("choices", self.choices)]
        return [(key, allowed) for key, allowed in lists if allowed]


def check_declarations(declared: Mapping[str, Parameter], known: Mapping[str, Parameter]) -> None:
    """Checks what the `declared` parameters say about the `known` ones."""
    for name, parameter in declared.items():
        with field_at(name):
            if name in RESERVED:
                raise BadValue("takes the name of one of the spec's own keys", "Rename it.")
            parameter.check_bounds(parameter, known)
            wholes = [other for other in known if known[other].kind in ("count", "bytes")]
            if parameter.of is not None and parameter.of not in wholes:
                raise BadField(["of"], "is not a count or a size", nearest(parameter.of, wholes))
            for choice, count in parameter.nodes.items():
                if count not in wholes:
                    raise BadField(["nodes", choice], "is not a count", nearest(count, wholes))


def choice_value(choice: object) -> float | None:
    """Of one that is a whole number, or a fraction such as 2/3."""
    found = re.fullmatch(r"([0-9]+)(?:/([1-9][0-9]*))?", str(choice))
    return float(found[1]) / float(found[2] or 1) if found else None


def as_numbers(params: Params) -> Params:
    """For a formula, in which a choice such as 2/3 counts as its value."""
    texts = {name: choice_value(value) for name, value in params.items() if isinstance(value, str)}
    return params | {name: number for name, number in texts.items() if number is not None}


def check_formula(formula: str, known: Mapping[str, Parameter], *, choices: bool = False) -> None:
    """With `choices`, it may also use a parameter whose choices all have a value."""
    numeric = [
        name
        for name, each in known.items()
        if each.is_numeric
        or (choices and each.choices and None not in map(choice_value, each.choices))
    ]
    for name in sorted(formula_names(formula)):
        if name not in numeric:
            raise BadValue(f"uses {name}, which is no numeric parameter", nearest(name, numeric))


def _literal(bound: str) -> int | None:
    """Bounds may be written as values are: `10k`, `1MiB`."""
    if not bound[:1].isdigit():
        return None
    try:
        return parse_bytes(bound) if bound[-1] in "bB" else parse_count(bound, allow_zero=True)
    except BadValue:
        return None


def _share(bound: str) -> Fraction | None:
    try:
        return share if isinstance(share := parse_share(bound), Fraction) else None
    except BadValue:
        return None


def _check_bound(bound: str, parameter: Parameter, known: Mapping[str, Parameter]) -> None:
    if parameter.kind == "share" and (share := _share(bound)):  # 1/3 would pass for a formula
        part = f"ceil({parameter.of} * {share})" if share < 1 else parameter.of
        raise BadValue("is a share, but a bound is a count", f"Write {part}.")
    if re.fullmatch(r"0\d+|[1-9]\d{0,2}[.,]\d{3}", bound):
        parse_count(bound)  # as a formula, 1.000 would pass for one
    if _literal(bound) is None:
        check_formula(bound, known)


def _bound(bound: str, params: Params) -> float | None:
    """None where the bound has no value, as when it names a parameter that is left out."""
    if (number := _literal(bound)) is not None:
        return number
    try:
        return evaluate(bound, params)
    except BadValue:
        return None


def _spell(bound: str, value: float) -> str:
    return bound if _literal(bound) is not None else f"{bound}={value:.15g}"
