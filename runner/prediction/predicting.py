"""Time, size and memory at a scale that was not run."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, exp, log, sqrt
from typing import TypeAlias

from runner.errors import PairbenchError
from runner.jobs import Params
from runner.metrics import COUNT
from runner.prediction.cost_model import CostModel
from runner.prediction.growth import FEW_MISSES, nearest_sizes
from runner.prediction.host_prices import host_prices
from runner.prediction.scaling import Scaling, Subject, TrainingSet, find_training_sets
from runner.prediction.training_cases import rows_along
from runner.results import SERVES, Card, PriceList, Results, Row, derive

FEWEST_SIZES = 3  # two to fit, and one to hold out
LEAST_SPAN = 8  # from the smallest to the largest

Quantities: TypeAlias = Collection[tuple[str, str]]  # stored operations and metrics; empty is all


class TooLittleData(PairbenchError):
    def __init__(self, message: str, fix: str = "", *, lacks_primitives: bool = False) -> None:
        super().__init__(message, fix)
        self.lacks_primitives = lacks_primitives


@dataclass(frozen=True)
class Prediction:
    scaling: Scaling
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
    scaling = Scaling.through(card, params)
    rows = rows_along(results, scaling, curve, card.source_hash)
    prices_of = partial(host_prices, results, curve=curve)
    if continuing:  # only its own host, and its own build if that suffices
        rows = [row for row in rows if row.host_id == continuing.host_id]
        own = [row for row in rows if row.card.fingerprint == continuing.card.fingerprint]
        with suppress(TooLittleData):
            return predict_from(own, scaling, prices_of, only)
    return predict_from(rows, scaling, prices_of, only)


def predict_from(
    rows: list[Row],
    scaling: Scaling,
    prices_of: Callable[[int], PriceList | None],
    only: Quantities = (),
) -> Prediction:
    """`rows` are of one scheme and curve, and `prices_of` gives a host's prices on that curve."""
    refusal = TooLittleData(
        f"{scaling.card.name} needs {FEWEST_SIZES} measured values of {scaling.axis}, the "
        f"largest at least {LEAST_SPAN} times the smallest, with the other parameters in the same "
        "proportions",
        "Measure them, or let `pairbench predict` do it, without --no-measure.",
    )
    for training in find_training_sets(rows, scaling):
        if not _is_enough(training, scaling, {row.operation for row in rows}):
            continue
        model = next(iter(next(iter(next(iter(training.values())).values())).values()))
        if (prices := prices_of(model.host_id)) is None and model.curve is not None:
            message = f"no primitives were measured on {model.curve} on {model.host}"
            refusal = TooLittleData(message, refusal.fix, lacks_primitives=True)
            continue
        predicted = list(_rows(training, scaling, prices or PriceList({}), only))
        sizes = sorted({size for by_size in training.values() for size in by_size if size})
        return Prediction(scaling, sizes, [*predicted, *derive(predicted)])
    raise refusal


def _is_enough(training: TrainingSet, scaling: Scaling, seen: set[str]) -> bool:
    """Every subject needs its sizes, and those need whole cases, not just a shared setup."""
    known = {subject.operation for subject in training}
    for by_size in training.values():
        sizes = [size for size in by_size if size]
        if (
            sizes
            and scaling.size not in sizes
            and (len(sizes) < FEWEST_SIZES or max(sizes) < LEAST_SPAN * min(sizes))
        ):
            return False
    # Of several as wide, the first is what the family is for.
    return next((name for name in _widest_operations(scaling, seen) if name in seen), None) in known


def _widest_operations(scaling: Scaling, seen: set[str]) -> list[str]:
    """Those that depend on the most of the case's parameters, of those that the scheme has."""
    width = {
        name: len(depends)
        for name in scaling.card.operations
        if name in seen or name in scaling.card.headline
        if scaling.target.keys() >= set(depends := scaling.card.depends_on(name))
    }
    return [name for name in width if width[name] == max(width.values())]


def _rows(
    training: TrainingSet, scaling: Scaling, prices: PriceList, only: Quantities
) -> Iterator[Row]:
    model = CostModel(training, scaling, prices)
    models = {
        (subject, metric): by_size[size][metric]
        for subject, by_size in training.items()
        for size in sorted(by_size)
        for metric in by_size[size]
        if metric in ("time", "size", "memory") or metric.startswith(COUNT)
    }
    wanted = {
        k: row for k, row in models.items() if not only or (row.operation, row.metric) in only
    }
    metrics = {metric for _, metric in wanted if not metric.startswith(COUNT)}
    errors = {
        key: _held_out_error(model, *key, scaling.size) for key in models if key[1] in metrics
    }
    # One held-out case says little about a noisy time, so all of the scheme's times speak for each.
    usual = _rarely_passed(
        error
        for key, error in errors.items()
        if key[1] == "time" and error is not None and (models[key].value or 0) > FEW_MISSES
    )
    for (subject, metric), row in wanted.items():
        value = model.value(subject, metric, scaling.size)
        value = value if metric == "time" else round(value)
        low, high = (None, None) if metric.startswith(COUNT) else (value, value)
        if (error := errors.get((subject, metric))) is not None:
            spread = exp(max(error, usual) if metric == "time" else error)
            low, high = value / spread, value * spread
        elif metric == "time":
            low, high = row.ci_low, row.ci_high
        if value or not metric.startswith(COUNT):
            params = {
                name: scaling.target[name] if name != SERVES else v
                for name, v in row.params.items()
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
                by_round=None,
            )


def _rarely_passed(errors: Iterable[float]) -> float:
    """One more error of their kind stays within it nine times in ten, given nine of them."""
    ordered = sorted(errors)
    return ordered[min(len(ordered), ceil(0.9 * (len(ordered) + 1))) - 1] if ordered else 0


def _held_out_error(model: CostModel, subject: Subject, metric: str, size: float) -> float | None:
    """In logarithms: the miss at the nearest size if that is left out, grown with the distance."""
    points = model.points(subject, metric)
    if len(points) < FEWEST_SIZES:
        return None
    held, neighbour = nearest_sizes(points, size, 2)
    guess = model.without(held).value(subject, metric, held)
    floor = 0 if metric == "time" else 1  # a figure in bytes may be zero
    miss = abs(log((guess + floor) / (points[held] + floor)))
    return miss * sqrt(max(1, abs(log(size / held) / log(held / neighbour))))
