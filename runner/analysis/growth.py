"""How a figure grows with one parameter, from its values at a few sizes."""

from collections.abc import Callable, Mapping, Sequence
from math import log, sqrt
from statistics import geometric_mean, linear_regression
from typing import TypeAlias

Shape: TypeAlias = Callable[[float], float]
Points: TypeAlias = Mapping[float, float]

_SHAPES: list[Shape] = [
    lambda x: x,
    sqrt,
    lambda x: log(x + 1),
    lambda x: x * log(x + 1),
    lambda x: x * x,
]
_TOLERANCE = 0.1  # at the smallest point, where rounding and fixed parts weigh most
_SAME_SLOPE = 0.002  # between all points, which then follow a power
_NOISE = 0.1  # of a measured time
_TIME_EXPONENTS = (0, 0.5, 1, 2)


def nearest_sizes(points: Points, size: float, count: int) -> list[float]:
    """Nearest first, on a logarithmic scale."""
    return sorted(points, key=lambda x: abs(log(x / size)))[:count]


def extend_exact(points: Points, size: float, claimed: Sequence[Shape] = ()) -> float:
    """A count or a size. `claimed` are the shapes that the scheme's card gives."""
    near = nearest_sizes(points, size, 3)
    # Work that appears or vanishes marks a change of algorithm, and the nearest one is in force.
    near = near[: next((i for i, x in enumerate(near) if not points[x]), len(near))]
    if not near:
        return 0.0
    first = near[0]
    if len(near) == 1 or first == size:
        return points[first] * size / first
    if points[first] == points[near[1]]:
        return points[first]
    if len(near) == 3 and points[near[1]] == points[near[2]]:
        # A step after a level marks another algorithm too, and says nothing of how that grows.
        shape = next((each for each in claimed if each(first)), _SHAPES[0])
        return points[first] * shape(size) / shape(first)
    fit = _constant_plus_shape(points, near, [*claimed, *_SHAPES])
    slope = _slope(points, near)
    if fit is None and abs(slope - _slope(points, near[:2])) > _SAME_SLOPE:
        fit = _root_plus_line(points, near)
    return max(0.0, fit(size)) if fit else points[first] * float((size / first) ** max(0, slope))


def extend_time(points: Points, size: float) -> float:
    """Times are too noisy to give an exponent, so the nearest usual one is taken."""
    near = nearest_sizes(points, size, 2)
    slope = _slope(points, near) if len(near) > 1 else 0
    exponent = min(_TIME_EXPONENTS, key=lambda usual: abs(usual - slope))
    return follow(points, near, lambda x: float(x**exponent), size)


def follow(times: Points, near: list[float], work: Shape, size: float) -> float:
    """The time at `size`, from one or two sizes, of what grows as `work` does.

    Where the work has grown between them, what the added work took gives the rate, and fixed costs
    drop out. Where it has barely grown that rate is noise, and the whole work's rate serves.
    """
    first, second = near[0], near[-1]
    whole = geometric_mean(times[x] / work(x) for x in near)
    added = work(first) - work(second)
    trust = added**2 / (added**2 + (_NOISE * max(work(first), work(second))) ** 2)
    rate = (times[first] - times[second]) / added if added else 0
    if work(size) < work(first) or not 0 < rate < whole:
        return whole * work(size)
    by_rate = times[first] + rate * (work(size) - work(first))
    return trust * by_rate + (1 - trust) * whole * work(size)


def _slope(points: Points, sizes: list[float]) -> float:
    return linear_regression([log(x) for x in sizes], [log(points[x]) for x in sizes]).slope


def _constant_plus_shape(points: Points, near: list[float], shapes: list[Shape]) -> Shape | None:
    """Through the two nearest points, with the shape that best meets the third."""
    first, second, *others = near

    def through(shape: Shape) -> tuple[float, Shape] | None:
        at_first, at_second = shape(first), shape(second)
        if at_first == at_second:
            return None
        factor = (points[first] - points[second]) / (at_first - at_second)
        constant = points[first] - factor * at_first
        share = constant / min(points[first], points[second])
        if factor < 0 or share < -_TOLERANCE:
            return None

        def fit(x: float) -> float:
            return constant + factor * shape(x)

        if not others:
            return abs(share), fit
        miss = abs(fit(others[0]) / points[others[0]] - 1)
        return (miss, fit) if miss <= _TOLERANCE else None

    return min(filter(None, map(through, shapes)), key=lambda fit: fit[0], default=(0, None))[1]


def _root_plus_line(points: Points, near: list[float]) -> Shape | None:
    """a + b·√x + c·x through three points: a parabola in √x, by Newton's differences."""
    if len(near) < 3:
        return None
    (u, p), (v, q), (w, r) = ((sqrt(x), points[x]) for x in sorted(near))
    c = ((r - q) / (w - v) - (q - p) / (v - u)) / (w - u)
    b = (q - p) / (v - u) - c * (u + v)
    a = p - b * u - c * u * u
    if c < 0 or b < 0 or a < -p:
        return None
    return lambda x: a + b * sqrt(x) + c * x
