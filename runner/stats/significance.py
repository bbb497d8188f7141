"""Welch's test on the logarithms of two sets of times, and Holm's correction for many tests."""

import numpy as np

from runner.stats.host_speed import STEEPEST
from runner.stats.student import Floats, critical_t, two_sided_p

LEVEL = 0.05
_WIDEST = 50  # as a logarithm; a slope that the rounds leave open could overflow
_NOTHING = 1e-12


def welch(before: Floats, after: Floats, loops: tuple[Floats, Floats] | None = None) -> Floats:
    """Each line of the arrays is one test. Returns the ratios, their lows and highs, and p.

    A ratio is that of the geometric means, after to before. With `loops`, which must vary within
    a side, it is the one at equal loop times. How strongly the times follow the loop is fitted
    within the sides, as in an analysis of covariance: a pairing follows it fully, and a wait for
    memory hardly at all. A slope outside of that range is one odd round's doing.
    """
    shift, deviations = _centre(before, after)
    unexplained = np.zeros_like(shift)
    spent = 0.0  # of each side's degrees of freedom
    if loops is not None:
        loop_shift, xs = _centre(*loops)
        spread = sum(_dot(x, x) for x in xs)
        slope = np.clip(sum(map(_dot, xs, deviations)) / spread, 0, STEEPEST)
        shift = shift - slope * loop_shift
        deviations = [y - np.expand_dims(slope, 1) * x for x, y in zip(xs, deviations, strict=True)]
        unexplained, spent = loop_shift**2 / spread, 0.5

    sizes = np.array([[side.shape[1]] for side in deviations])
    freedoms = sizes - 1 - spent
    squares = np.array([_dot(side, side) for side in deviations])
    # The slope's own error counts as far as the sides' loops lie apart.
    parts = squares / freedoms / sizes + unexplained * squares / freedoms.sum()
    is_certain = parts.sum(axis=0) < _NOTHING**2
    parts[:, is_certain] = 1  # which only keeps them from dividing by zero
    error = np.sqrt(parts.sum(axis=0))
    freedom = error**4 / (parts**2 / freedoms).sum(axis=0)
    reach = np.where(is_certain, 0, np.minimum(critical_t(freedom, LEVEL) * error, _WIDEST))
    p_value = np.where(is_certain, abs(shift) < _NOTHING, two_sided_p(shift / error, freedom))
    return np.array([np.exp(shift), np.exp(shift - reach), np.exp(shift + reach), p_value])


def _dot(first: Floats, second: Floats) -> Floats:
    products: Floats = (first * second).sum(axis=1)
    return products


def _centre(before: Floats, after: Floats) -> tuple[Floats, list[Floats]]:
    """How far the mean logarithm moved, and each side's deviations from its own."""
    sides = [np.log(before), np.log(after)]
    means = [side.mean(axis=1, keepdims=True) for side in sides]
    deviations = [side - mean for side, mean in zip(sides, means, strict=True)]
    return (means[1] - means[0])[:, 0], deviations


def holm(p_values: Floats) -> Floats:
    """Corrected so that, where nothing changed, any at all is under a level only that often."""
    order = np.argsort(p_values, kind="stable")
    scaled = np.minimum(1, p_values[order] * np.arange(len(order), 0, -1))
    corrected = np.empty_like(p_values)
    corrected[order] = np.maximum.accumulate(scaled)
    return corrected
