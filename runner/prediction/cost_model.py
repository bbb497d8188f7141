"""One scheme's counts, sizes, memory and times at any size, from the sizes that it is given."""

from contextlib import suppress
from functools import cache, partial
from itertools import combinations
from math import inf

from runner.catalog.cards import cost_formula
from runner.inputs.formula import evaluate
from runner.inputs.text import BadValue
from runner.metrics import COUNT
from runner.prediction.calibration import Observed, Work, calibrate
from runner.prediction.growth import (
    Points,
    Shape,
    extend_exact,
    extend_steps,
    extend_time,
    nearest_sizes,
)
from runner.prediction.scaling import Scaling, Subject, TrainingSet
from runner.results import PriceList, Unpriced

_ENTRIES, _LIMIT, _BYTES = "_table_entries", "_table_limit", "_table_bytes"
_EXPLAINED = 1 / 3  # of a time, for its counts to carry the prediction
_CACHE_BYTES = 16 << 20  # about half of the reads of this much data miss the cache
_POINT_BYTES = 64
_PAGE_BYTES = 4096  # of terms that lie closer than this, only the first is waited for


class CostModel:
    def __init__(self, training: TrainingSet, scaling: Scaling, prices: PriceList) -> None:
        self._training = training
        self._scaling = scaling
        self._prices = prices
        # Every time asks for the same counts and sizes again.
        self.points = cache(self._points)
        self.value = cache(self._value)
        self._parts = cache(self._find_parts)
        self._counted = cache(self._find_counted)
        self._data = cache(self._find_data)
        self._cost = cache(self._evaluate)
        self.without = cache(self._without)

    def _without(self, size: float) -> "CostModel":
        rest = {
            subject: {x: rows for x, rows in by_size.items() if x != size}
            for subject, by_size in self._training.items()
        }
        return CostModel(rest, self._scaling, self._prices)

    def _points(self, subject: Subject, metric: str) -> Points:
        """A count that a case lacks is zero there."""
        return {
            size: (rows[metric].value or 0) if metric in rows else 0
            for size, rows in self._training[subject].items()
            if metric in rows or metric.startswith(COUNT)
        }

    def _value(self, subject: Subject, metric: str, size: float) -> float:
        points = self.points(subject, metric)
        if 0 in points or not points:
            return points.get(0, 0)
        if metric == "time":
            return self._time(subject, points, size)
        if size in points:
            return points[size]
        if metric == "size":
            if parts := self._parts(subject):
                return sum(self.value(part, metric, size) for part in parts)
            return extend_exact(points, size, self._claimed(subject))
        if metric == "memory":
            return self._memory(subject, points, size)
        return self._count(subject, metric, points, size)

    def _count(self, subject: Subject, metric: str, points: Points, size: float) -> float:
        """The toolbox's tables widen with their work only up to a limit."""
        if metric.endswith(_BYTES):
            entries, largest = (
                metric.removesuffix(_BYTES) + _ENTRIES,
                max(points, key=points.__getitem__),
            )
            each = points[largest] / (self.value(subject, entries, largest) or inf)
            return each * self.value(subject, entries, size)
        if metric.endswith(_ENTRIES):
            limit = metric.removesuffix(_ENTRIES) + _LIMIT
            tables = self.points(subject, limit)  # it is in proportion to their number
            filled = {x: entries / (tables[x] or inf) for x, entries in points.items()}
            return min(1, extend_steps(filled, size)) * self.value(subject, limit, size)
        return self._extended(subject, points, size)

    def _memory(self, subject: Subject, points: Points, size: float) -> float:
        """Growing tables follow their own law. If they exceed a peak, they took turns."""
        growing = [
            metric
            for metric in self._counted(subject)
            if metric.endswith(_BYTES) and len(set(self.points(subject, metric).values())) > 1
        ]

        def tables(at: float) -> list[float]:
            return [0, *(self.value(subject, metric, at) for metric in growing)]

        for held in sum, max:
            rest = {x: peak - held(tables(x)) for x, peak in points.items()}
            if min(rest.values()) > 0:
                return self._extended(subject, rest, size, peak=True) + held(tables(size))
        return self._extended(subject, points, size, peak=True)

    def _extended(
        self, subject: Subject, points: Points, size: float, *, peak: bool = False
    ) -> float:
        claimed = self._claimed(subject)
        value = extend_exact(points, size, claimed, peak=peak)
        return min([value, *(_ceiling(points, size, shape) for shape in claimed)])

    def _find_parts(self, whole: Subject) -> tuple[Subject, Subject] | None:
        """Two objects that always add up to this one. Each may grow in its own way."""
        total = self.points(whole, "size")
        others = {s: self.points(s, "size") for s in self._training if s != whole}
        for (a, first), (b, second) in combinations(
            [item for item in others.items() if item[1]], 2
        ):
            if all(
                first.get(x) and second.get(x) and first[x] + second[x] == total[x] for x in total
            ):
                return a, b
        return None

    def _claimed(self, subject: Subject) -> list[Shape]:
        cost = self._scaling.card.costs.get(subject.operation)
        return [partial(self._cost, cost)] if cost else []

    def _evaluate(self, cost: str, size: float) -> float:
        try:
            return evaluate(cost_formula(cost), self._scaling.at(size))
        except BadValue:
            return 0.0

    def _time(self, subject: Subject, points: Points, size: float) -> float:
        """The priced counts, corrected by how the nearest measurements differ from their price."""
        near = nearest_sizes(points, size, 3)
        with suppress(Unpriced):
            works = {x: self._work(subject, x) for x in (*near, size)}
            explained = [x for x in near if works[x].price >= _EXPLAINED * points[x]]
            if near[0] in explained:
                rows = self._training[subject]
                seen = [Observed(works[x], points[x], rows[x]["time"].rounds) for x in explained]
                return calibrate(seen, works[size])
            rest = {x: points[x] - works[x].price for x in near if x not in explained}
            return works[size].price + extend_time(rest, size)
        return extend_time(points, size)

    def _find_counted(self, subject: Subject) -> list[str]:
        metrics = {metric for rows in self._training[subject].values() for metric in rows}
        return sorted(metric for metric in metrics if metric.startswith(COUNT))

    def _find_data(self, size: float) -> float:
        """The largest object in memory, where a point takes twice its encoding."""
        return 2 * max(self.value(each, "size", size) for each in self._training)

    def _work(self, subject: Subject, size: float) -> Work:
        counts = {
            metric.removeprefix(COUNT): count
            for metric in self._counted(subject)
            if (count := self.value(subject, metric, size))
        }
        parts = self._prices.parts(counts)
        if summed := sum(count for name, count in counts.items() if name.endswith("_sum")):
            # One sum runs over one list of the key, with a point for each user at most.
            data = min(self._data(size), size * _POINT_BYTES)
            missing = data / (data + _CACHE_BYTES) * min(1, data / summed / _PAGE_BYTES)
            parts["cache misses"] = summed * missing * self._prices.cache_miss
        return Work(size, parts, sum(parts.values()))


def _ceiling(points: Points, size: float, claim: Shape) -> float:
    """What has grown slower than its operation's claim will not outgrow it.

    Tables grow in steps, and one step can look like the start of a steep curve.
    """
    first, *others = nearest_sizes(points, size, 2)
    if not others or not others[0] < first < size or not claim(first):
        return inf
    is_slower = points[first] * claim(others[0]) < points[others[0]] * claim(first)
    return points[first] * claim(size) / claim(first) if is_slower else inf
