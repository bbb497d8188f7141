"""How steeply a time follows the reference loop, as a power of the loop's factor.

It differs by processor and by the kind of work: a pairing may slow down almost as the loop does,
and vector code by half as much. Rounds that met different speeds show it.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

PRESUMED = 0.85  # where nothing shows it
_WEIGHT = 0.3  # of a presumed power: as much as three rounds of which one met half the speed
STEEPEST = 1.2  # an operation may slow down by this power of the loop's factor


class Trend(NamedTuple):
    """The sums of a least-squares line through logarithms."""

    spread: float = 0.0
    rise: float = 0.0

    @classmethod
    def of(cls, times: Sequence[float], loops: Sequence[float]) -> "Trend":
        """Of one measurement. All must be positive."""
        if len(times) < 2:
            return cls()
        xs = list(map(log, loops))
        mean, spread, rise = sum(xs) / len(xs), 0.0, 0.0
        for x, time in zip(xs, times, strict=True):
            spread += (x - mean) ** 2
            rise += (x - mean) * log(time)
        return cls(spread, rise)

    def joined(self, other: "Trend") -> "Trend":
        return Trend(self.spread + other.spread, self.rise + other.rise)

    def power(self, presumed: float = PRESUMED) -> float:
        """The less the speed varied, the nearer it stays to `presumed`."""
        fitted = (self.rise + _WEIGHT * presumed) / (self.spread + _WEIGHT)
        return min(max(fitted, 0.0), STEEPEST)
