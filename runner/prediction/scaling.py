"""The smaller cases from which a large one is predicted: its own proportions, at other sizes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from runner.inputs.quantities import parse_bytes, parse_count
from runner.jobs import Params
from runner.results import SERVES, Card, Row

_LEAST_SHARE = Fraction(1, 1000)  # a smaller part of the whole stays the count that it is
_LEAST_WHOLE = 4  # times such a count: below that it is most of the whole, and costs otherwise
_ROUNDING = 0.002


@dataclass(frozen=True)
class Scaling:
    """A case, and the cases that differ from it only in scale."""

    card: Card
    target: Params
    axis: str | None
    shares: dict[str, Fraction]  # the parameters that are parts of the axis

    @classmethod
    def through(cls, card: Card, target: Params, axis: str | None = None) -> "Scaling":
        axis = axis or _main_parameter(card, target)
        shares = {
            name: Fraction(int(target[name]), int(target[axis]))
            for name, declared in card.parameters.items()
            if axis and declared.kind == "share" and declared.of == axis and name in target
        }
        return cls(card, target, axis, {k: v for k, v in shares.items() if v >= _LEAST_SHARE})

    @property
    def size(self) -> int:
        return int(self.target[self.axis]) if self.axis else 1

    def at(self, size: float) -> Params:
        if self.axis is None:
            return self.target
        above, below = size.as_integer_ratio()
        parts = {
            name: -(-part * above // (whole * below))  # rounded up
            for name, part, whole in self._ratios
        }
        return self.target | {self.axis: ceil(size)} | parts

    def position(self, params: Params) -> float | None:
        """A row's size: 0 if it holds at every size, and None if it differs in more than scale."""
        for name in (*params, *self.card.options):
            if name not in self._free and params.get(name) != self.target.get(name):
                return None
        size = int(params[self.axis]) if self.axis in params else None
        for name, part, whole in self._ratios:
            if name in params:
                actual = int(params[name]) * whole
                if size is None:
                    return actual / part
                if abs(actual - part * size) >= max(whole, _ROUNDING * (part * size)):
                    return None
        return 0 if size is None else size or None

    def is_crowded(self, params: Params) -> bool:
        """Whether a part that is held at a count fills too much of that case."""
        whole = params.get(self.axis or "")
        return whole is not None and any(
            int(whole) < _LEAST_WHOLE * int(params[name]) for name in self._held if name in params
        )

    @cached_property
    def _held(self) -> list[str]:
        return [
            name
            for name, declared in self.card.parameters.items()
            if declared.kind == "share" and declared.of == self.axis
            if name not in self.shares
        ]

    @cached_property
    def _free(self) -> set[str | None]:
        """The parameters that change with the scale."""
        return {self.axis, *self.shares, SERVES}

    @cached_property
    def _ratios(self) -> list[tuple[str, int, int]]:
        """The shares in whole numbers, since fractions are slow and a sweep has many rows."""
        return [(name, *share.as_integer_ratio()) for name, share in self.shares.items()]


def _main_parameter(card: Card, target: Params) -> str | None:
    """The count that lies farthest above its default; failing that, such a size in bytes."""

    def merit(name: str) -> tuple[bool, bool, float]:
        declared = card.parameters[name]
        is_count = declared.kind == "count"
        parse = parse_bytes if not is_count else lambda text: parse_count(text, allow_zero=True)
        excess = int(target[name]) / max(1, parse(declared.default or "1"))
        return excess > 1, is_count, excess

    return max(card.scales(target), key=merit, default=None)


class Subject(NamedTuple):
    operation: str
    serves: str | None  # of `prepare`


# For each subject and size, its rows by metric.
TrainingSet = dict[Subject, dict[float, dict[str, Row]]]


def find_training_sets(rows: Iterable[Row], scaling: Scaling) -> list[TrainingSet]:
    """One for each build and host, since their times do not mix. The latest comes first."""
    builds: dict[object, TrainingSet] = {}
    params, size = None, None
    for row in sorted(rows, key=attrgetter("run")):
        if row.params is not params:  # which neighbours mostly share
            params = row.params
            size = None if scaling.is_crowded(params) else scaling.position(params)
        if size is None or row.value is None or row.origin != "measured":
            continue
        if row.operation in row.card.derived:
            continue
        key = row.host_id, row.card.fingerprint
        builds[key] = training = builds.pop(key, None) or defaultdict(dict)
        serves = row.params.get(SERVES)
        by_size = training[Subject(row.operation, None if serves is None else str(serves))]
        by_size.setdefault(size, {})[row.metric] = row
    return list(builds.values())[::-1]
