"""What a paper states of a quantity: a value, or only a bound, a range, an estimate or a rank."""

import math
import re
from dataclasses import dataclass

from runner.inputs.quantities import parse_measure
from runner.inputs.text import BadValue, fold
from runner.units import format_value

EXACT = "exact"

# Each qualifier, with the ways to write it before a value. The first is how it is shown.
_PREFIXES = {
    "at_most": ("<=", "\u2264", "at most", "up to"),
    "at_least": (">=", "\u2265", "at least"),
    "below": ("<", "under", "below", "less than"),
    "above": (">", "over", "above", "more than"),
    "about": ("about", "~", "\u2248", "approx.", "roughly"),
    "rank": ("rank",),
}
_METRIC_SUFFIXES = {"max": "at_most", "min": "at_least"} | {
    name: name for name in ("below", "above", "about", "rank")
}
_RANGE = re.compile(r"(.*[^e\s])\s*(?: to |\.\.|-|\u2013)\s*(\d.*)", re.IGNORECASE)
UNITS = {"time": "s", "cpu_time": "s", "size": "B", "memory": "B"}


@dataclass(frozen=True)
class Stated:
    metric: str
    unit: str
    qualifier: str  # exact, range, or a key of _PREFIXES
    number: float
    high: float | None = None  # the upper end of a range

    def __str__(self) -> str:
        number = format_value(self.number, self.unit)
        if self.high is not None:
            return f"{number} to {format_value(self.high, self.unit)}"
        return number if self.qualifier == EXACT else f"{_PREFIXES[self.qualifier][0]} {number}"

    @property
    def bounds(self) -> tuple[float, float] | None:
        """The least and the greatest figure that a bound or a range allows. None for a value."""
        number = self.number
        return {
            "range": (number, self.high or number),
            "at_most": (-math.inf, number),
            "below": (-math.inf, math.nextafter(number, -math.inf)),
            "at_least": (number, math.inf),
            "above": (math.nextafter(number, math.inf), math.inf),
        }.get(self.qualifier)

    def is_in(self, unit: str) -> bool:
        return self.unit.lower() == unit.lower() or {self.unit, unit} <= {"", "1", "count"}


def parse_stated(value: str, unit: str, metric: str) -> Stated:
    """The qualifier may stand before the value, as in `<7 ms`, or end the metric: `time_below`."""
    metric = fold(metric).replace(" ", "_")
    qualifiers = set()
    if (parts := metric.rpartition("_"))[0] and parts[2] in _METRIC_SUFFIXES:
        metric = parts[0]
        qualifiers.add(_METRIC_SUFFIXES[parts[2]])
    for name, prefixes in _PREFIXES.items():
        if prefix := next(filter(value.lower().startswith, prefixes), None):
            value = value[len(prefix) :].strip()
            qualifiers.add(name)
            break
    if fold(unit) == "rank":
        qualifiers.add("rank")
    if ends := _RANGE.fullmatch(value):
        qualifiers.add("range")
    if len(qualifiers) > 1:
        raise BadValue(f"is both {' and '.join(sorted(qualifiers))}", "Keep one of them.")
    qualifier = qualifiers.pop() if qualifiers else EXACT
    if qualifier == "rank":
        return Stated(_metric(metric, ""), "", qualifier, parse_measure(value)[0])
    number, high, unit = _range(ends[1], ends[2], unit) if ends else _single(value, unit)
    metric = _metric(metric, unit)
    if unit != UNITS.get(metric, unit):
        example = "s, ms or min" if UNITS[metric] == "s" else "B, KB or KiB"
        raise BadValue(f"has no unit of {metric}", f"Give it one, such as {example}.")
    return Stated(metric, unit, qualifier, number, high)


def _single(value: str, unit: str) -> tuple[float, None, str]:
    number, unit = parse_measure(value, unit)
    return number, None, unit


def _range(first: str, second: str, unit: str) -> tuple[float, float, str]:
    high, high_unit = parse_measure(second, unit)
    if first[-1].isdigit():  # `5 to 7 ms` gives the unit once
        first += re.split(r"[\d.]", second)[-1].strip().removesuffix("k")
    low, low_unit = parse_measure(first, unit)
    if low_unit != high_unit or low > high:
        raise BadValue("is not a range", "Write the lower end first, such as 5 to 7 ms.")
    return low, high, low_unit


def _metric(named: str, unit: str) -> str:
    metric = named or next((name for name in UNITS if UNITS[name] == unit), "")
    if not metric:
        fix = "Give it a unit of time or size, such as ms or KB, or name its metric in that column."
        raise BadValue("is neither a time nor a size", fix)
    return metric
