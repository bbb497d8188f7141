"""A 95% interval for the median that assumes nothing of the distribution."""

from collections.abc import Sequence
from functools import cache
from math import comb

FEWEST_VALUES = 6  # below this, even the extremes miss the median over 5% of the time


@cache
def interval_rank(count: int) -> int:
    """The largest k with P(Binomial(count, 1/2) < k) <= 0.025, in exact arithmetic."""
    rank = outcomes = 0
    while 40 * (outcomes := outcomes + comb(count, rank)) <= 2**count:
        rank += 1
    return rank


def median_interval(values: Sequence[float]) -> tuple[float, float] | None:
    rank = interval_rank(len(values))
    if rank == 0:
        return None
    ordered = sorted(values)
    return ordered[rank - 1], ordered[-rank]
