"""A cost as people write it: `decrypt`, `encrypt+decrypt`, `setup+n*keygen`, `decrypt.memory`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from runner.inputs.text import BadValue, fold, nearest
from runner.metrics import METRICS

_KINDS = {"s": "a time", "B": "a size", "J": "an energy", "": "a count"}
_PART = re.compile(r"(?:(\w+) *\* *)?(\w+)(?:\.(\w+))?", re.ASCII)
_MOST_PARTS = 16


class Part(NamedTuple):
    name: str  # an operation, a derived time or an object
    metric: str | None = None  # left out: an operation's time, or an object's size
    times: str | None = None  # the parameter that counts it

    @classmethod
    def summand(cls, text: str) -> "Part":
        """Of a derived time: `setup`, or `n * keygen`."""
        times, _, name = text.rpartition("*")
        return cls(fold(name), times=fold(times) or None)

    def __str__(self) -> str:
        return (
            f"{self.times}*" * bool(self.times) + self.name + f".{self.metric}" * bool(self.metric)
        )


@dataclass(frozen=True)
class Cost:
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return "+".join(map(str, self.parts))


@dataclass(frozen=True)
class CostNames:
    """What a cost may name in some families."""

    timed: frozenset[str]
    objects: frozenset[str]
    counts: frozenset[str]  # the parameters that may multiply a part

    def has(self, cost: Cost) -> bool:
        names, counts = self.timed | self.objects, {None, *self.counts}
        return all(part.name in names and part.times in counts for part in cost.parts)

    def unit(self, cost: Cost) -> str | None:
        """None for a family's own metric, whose unit only its rows tell."""
        units = {str(part): unit for part in cost.parts if (unit := self._unit(part))}
        if len(set(units.values())) > 1:
            raise mixed_units(units)
        return next(iter(units.values()), None)

    def _unit(self, part: Part) -> str | None:
        if part.metric:
            return METRICS[part.metric].unit if part.metric in METRICS else None
        return "s" if part.name in self.timed else "B"


def describe_unit(unit: str) -> str:
    return _KINDS.get(unit, f"in {unit}")


def mixed_units(units: Mapping[str, str]) -> BadValue:
    kinds = {describe_unit(unit): name for name, unit in reversed(list(units.items()))}
    listed = " and ".join(f"{name} is {kind}" for kind, name in reversed(kinds.items()))
    return BadValue(
        f"adds different units: {listed}", "Minimize one, and bound the other with max.NAME."
    )


def parse_cost(text: str, names: CostNames) -> Cost:
    if text.count("+") >= _MOST_PARTS:
        raise BadValue(f"has more than {_MOST_PARTS} parts", "Keep those that matter.")
    matches = [_PART.fullmatch(fold(word)) for word in text.split("+")]
    parts = [Part(match[2], match[3], match[1]) for match in matches if match]
    if len(parts) < len(matches):
        raise BadValue(
            "is not a cost",
            "Name an operation or an object, or a sum such as encrypt+decrypt or setup+n*keygen.",
        )
    for part in parts:
        _check(part, names)
    cost = Cost(tuple(parts))
    names.unit(cost)
    return cost


def _check(part: Part, names: CostNames) -> None:
    known = names.timed | names.objects
    if part.name not in known:
        plain = (name for name in known if "serialize" in part.name or "serialize" not in name)
        problem = f"names {part.name}, which is neither an operation nor an object"
        raise BadValue(problem, nearest(part.name, plain))
    if part.times is not None and part.times not in names.counts:
        problem = f"multiplies by {part.times}, which is no parameter that counts"
        raise BadValue(problem, nearest(part.times, names.counts))
    if part.metric in METRICS:
        holders = names.objects if part.metric == "size" else names.timed
        if part.name not in holders:
            raise BadValue(
                f"asks for the {part.metric} of {part.name}", f"Write {part.name} alone."
            )
