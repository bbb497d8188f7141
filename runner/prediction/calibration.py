"""Corrects the price of counted work by times that were measured at other sizes.

A time is taken to differ from its price in several ways at once, each by a normal error of a
presumed size. The result is the mean of that Gaussian process, given the measurements. So a
precise time outweighs the price, and the noise of one round is not taken for a trend.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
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
    works = [*(each.work for each in seen), wanted]
    scale = seen[0].time / works[0].price
    times = [scale * work.price for work in works]
    fixed = (_UNCOUNTED * min(each.time for each in seen)) ** 2
    matrix = [[0.0] * len(works) for _ in works]
    for (i, one), (j, other) in combinations_with_replacement(enumerate(works), 2):
        matrix[i][j] = matrix[j][i] = fixed + scale**2 * _covariance(one, other)
    for index, (_, time, rounds) in enumerate(seen):
        column = matrix[index]
        doubt = column[index] + time**2 * (_OF_A_CASE**2 + _OF_A_ROUND**2 / max(1, rounds))
        surprise = (time - times[index]) / doubt
        times = [each + shared * surprise for each, shared in zip(times, column, strict=True)]
        matrix = [
            [each - own * shared / doubt for each, shared in zip(line, column, strict=True)]
            for line, own in zip(matrix, column, strict=True)
        ]
    # Times far below their prices can tip a straight line under zero, which a ratio cannot be.
    least = min(each.time / each.work.price for each in seen) * wanted.price / 2
    return max(times[-1], least)


def _covariance(one: Work, other: Work) -> float:
    nearness = min(one.size / other.size, other.size / one.size) ** (1 / log(10))
    alike = one.price * other.price * (_OF_ALL**2 + _OF_A_SIZE**2 * nearness)
    shared = sum(seconds * other.parts.get(name, 0) for name, seconds in one.parts.items())
    return float(alike + _OF_EACH**2 * shared)
