"""Corrects the price of counted work by times that were measured at other sizes.

A time is taken to differ from its price in several ways at once, each by a normal error of a
presumed size. The result is the mean of that Gaussian process, given the measurements. So a
precise time outweighs the price, and the noise of one round is not taken for a trend.
"""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

# Standard deviations, as shares.
_OF_ALL = 0.2  # all prices are off alike
_OF_EACH = 0.25  # and each primitive's by itself
_OF_A_SIZE = 0.1  # and those of sizes that lie near each other, as caches come and go
_UNCOUNTED = 0.4  # a fixed cost, of the shortest time
_OF_A_CASE = 0.02  # noise that no number of rounds takes out
_OF_A_ROUND = 0.08


class Work(NamedTuple):
    size: float
    parts: Mapping[str, float]  # seconds for each primitive
    price: float  # their sum


class Observed(NamedTuple):
    work: Work
    time: float
    rounds: int


def calibrate(seen: Sequence[Observed], wanted: Work) -> float:
    """The first of `seen` is the nearest. Its time over its price is what is expected of all."""
    import numpy as np

    works = [*(each.work for each in seen), wanted]
    scale = seen[0].time / works[0].price
    fixed = (_UNCOUNTED * min(each.time for each in seen)) ** 2
    *among, beside = ([fixed + scale**2 * _covariance(a, b.work) for b in seen] for a in works)
    noise = [time**2 * (_OF_A_CASE**2 + _OF_A_ROUND**2 / max(1, n)) for _, time, n in seen]
    surprises = [each.time - scale * each.work.price for each in seen]
    mean = scale * wanted.price + beside @ np.linalg.solve(among + np.diag(noise), surprises)
    # Times far below their prices can tip a straight line under zero, which a ratio cannot be.
    least = min(each.time / each.work.price for each in seen) * wanted.price / 2
    return max(float(mean), least)


def _covariance(one: Work, other: Work) -> float:
    nearness = min(one.size / other.size, other.size / one.size) ** (1 / log(10))
    alike = one.price * other.price * (_OF_ALL**2 + _OF_A_SIZE**2 * nearness)
    shared = sum(seconds * other.parts.get(name, 0) for name, seconds in one.parts.items())
    return float(alike + _OF_EACH**2 * shared)
