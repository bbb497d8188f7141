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
_LEVEL = 1.25  # a smaller step is no change of algorithm
FEW_MISSES = 1e-6  # seconds: a time that rose by less has only left the cache,
_BEYOND_CACHE = 10_000  # if its size rose to this
_STEADY_SLOPE = 0.07  # between times or peaks, which then follow a power
_NOISE = 0.1  # of a measured time
_TIME_EXPONENTS = (0, 0.5, 1, 2)


def nearest_sizes(points: Points, size: float, count: int) -> list[float]:
    """Nearest first, on a logarithmic scale."""
    return sorted(points, key=lambda x: abs(log(x / size)))[:count]


def extend_exact(
    points: Points, size: float, claimed: Sequence[Shape] = (), *, peak: bool = False
) -> float:
    """A count or a size. `claimed` are the shapes that the scheme's card gives.

    A `peak` of memory holds buffers that have stopped growing, so its smallest size may mislead.
    """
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
    if len(near) == 3 and (points[near[1]] - points[near[2]]) * (near[1] - near[2]) <= 0:
        if 1 / _LEVEL < points[first] / points[near[1]] < _LEVEL:
            return points[first]
        # A step after a level marks another algorithm too, and says nothing of how that grows.
        shape = next((each for each in claimed if each(first)), _SHAPES[0])
        return points[first] * shape(size) / shape(first)
    fit = _constant_plus_shape(points, near, [*claimed, *_SHAPES])
    slope = _slope(points, near)
    bend = abs(slope - _slope(points, near[:2]))
    if fit is None and peak and bend > _SAME_SLOPE:
        usual = _SHAPES[:2] if bend > _STEADY_SLOPE else []
        fits = (_constant_plus_shape(points, near[:2], each) for each in (claimed, usual))
        fit = next(filter(None, fits), None)
    if fit is None and bend > _SAME_SLOPE:
        fit = _root_plus_line(points, near)
    return max(0.0, fit(size)) if fit else points[first] * float((size / first) ** max(0, slope))


def extend_steps(points: Points, size: float) -> float:
    """What doubles now and then, as a table does, follows the trend of its steps."""
    points = {x: value for x, value in points.items() if value}
    near = nearest_sizes(points, size, 3)
    if len(near) < 2:
        return max(points.values(), default=0)
    if min(points) < size < max(points):
        near = [max(x for x in points if x < size), min(x for x in points if x >= size)]
    return points[near[0]] * float((size / near[0]) ** max(0, _slope(points, near)))


def extend_time(points: Points, size: float) -> float:
    """Times are mostly too noisy to give an exponent, so the nearest usual one is taken."""
    sizes = nearest_sizes(points, size, 3)
    near = sizes[:2]
    rise = abs(points[near[0]] - points[near[-1]])
    if len(near) < 2 or (rise < FEW_MISSES and max(near) >= _BEYOND_CACHE):
        return points[near[0]]
    exponent = _time_exponent(points, sizes)
    return _follow(points, near, lambda x: float(x**exponent), size)


def _time_exponent(times: Points, sizes: list[float]) -> float:
    slope = _slope(times, sizes[:2])
    usual = min(_TIME_EXPONENTS, key=lambda each: abs(each - slope))
    if len(sizes) < 3:
        return usual
    if abs(slope - _slope(times, sizes[1:])) < _STEADY_SLOPE:
        return max(0, slope) if abs(usual - slope) > 2 * _STEADY_SLOPE else usual
    # A line that is only just outgrowing a fixed cost has the slope of a root, but bends more.
    low, middle, high = sorted(sizes)
    early, late = times[middle] - times[low], times[high] - times[middle]
    between = (high**0.75 - middle**0.75) / (middle**0.75 - low**0.75)
    return 1 if usual == 0.5 and late > between * early else usual


def _follow(times: Points, near: list[float], work: Shape, size: float) -> float:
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


def _constant_plus_shape(
    points: Points, near: list[float], shapes: Sequence[Shape]
) -> Shape | None:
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
        third = others[0]
        miss = abs(fit(third) - points[third])
        # A steep shape barely moves between small sizes, and so is near any level there.
        low, high = sorted((first, second))
        is_steep = shape(high) * low > 2 * shape(low) * high
        scale = abs(points[second] - points[third]) if is_steep else points[third]
        return (miss / points[third], fit) if miss <= _TOLERANCE * scale else None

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
