"""Which of our rows a paper speaks of: the case that it names, and the rows at that case."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import NamedTuple, Self

from runner.catalog.curves import curve_name, installed_curves
from runner.catalog.parameters import Parameter
from runner.inputs.text import BadValue, Text, fold
from runner.jobs import Params, Value
from runner.results import SERVES, Card, Results, Row, Selection

_ANY = "any"
_DEFAULT = "default"


class Quantity(NamedTuple):
    scheme: str
    operation: str
    metric: str


class RowIndex:
    """The rows that have a value. Runs repeat their cases, so each case is tested only once."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = [row for row in rows if row.value is not None]
        self._places: dict[Hashable, dict[Hashable, list[int]]] = defaultdict(dict)
        for place, row in enumerate(self._rows):
            cases = self._places[row.card.name, row.operation, row.metric]
            cases.setdefault(case_of(row), []).append(place)

    @classmethod
    def read(
        cls, results: Results, within: Selection, wanted: Iterable[Quantity], devices: bool = False
    ) -> Self:
        """Only those quantities. Predictions for `devices` are slow to compute in a large file."""
        stored = results.cards()
        operations = defaultdict(set)
        for scheme, operation, metric in wanted:
            if scheme in stored:
                operations[scheme, metric].add(operation)
        rows: list[Row] = []
        for (scheme, metric), names in operations.items():
            part = replace(within, schemes=[scheme], operations=names, metrics=[metric])
            rows += [*results.stored_rows(part), *results.derived_rows(part)]
            rows += results.predictions(part) if devices else []
        return cls(rows)

    def find(self, quantity: Quantity, fits: Callable[[Row], bool]) -> list[Row]:
        """In the order in which they were stored."""
        cases = self._places.get(quantity, {}).values()
        found = chain.from_iterable(each for each in cases if fits(self._rows[each[0]]))
        return [self._rows[place] for place in sorted(found)]


def case_of(row: Row) -> Hashable:
    return row.card, row.host_id, row.curve, row.unit, row.origin, *row.params.items()


def unsampled(row: Row, origin: str) -> Row:
    """A row of the same case, for a figure that we did not measure."""
    bare = replace(row, ci_low=None, ci_high=None, samples=0, rounds=0, by_round=None, parts=())
    return replace(bare, flags=[], origin=origin)


@dataclass(frozen=True)
class NamedCase:
    """A curve and parameters as a paper writes them, read as a spec would be."""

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
            and has_parameter(self.card, name)
            and value != self._default(name, params)
        ]

    def _default(self, name: str, params: Params) -> Value | None:
        parameter = self.card.parameter(name)
        if parameter.default is None:
            return None
        return _resolve(parameter.parse(parameter.default), params.get(parameter.of or ""))


def read_case(card: Card, curve: str | None, written: Mapping[str, Text]) -> NamedCase:
    """It passes over the names that the card lacks. A bad value is a `UsageError`."""
    names = [name for name in written if has_parameter(card, name)]
    values: dict[str, list[Value | None]] = {}
    for name in sorted(names, key=lambda name: card.parameter(name).kind == "share"):
        try:
            values[name] = _values(written[name], card.parameter(name), values)
        except BadValue as bad:
            raise bad.at(name, written[name], written[name].origin) from None
    return NamedCase(card, curve, values)


def has_parameter(card: Card, name: str) -> bool:
    return name == SERVES or name in card.parameters


@cache
def named_curve(text: str) -> str:
    return curve_name(text, installed_curves())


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
