"""Time, size and memory at a scale that was not run."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from math import exp, inf, log, sqrt
from statistics import quantiles
from typing import TypeAlias

from runner.analysis.cards import Card
from runner.analysis.comparison import SERVES
from runner.analysis.derived import derive
from runner.analysis.growth import Points, Shape, extend_exact, extend_time, follow, nearest_sizes
from runner.analysis.ladders import Ladder, Ray, Subject, find_ladders
from runner.analysis.pricing import PriceList, Unpriced
from runner.analysis.results import Results
from runner.analysis.rows import Row
from runner.analysis.rungs import rows_along
from runner.analysis.speeds import host_prices
from runner.catalog.cards import cost_formula
from runner.errors import PairbenchError
from runner.inputs.formula import evaluate
from runner.inputs.text import BadValue
from runner.jobs import Params

FEWEST_SIZES = 3  # two to fit, and one to hold out
LEAST_SPAN = 8  # from the smallest to the largest
_COUNT = "count_"
_EXPLAINED = 1 / 3  # of a time, for its counts to carry the prediction
_CACHE_BYTES = 16 << 20  # about half of the reads of this much data miss the cache
_PAGE_BYTES = 4096  # of terms that lie closer than this, only the first is waited for

Quantities: TypeAlias = Collection[tuple[str, str]]  # stored operations and metrics; empty is all


class TooLittleData(PairbenchError):
    def __init__(self, message: str, fix: str = "", *, lacks_primitives: bool = False) -> None:
        super().__init__(message, fix)
        self.lacks_primitives = lacks_primitives


@dataclass(frozen=True)
class Prediction:
    ray: Ray
    sizes: list[float]  # those that were measured
    rows: list[Row]  # each has the origin `predicted`, and an interval unless it is a count


def predict(
    results: Results,
    card: Card,
    curve: str | None,
    params: Params,
    only: Quantities = (),
    continuing: Row | None = None,
) -> Prediction:
    """Raises TooLittleData. A card with a source hash is predicted from that source alone."""
    ray = Ray.through(card, params)
    rows = rows_along(results, ray, curve, card.source_hash)
    prices_of = partial(host_prices, results, curve=curve)
    if continuing:  # only its own host, and its own build if that suffices
        rows = [row for row in rows if row.host_id == continuing.host_id]
        own = [row for row in rows if row.card.fingerprint == continuing.card.fingerprint]
        with suppress(TooLittleData):
            return predict_from(own, ray, prices_of, only)
    return predict_from(rows, ray, prices_of, only)


def predict_from(
    rows: list[Row], ray: Ray, prices_of: Callable[[int], PriceList | None], only: Quantities = ()
) -> Prediction:
    """`rows` are of one scheme and curve, and `prices_of` gives a host's prices on that curve."""
    refusal = TooLittleData(
        f"{ray.card.name} needs {FEWEST_SIZES} measured values of {ray.axis}, the largest at least "
        f"{LEAST_SPAN} times the smallest, with the other parameters in the same proportions",
        "Measure them, or let `pairbench predict` do it, without --no-measure.",
    )
    for ladder in find_ladders(rows, ray):
        if not _is_enough(ladder, ray, {row.operation for row in rows}):
            continue
        model = next(iter(next(iter(next(iter(ladder.values())).values())).values()))
        if (prices := prices_of(model.host_id)) is None and model.curve is not None:
            message = f"no primitives were measured on {model.curve} on {model.host}"
            refusal = TooLittleData(message, refusal.fix, lacks_primitives=True)
            continue
        predicted = list(_rows(ladder, ray, prices or PriceList({}), only))
        sizes = sorted({size for rungs in ladder.values() for size in rungs if size})
        return Prediction(ray, sizes, [*predicted, *derive(predicted)])
    raise refusal


def _is_enough(ladder: Ladder, ray: Ray, seen: set[str]) -> bool:
    """Every subject needs its sizes, and the ray needs whole cases, not just a shared setup."""
    known = {subject.operation for subject in ladder}
    for rungs in ladder.values():
        sizes = [size for size in rungs if size]
        if (
            sizes
            and ray.size not in sizes
            and (len(sizes) < FEWEST_SIZES or max(sizes) < LEAST_SPAN * min(sizes))
        ):
            return False
    # Of several as wide, the first is what the family is for.
    return next((name for name in _widest_operations(ray, seen) if name in seen), None) in known


def _widest_operations(ray: Ray, seen: set[str]) -> list[str]:
    """Those that depend on the most of the case's parameters, of those that the scheme has."""
    width = {
        name: len(depends)
        for name in ray.card.operations
        if name in seen or name in ray.card.headline
        if ray.target.keys() >= set(depends := ray.card.depends_on(name))
    }
    return [name for name in width if width[name] == max(width.values())]


class _Model:
    """Predicts from the sizes that it is given."""

    def __init__(self, ladder: Ladder, ray: Ray, prices: PriceList) -> None:
        self._ladder = ladder
        self._ray = ray
        self._prices = prices
        # Every time asks for the same counts and sizes again.
        self.points = cache(self._points)
        self.value = cache(self._value)
        self._parts = cache(self._find_parts)
        self._counted = cache(self._find_counted)
        self._data = cache(self._find_data)
        self._cost = cache(self._evaluate)
        self.without = cache(self._without)

    def _without(self, size: float) -> "_Model":
        rest = {
            subject: {x: rows for x, rows in rungs.items() if x != size}
            for subject, rungs in self._ladder.items()
        }
        return _Model(rest, self._ray, self._prices)

    def _points(self, subject: Subject, metric: str) -> Points:
        """A count that a case lacks is zero there."""
        return {
            size: (rows[metric].value or 0) if metric in rows else 0
            for size, rows in self._ladder[subject].items()
            if metric in rows or metric.startswith(_COUNT)
        }

    def _value(self, subject: Subject, metric: str, size: float) -> float:
        points = self.points(subject, metric)
        if 0 in points or not points:
            return points.get(0, 0)
        if metric == "time":
            return self._time(subject, points, size)
        if size in points:
            return points[size]
        if metric == "size" and (parts := self._parts(subject)):
            return sum(self.value(part, metric, size) for part in parts)
        claimed = self._claimed(subject)
        value = extend_exact(points, size, claimed)
        if metric == "size":
            return value
        return min([value, *(_ceiling(points, size, shape) for shape in claimed)])

    def _find_parts(self, whole: Subject) -> tuple[Subject, Subject] | None:
        """Two objects that always add up to this one. Each may grow in its own way."""
        total = self.points(whole, "size")
        others = {s: self.points(s, "size") for s in self._ladder if s != whole}
        for (a, first), (b, second) in combinations(
            [item for item in others.items() if item[1]], 2
        ):
            if all(
                first.get(x) and second.get(x) and first[x] + second[x] == total[x] for x in total
            ):
                return a, b
        return None

    def _claimed(self, subject: Subject) -> list[Shape]:
        cost = (self._ray.card.snapshot.get("costs") or {}).get(subject.operation)
        return [partial(self._cost, cost)] if cost else []

    def _evaluate(self, cost: str, size: float) -> float:
        try:
            return evaluate(cost_formula(cost), self._ray.at(size))
        except BadValue:
            return 0.0

    def _time(self, subject: Subject, points: Points, size: float) -> float:
        """The priced counts, corrected by how the nearest measurements differ from their price."""
        near = nearest_sizes(points, size, 2)
        with suppress(Unpriced):
            priced = {x: self._priced(subject, x) for x in (*near, size)}
            explained = [x for x in near if priced[x] >= _EXPLAINED * points[x]]
            if near[0] in explained:
                return follow(points, explained, priced.__getitem__, size)
            rest = {x: points[x] - priced[x] for x in near if x not in explained}
            return priced[size] + extend_time(rest, size)
        return extend_time(points, size)

    def _find_counted(self, subject: Subject) -> list[str]:
        metrics = {metric for rows in self._ladder[subject].values() for metric in rows}
        return sorted(metric for metric in metrics if metric.startswith(_COUNT))

    def _find_data(self, size: float) -> float:
        """The largest object in memory, where a point takes twice its encoding."""
        return 2 * max(self.value(each, "size", size) for each in self._ladder)

    def _priced(self, subject: Subject, size: float) -> float:
        counts = {
            metric.removeprefix(_COUNT): count
            for metric in self._counted(subject)
            if (count := self.value(subject, metric, size))
        }
        data = self._data(size)
        gap = data / max(1, sum(count for name, count in counts.items() if name.endswith("_sum")))
        missing = data / (data + _CACHE_BYTES) * min(1, gap / _PAGE_BYTES)
        return self._prices.price(counts, missing_cache=missing).seconds


def _ceiling(points: Points, size: float, claim: Shape) -> float:
    """What has grown slower than its operation's claim will not outgrow it.

    Tables grow in steps, and one step can look like the start of a steep curve.
    """
    first, *others = nearest_sizes(points, size, 2)
    if not others or not others[0] < first < size or not claim(first):
        return inf
    is_slower = points[first] * claim(others[0]) < points[others[0]] * claim(first)
    return points[first] * claim(size) / claim(first) if is_slower else inf


def _rows(ladder: Ladder, ray: Ray, prices: PriceList, only: Quantities) -> Iterator[Row]:
    model = _Model(ladder, ray, prices)
    models = {
        (subject, metric): rungs[size][metric]
        for subject, rungs in ladder.items()
        for size in sorted(rungs)
        for metric in rungs[size]
        if metric in ("time", "size", "memory") or metric.startswith(_COUNT)
    }
    wanted = {
        k: row for k, row in models.items() if not only or (row.operation, row.metric) in only
    }
    metrics = {metric for _, metric in wanted if not metric.startswith(_COUNT)}
    errors = {key: _held_out_error(model, *key, ray.size) for key in models if key[1] in metrics}
    # One held-out case says little about a noisy time, so all of the scheme's times speak for each.
    of_times = [
        error for (_, metric), error in errors.items() if metric == "time" and error is not None
    ]
    usual = quantiles(of_times, n=10, method="inclusive")[-1] if len(of_times) > 1 else 0
    for (subject, metric), row in wanted.items():
        value = model.value(subject, metric, ray.size)
        value = value if metric == "time" else round(value)
        low, high = (None, None) if metric.startswith(_COUNT) else (value, value)
        if (error := errors.get((subject, metric))) is not None:
            spread = exp(max(error, usual) if metric == "time" else error)
            low, high = value / spread, value * spread
        elif metric == "time":
            low, high = row.ci_low, row.ci_high
        if value or not metric.startswith(_COUNT):
            params = {
                name: ray.target[name] if name != SERVES else v for name, v in row.params.items()
            }
            yield replace(
                row,
                params=params,
                value=value,
                ci_low=low,
                ci_high=high,
                samples=0,
                rounds=0,
                flags=[],
                origin="predicted",
            )


def _held_out_error(model: _Model, subject: Subject, metric: str, size: float) -> float | None:
    """In logarithms: the miss at the nearest size if that is left out, grown with the distance."""
    points = model.points(subject, metric)
    if len(points) < FEWEST_SIZES:
        return None
    held, neighbour = nearest_sizes(points, size, 2)
    guess = model.without(held).value(subject, metric, held)
    floor = 0 if metric == "time" else 1  # a figure in bytes may be zero
    miss = abs(log((guess + floor) / (points[held] + floor)))
    return miss * sqrt(max(1, abs(log(size / held) / log(held / neighbour))))
