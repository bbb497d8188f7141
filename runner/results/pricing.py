"""What counted operations cost, given the times of the primitives."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log
from typing import NamedTuple

Counts = Mapping[str, float]

# Counts of calls, each with the count that sums the calls' sizes.
_SIZES = {name: f"{name}_bytes" for name in ("box", "digest", "sha512")} | {
    name: f"{name}_terms" for name in ("g1_msm", "g2_msm", "gt_msm", "fr_from_roots", "fr_poly_mul")
}
_SIZED = frozenset(_SIZES.values())
OF_TABLES = ("_table_bytes", "_table_limit")  # which count no work
# A primitive that has no time is priced as the slower one that could do its work.
_SLOWER = {
    "pairing_fixed": "pairing",
    "lines": "miller_loop",
    "fr_decode": "fr_mul",
    "sha512": "digest",
    "residue_word_mul": "word_mul",
} | {
    f"{group}_{name}": f"{group}_{instead}"
    for group, one, many in (("g1", "add", "mul"), ("g2", "add", "mul"), ("gt", "mul", "pow"))
    for name, instead in {
        "fixed_batch": "fixed",
        "fixed": many,
        f"{many}_batch": many,
        "msm": many,
        "table_entries": "sum",
        "sum": one,
        "normalize": one,
    }.items()
}
# The power of log(size) in the cost of each term: windows widen, and transforms deepen.
_LOGARITHMS = {"_msm": -1, "_fixed_batch": -1, "_poly_mul": 1, "_from_roots": 2}
_LEAST_BULK = 64  # below it other algorithms serve
_WIDEST_WINDOWS = {"_msm": 2**20, "_fixed_batch": 2**16}  # the sizes that reach them
_PRECOMPUTED = ("_fixed", "_fixed_batch")
_LOOPS = {"pairing": "multi_pairing", "pairing_fixed": "multi_pairing_fixed"}


class Speed(NamedTuple):
    times: Sequence[Sequence[float]]  # sizes, ascending, each with the seconds of one call
    assumed: bool = False

    def at(self, size: float) -> float:
        """A power law between known sizes, and in proportion beyond them."""
        for (low, fast), (high, slow) in pairwise(self.times):
            if low <= size <= high:
                return float(fast * (slow / fast) ** (log(size / low) / log(high / low)))
        (first, least), (last, most) = self.times[0], self.times[-1]
        return most * size / last if size > last else least * max(size, 1) / first


@dataclass(frozen=True)
class Cost:
    seconds: float = 0.0
    assumed: bool = False  # whether any of it rests on a figure that nobody measured

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, self.assumed or other.assumed)

    def __mul__(self, times: float) -> "Cost":
        return Cost(self.seconds * times, self.assumed)


class Unpriced(Exception):
    """Names a primitive that has no time."""


class PriceList:
    def __init__(self, speeds: Mapping[str, Speed]) -> None:
        self._speeds = speeds

    def price(self, counts: Counts) -> Cost:
        return sum((self._item(name, counts) for name in _primitives(counts)), Cost())

    def parts(self, counts: Counts) -> dict[str, float]:
        """The seconds for each primitive."""
        return {name: self._item(name, counts).seconds for name in _primitives(counts)}

    def itemized(self, counts: Counts) -> dict[str, Cost | None]:
        """By primitive, with None for one that has no time."""
        items: dict[str, Cost | None] = dict.fromkeys(_primitives(counts))
        for name in items:
            with suppress(Unpriced):
                items[name] = self._item(name, counts)
        return items

    def _item(self, name: str, counts: Counts) -> Cost:
        count = counts[name]
        if name in _LOOPS:
            products = max(1, counts.get("final_exp", 1))
            return self._loops(name, max(1, count / products)) * min(count, products)
        if name in _SIZES:
            return self._call(name, counts.get(_SIZES[name], count) / count) * count
        return self._call(name, count)

    def _call(self, name: str, size: float) -> Cost:
        if (speed := self._speeds.get(name)) is not None:
            return Cost(speed.at(size) * _beyond(name, speed.times[-1][0], size), speed.assumed)
        if name in _SLOWER:
            return self._call(_SLOWER[name], size)
        raise Unpriced(name)

    @cached_property
    def cache_miss(self) -> float:
        """The seconds that a sum's term costs more if it must be fetched from memory."""
        scattered, dense = self._speeds.get("g1_sum_scattered"), self._speeds.get("g1_sum")
        if scattered is None or dense is None:
            return 0.0
        terms = scattered.times[-1][0]
        return max(0.0, (scattered.at(terms) - dense.at(terms)) / terms)

    def _loops(self, name: str, pairs: float) -> Cost:
        """The Miller loops of one product of pairings, which share their squarings."""
        if (speed := self._speeds.get(_LOOPS[name])) is not None:
            # Outside the known sizes only the loops scale, and not the final exponentiation.
            known = min(max(pairs, speed.times[0][0]), speed.times[-1][0])
            final = self._call("final_exp", 1)
            loops = Cost(max(0, speed.at(known) - final.seconds), speed.assumed or final.assumed)
            return loops * (pairs / known)
        if name in _SLOWER:
            return self._loops(_SLOWER[name], pairs)
        return self._call("miller_loop", pairs)


def _primitives(counts: Counts) -> list[str]:
    return [name for name in counts if name not in _SIZED and not name.endswith(OF_TABLES)]


def _beyond(name: str, known: float, size: float) -> float:
    """How the cost of each term changes past the largest size that has a time."""
    kind = name[2:]  # after the group
    size = min(size, _WIDEST_WINDOWS.get(kind, size))
    power = _LOGARITHMS.get(kind, 0)
    return float((log(size) / log(known)) ** power) if _LEAST_BULK <= known < size else 1.0


def without_precomputation(counts: Counts) -> Counts:
    """The same work for a party that keeps no tables and no stored lines."""
    plain: dict[str, float] = {}
    for name, count in counts.items():
        instead = name
        while instead.endswith(_PRECOMPUTED):
            instead = _SLOWER[instead]
        plain[instead] = plain.get(instead, 0) + count
    return plain
