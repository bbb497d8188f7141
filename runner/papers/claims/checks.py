"""The four kinds of test: what each computes from its rows, and which outcomes agree with it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import ClassVar, Literal, NamedTuple

from runner.inputs.text import Text
from runner.papers.claims.subjects import Subject
from runner.papers.values import EXACT, Stated
from runner.results import Row
from runner.stats import bounds_of, is_different, ratio_of
from runner.units import format_ratio, format_value

Direction = Literal["lower", "higher"]

# How far from a published figure ours may be, unless the test says.
EXACT_FACTOR = 1.01  # papers round their sizes
TIMED_FACTOR = math.sqrt(2)  # halfway to twice or half the figure
EXPONENT_MARGIN = 0.25  # halfway between constant, square root and linear
CONSTANT_TIME_FACTOR = 2.0  # over all of a test's sizes


class Unjudgeable(Exception):
    """Rows from which a test cannot compute its figure. The message says why."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Check(ABC):
    kind: ClassVar[str]
    separator: ClassVar[str] = ", "

    subjects: list[Subject]
    stated: list[Stated]  # what the paper gives
    within: float | None
    explanations: Mapping[Direction, str]
    origin: str

    @abstractmethod
    def measure(self, rows: Sequence[Row]) -> Estimate:
        """`rows` has one for each subject."""

    @abstractmethod
    def shown(self, number: float, rows: Sequence[Row]) -> str: ...

    @property
    @abstractmethod
    def published(self) -> str: ...

    def accepted(self, rows: Sequence[Row]) -> tuple[float, float]:
        """The least and the greatest figure that agree with the paper."""
        return self.stated[0].bounds or self._around(self.stated[0].number, rows)

    def _around(self, number: float, rows: Sequence[Row]) -> tuple[float, float]:
        factor = self.within or self._factor(rows)
        return number / factor, number * factor

    def _factor(self, rows: Sequence[Row]) -> float:
        return EXACT_FACTOR if all(row.exact for row in rows) else TIMED_FACTOR

    @property
    def has_tolerance(self) -> bool:
        return self.kind != "order" and not self.stated[0].bounds

    def criterion(self, rows: Sequence[Row]) -> str:
        """What agreement means here, in words."""
        return (
            self.shown_range(*self.accepted(rows), rows) if self.has_tolerance else self.published
        )

    def shown_range(self, low: float, high: float, rows: Sequence[Row]) -> str:
        return " to ".join(dict.fromkeys(self.shown(end, rows) for end in (low, high)))

    def doubt(self, ours: Estimate, rows: Sequence[Row]) -> str:
        """Why a figure whose interval crosses a bound decides nothing."""
        allowed = self.shown_range(ours.low, ours.high, rows)
        return f"The noise allows {allowed}, and the paper needs {self.criterion(rows)}."

    def label(self, implied: Collection[str]) -> str:
        """What the subjects share beyond the `implied` settings, and then what tells them apart."""
        names = [subject.words for subject in self.subjects]
        shared = [word for word in names[0] if all(word in other for other in names)]
        own = [" ".join(w for w in words if w not in shared) or "default" for words in names]
        apart = self.separator.join(own) if len(names) > 1 else ""
        stated = [word for word in shared if {word, f"curve={word}"}.isdisjoint(implied)]
        return ": ".join(filter(None, (" ".join(stated), apart)))


class Value(Check):
    """That one row has a value, or keeps to a bound."""

    kind = "value"

    def measure(self, rows: Sequence[Row]) -> Estimate:
        if not self.stated[0].is_in(rows[0].unit):
            raise Unjudgeable(f"Our row is in {rows[0].unit}, and the published figure is not.")
        return Estimate(rows[0].value or 0, *bounds_of(rows[0]))

    def shown(self, number: float, rows: Sequence[Row]) -> str:
        return format_value(number, rows[0].unit)

    @property
    def published(self) -> str:
        return str(self.stated[0])


@dataclass(frozen=True, eq=False)
class Ratio(Check):
    """That the first of two rows is so many times the second."""

    kind = "ratio"
    separator = " / "

    counts: list[dict[str, str]]  # if given: for each row, how often it does each operation
    note: str

    def measure(self, rows: Sequence[Row]) -> Estimate:
        _require_one_unit(rows)
        return _quotient(*rows)

    def _factor(self, rows: Sequence[Row]) -> float:
        """A ratio that says "more" or "less" reaches at most halfway to "the same"."""
        ratio, usual = self.stated[0].number, super()._factor(rows)
        if ratio <= 0 or ratio == 1:
            return usual
        return min(usual, math.sqrt(max(ratio, 1 / ratio)))

    def shown(self, number: float, rows: Sequence[Row]) -> str:
        return format_ratio(number)

    @property
    def published(self) -> str:
        return f"{self.stated[0]}x"


class Order(Check):
    """That the first of two rows is less than the second."""

    kind = "order"
    separator = " < "

    def measure(self, rows: Sequence[Row]) -> Estimate:
        _require_one_unit(rows)
        first, second = rows
        gap = (first.value or 0) - (second.value or 0)
        is_clear = (first.exact and second.exact) or is_different(first, second)
        return Estimate(gap, gap, gap) if is_clear else Estimate(gap, -math.inf, math.inf)

    def accepted(self, rows: Sequence[Row]) -> tuple[float, float]:
        return -math.inf, math.nextafter(0, -1)

    def criterion(self, rows: Sequence[Row]) -> str:
        return "the first is less"

    def doubt(self, ours: Estimate, rows: Sequence[Row]) -> str:
        return "The two figures are within noise of each other."

    def shown(self, number: float, rows: Sequence[Row]) -> str:
        sign = " < " if number < 0 else " > " if number else " = "
        return sign.join(format_value(row.value or 0, row.unit) for row in rows)

    @property
    def published(self) -> str:
        return " < ".join(map(str, self.stated)) or "less"


@dataclass(frozen=True, eq=False)
class Growth(Check):
    """That a row follows a power of one parameter."""

    kind = "growth"

    axis: Text

    def measure(self, rows: Sequence[Row]) -> Estimate:
        """The slope of a least-squares line on logarithmic axes."""
        logs = self._log_sizes(rows)
        if len(set(logs)) < len(rows):
            raise Unjudgeable(f"The rows do not have different, positive values of {self.axis}.")
        if not all(row.value for row in rows):
            raise Unjudgeable("A row is zero.")
        offsets = [x - fmean(logs) for x in logs]
        spread = sum(offset**2 for offset in offsets)
        # The offsets add up to zero, so each row can count by its ratio to the first.
        terms = [
            [offset / spread * math.log(y) for y in _quotient(row, rows[0])]
            for offset, row in zip(offsets[1:], rows[1:], strict=True)
        ]
        return Estimate(sum(t[0] for t in terms), sum(map(min, terms)), sum(map(max, terms)))

    def _around(self, number: float, rows: Sequence[Row]) -> tuple[float, float]:
        margin = self.within or self._margin(rows)
        return number - margin, number + margin

    def _margin(self, rows: Sequence[Row]) -> float:
        """Over a wide range a small exponent adds up, so "constant" bounds the whole change."""
        if self.stated[0].number:
            return EXPONENT_MARGIN
        logs = self._log_sizes(rows)
        change = EXACT_FACTOR if all(row.exact for row in rows) else CONSTANT_TIME_FACTOR
        return min(EXPONENT_MARGIN, math.log(change) / (max(logs) - min(logs)))

    def _log_sizes(self, rows: Sequence[Row]) -> list[float]:
        sizes = [row.params.get(self.axis) for row in rows]
        return [math.log(size) for size in sizes if isinstance(size, int | float) and size > 0]

    def shown(self, number: float, rows: Sequence[Row]) -> str:
        return f"{self.axis}^{number:z.2f}"

    @property
    def published(self) -> str:
        stated = self.stated[0]
        exact = stated.qualifier == EXACT
        return f"{self.axis}^{stated.number:g}" if exact else f"{self.axis}^({stated})"


def _quotient(top: Row, bottom: Row) -> Estimate:
    if not bottom.value:
        raise Unjudgeable("The second row is zero.")
    if not top.value:
        return Estimate(0, 0, 0)
    ratio = ratio_of(bottom, top)
    return Estimate(ratio.value, ratio.low, ratio.high)


def _require_one_unit(rows: Sequence[Row]) -> None:
    if len(units := sorted({row.unit for row in rows})) > 1:
        raise Unjudgeable(f"The rows have different units: {' and '.join(units)}.")
