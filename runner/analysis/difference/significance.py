"""Welch's test on the logarithms of two sets of times, and Holm's correction for many tests."""

from collections.abc import Sequence
from math import exp, fsum, log, sqrt
from operator import mul
from typing import NamedTuple

from runner.analysis.difference.student import critical_t, two_sided_p

LEVEL = 0.05
_WIDEST = 50  # as a logarithm; a slope that the rounds leave open could overflow


class Estimate(NamedTuple):
    ratio: float  # of the geometric means, after to before
    low: float
    high: float
    p_value: float


def welch(
    before: Sequence[float],
    after: Sequence[float],
    loops: tuple[Sequence[float], Sequence[float]] | None = None,
) -> Estimate:
    """With `loops`, which must vary within a side, the ratio is the one at equal loop times.

    How strongly the times follow the loop is fitted within the sides, as in an analysis of
    covariance: a pairing follows it fully, and a wait for memory hardly at all.
    """
    shift, deviations = _centre(before, after)
    unexplained = 0.0
    spent = 0.0  # of each side's degrees of freedom
    if loops is not None:
        loop_shift, loop_deviations = _centre(*loops)
        xs, ys = ([*first, *second] for first, second in (loop_deviations, deviations))
        spread = _dot(xs, xs)
        slope = _dot(xs, ys) / spread
        shift -= slope * loop_shift
        rest = [y - slope * x for x, y in zip(xs, ys, strict=True)]
        deviations = [rest[: len(before)], rest[len(before) :]]
        unexplained, spent = loop_shift**2 / spread, 0.5

    freedoms = [len(side) - 1 - spent for side in deviations]
    squares = [_dot(side, side) for side in deviations]
    # The slope's own error counts as far as the sides' loops lie apart.
    parts = [
        square / freedom / len(side) + unexplained * square / sum(freedoms)
        for square, freedom, side in zip(squares, freedoms, deviations, strict=True)
    ]
    error = sqrt(sum(parts))
    if error < 1e-12:
        return Estimate(exp(shift), exp(shift), exp(shift), float(abs(shift) < 1e-12))
    freedom = error**4 / sum(part**2 / each for part, each in zip(parts, freedoms, strict=True))
    reach = min(critical_t(freedom, LEVEL) * error, _WIDEST)
    p_value = two_sided_p(shift / error, freedom)
    return Estimate(exp(shift), exp(shift - reach), exp(shift + reach), p_value)


def _dot(first: list[float], second: list[float]) -> float:
    return fsum(map(mul, first, second))


def _centre(before: Sequence[float], after: Sequence[float]) -> tuple[float, list[list[float]]]:
    """How far the mean logarithm moved, and each side's deviations from its own."""
    sides = [list(map(log, before)), list(map(log, after))]
    means = [fsum(side) / len(side) for side in sides]
    deviations = [[value - mean for value in side] for side, mean in zip(sides, means, strict=True)]
    return means[1] - means[0], deviations


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that, where nothing changed, any at all is under a level only that often."""
    corrected = list(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        corrected[index] = highest
    return corrected
