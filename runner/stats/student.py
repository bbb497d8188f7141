"""Student's t distribution. SciPy has it, but takes longer to load than a comparison to run."""

from itertools import count
from math import lgamma, pi
from statistics import NormalDist
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

_PRECISION = 1e-12
_lgamma = np.vectorize(lgamma, otypes=[float])


def two_sided_p(t: Floats, freedom: Floats) -> Floats:
    """P(|T| > |t|)."""
    x, a, b = freedom / (freedom + t * t), freedom / 2, np.full_like(freedom, 0.5)
    mirrored = x > (a + 1) / (a + b + 2)  # beyond this the fraction converges slowly
    value = _incomplete_beta(*np.where(mirrored, (1 - x, b, a), (x, a, b)))
    return np.where(mirrored, 1 - value, value)


def critical_t(freedom: Floats, level: float) -> Floats:
    """The t at which `two_sided_p` is `level`."""
    peak = np.exp(_lgamma((freedom + 1) / 2) - _lgamma(freedom / 2) - np.log(freedom * pi) / 2)
    # This start lies just below the answer, and the tail is convex, so Newton never overshoots.
    z = NormalDist().inv_cdf(1 - level / 2)
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96 + third / freedom
    t: Floats = z + ((z**3 + z) / 4 + second / freedom) / freedom  # the series in 1 / freedom
    while True:
        density = peak * (1 + t * t / freedom) ** (-(freedom + 1) / 2)
        step = (two_sided_p(t, freedom) - level) / (2 * density)
        t += step
        if not (step > 1e-3).any():  # the error that remains is about its square
            return t


def _incomplete_beta(x: Floats, a: Floats, b: Floats) -> Floats:
    """The regularized I_x(a, b), from its continued fraction by Lentz's method."""
    value: Floats = x**a * np.exp(b * np.log1p(-x) + _lgamma(a + b) - _lgamma(a) - _lgamma(b)) / a
    upper, lower = np.full_like(x, np.inf), np.ones_like(x)
    for index in count(1):
        m = index // 2
        term = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term *= x / ((a + index - 1) * (a + index))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        value *= upper * lower
        if not (abs(upper * lower - 1) >= _PRECISION).any():
            break
    return value
