"""Student's t distribution. SciPy has it, but takes longer to load than a comparison to run."""

from itertools import count
from math import exp, lgamma, log, log1p, pi
from statistics import NormalDist

_PRECISION = 1e-12


def two_sided_p(t: float, freedom: float) -> float:
    """P(|T| > |t|)."""
    return _incomplete_beta(freedom / (freedom + t * t), freedom / 2, 0.5)


def critical_t(freedom: float, level: float) -> float:
    """The t at which `two_sided_p` is `level`."""
    peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2) - log(freedom * pi) / 2)
    # This start lies just below the answer, and the tail is convex, so Newton never overshoots.
    z = NormalDist().inv_cdf(1 - level / 2)
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96 + third / freedom
    t, step = z + ((z**3 + z) / 4 + second / freedom) / freedom, 1.0  # the series in 1 / freedom
    while step > 1e-3:  # the error that remains is about its square
        density = peak * (1 + t * t / freedom) ** (-(freedom + 1) / 2)
        step = (two_sided_p(t, freedom) - level) / (2 * density)
        t += step
    return t


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """The regularized I_x(a, b), from its continued fraction by Lentz's method."""
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):  # beyond this the fraction converges slowly
        return 1 - _incomplete_beta(1 - x, b, a)
    value = exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / a
    upper, lower = float("inf"), 1.0
    for index in count(1):
        m = index // 2
        term = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term *= x / ((a + index - 1) * (a + index))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        value *= upper * lower
        if abs(upper * lower - 1) < _PRECISION:
            break
    return value
