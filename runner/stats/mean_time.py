"""The time metric of Prantl et al. (2022): a mean, and the error that the clock gives it."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

MEAN, ERROR = "mean_time", "mean_time_error"


class MeanTime(NamedTuple):
    mean: float
    error: float  # of the clock alone: it says nothing of how the samples spread


def mean_time(rounds: Iterable[tuple[int, Sequence[float]]], accuracy: float) -> MeanTime:
    """Each round is its batch size and its seconds a call. One timing is good to `accuracy`."""
    timings = [(batch, batch * seconds) for batch, samples in rounds for seconds in samples]
    calls = sum(batch for batch, _ in timings)
    total = sum(seconds for _, seconds in timings)
    return MeanTime(total / calls, sqrt(len(timings)) * accuracy / calls)
