"""The case that a published figure names, read as a spec would be, and whether ours is that one."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from runner.catalog.curves import curve_name, read_curves
from runner.catalog.parameters import Parameter
from runner.inputs.text import BadValue, Text, choose, fold, nearest, quotation
from runner.jobs import Params, Value
from runner.papers.published.figures import Figure
from runner.results import SERVES, Card

_ANY = "any"
_DEFAULT = "default"

_curves = cache(read_curves)


@dataclass(frozen=True)
class NamedCase:
    card: Card
    curve: str | None
    values: dict[str, list[Value | None]]  # any one will do, and None is "not set"; empty is any

    def admits(self, curve: str | None, params: Params) -> bool:
        """`params` are those that an operation of ours depends on."""
        if self.curve not in (None, curve):
            return False
        options = self.card.options
        for name, values in self.values.items():
            if values and params.get(name) not in values and (name in params or name in options):
                return False
        # An option changes the scheme itself, so silence about one means its default.
        unnamed = (name for name in options if name not in self.values)
        return all(params.get(name) in (None, self._default(name, params)) for name in unnamed)

    def unstated(self, curve: str | None, params: Params) -> list[str]:
        """What the figure leaves open, other than parameters that we left at their defaults."""
        names = ["curve"] if curve and not self.curve else []
        return names + [
            name
            for name, value in params.items()
            if name not in self.values
            and (name == SERVES or name in self.card.parameters)
            and value != self._default(name, params)
        ]

    def _default(self, name: str, params: Params) -> Value | None:
        parameter = self.card.parameter(name)
        if parameter.default is None:
            return None
        return _resolve(parameter.parse(parameter.default), params.get(parameter.of or ""))


def named_case(figure: Figure, card: Card) -> NamedCase | None:
    """None if it has a parameter or a curve that we do not. A bad value is a `UsageError`."""
    if _unknown_parameters(figure, card):
        return None
    try:
        curve = _curve(figure.curve) if figure.curve else None
    except BadValue:
        return None
    written = {name: text for name, text in figure.other_columns.items() if _has(card, name)}
    return read_case(card, curve, written | figure.params)


def read_case(card: Card, curve: str | None, written: Mapping[str, Text]) -> NamedCase:
    """A bad value is a `UsageError`."""
    values: dict[str, list[Value | None]] = {}
    for name in sorted(written, key=lambda name: card.parameter(name).kind == "share"):
        try:
            values[name] = _values(written[name], card.parameter(name), values)
        except BadValue as bad:
            raise bad.at(name, written[name], written[name].origin) from None
    return NamedCase(card, curve, values)


def doubts(figure: Figure, cards: Mapping[str, Card]) -> Iterator[tuple[str, str]]:
    """Each name in the figure that we do not know, with the fix."""
    if not figure.scheme:
        yield "a figure without a scheme matches nothing", "Name one on every line."
        return
    key, text = "scheme", figure.scheme
    try:
        card = cards[choose(text, cards, "a known scheme")]
        key, text = "operation", figure.operation
        choose(text, card.reportable, f"an operation or object of {card.family}")
        key, text = "curve", figure.curve
        if text:
            _curve(text)
    except BadValue as bad:
        yield f"{key}={quotation(text)} {bad.problem}", bad.fix
        return
    for name in _unknown_parameters(figure, card):
        yield f"{quotation(name)} is no parameter of {card.name}", nearest(name, card.parameters)
    for name in figure.other_columns:
        if not _has(card, name):
            problem = f"the column {quotation(name)} is no parameter of {card.name}, and is ignored"
            yield problem, nearest(name, card.parameters)


@cache
def _curve(text: str) -> str:
    return curve_name(text, _curves())


def _has(card: Card, name: str) -> bool:
    return name == SERVES or name in card.parameters


def _unknown_parameters(figure: Figure, card: Card) -> list[str]:
    return [name for name in figure.params if not _has(card, name)]


def _values(
    text: Text, parameter: Parameter, others: Mapping[str, list[Value | None]]
) -> list[Value | None]:
    if fold(text) == _ANY:
        return []
    wholes = others.get(parameter.of or "", [])
    values: list[Value | None] = []
    for item in map(str.strip, text.split("|")):
        written = parameter.default if fold(item) == _DEFAULT else item
        if written is None:
            values.append(None)
        elif (value := _resolve(parameter.parse(written), *wholes)) is not None:
            values.append(value)
        else:
            problem = f"is a share of {parameter.of}, which has no single value"
            raise BadValue(problem, f"Give {parameter.of} too, or write a count.")
    return values


def _resolve(value: Value | Fraction, *wholes: Value | None) -> Value | None:
    if not isinstance(value, Fraction):
        return value
    return math.ceil(value * wholes[0]) if len(wholes) == 1 and isinstance(wholes[0], int) else None
