"""From both sides' rounds to ratios and verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal, NamedTuple

from peers.costs import Costs
from peers.suites import PRIMITIVES, Suite
from runner.stats import median_interval


class Round(NamedTuple):
    peer: Costs
    ours: Costs


class Allowance(NamedTuple):
    """The primitive under an operation in which we are furthest behind the peer."""

    primitive: str
    ratio: float


@dataclass(frozen=True)
class Line:
    """Costs are in yardsticks, and a ratio is our cost over the peer's."""

    scheme: str
    operation: str
    peer: float
    ours: float
    prepare: float | None
    ratio: float
    interval: tuple[float, float] | None
    allowance: Allowance | None = None

    @property
    def verdict(self) -> Literal["faster", "level", "within", "slower"] | None:
        if self.interval is None:
            return None
        low, high = self.interval
        if high < 1:
            return "faster"
        if low <= 1:
            return "level"
        return "within" if self.allowance and low <= self.allowance.ratio else "slower"


def _lines(scheme: str, suite: Suite, rounds: Sequence[Round], yardstick: float) -> Iterator[Line]:
    for operation, row in suite.rows.items():
        names = [operation, *row.plus]
        peer = [each.peer[operation] for each in rounds]
        ours = [sum(each.ours[name] for name in names) for each in rounds]
        preparations = [key for name in names if (key := f"prepare_{name}") in rounds[0].ours]
        prepare = median(sum(each.ours[name] for name in preparations) for each in rounds)
        # A round's two sides ran within seconds of each other, so they are compared first.
        ratios = [mine / theirs for mine, theirs in zip(ours, peer, strict=True)]
        yield Line(
            scheme,
            operation,
            median(peer) / yardstick,
            median(ours) / yardstick,
            prepare / yardstick if preparations else None,
            median(ratios),
            median_interval(ratios),
        )


def compare(
    suites: Mapping[str, Suite], rounds: Mapping[str, Sequence[Round]], yardstick: float
) -> list[Line]:
    lines = [
        line for name in rounds for line in _lines(name, suites[name], rounds[name], yardstick)
    ]
    behind = [
        Allowance(line.operation, line.ratio)
        for line in lines
        if line.scheme == PRIMITIVES and line.ratio > 1
    ]

    def allowance(line: Line) -> Allowance | None:
        under = suites[line.scheme].rows[line.operation].rests_on
        found = (each for each in behind if each.primitive in under)
        return max(found, key=lambda each: each.ratio, default=None)

    return [replace(line, allowance=allowance(line)) for line in lines]
