"""Takes the host's changes of speed out of timings."""

from collections.abc import Sequence
from statistics import median
from typing import TypeAlias

from runner.stats import at_speed

# One round of one side: what each operation took, in a unit that follows the host's speed.
Costs: TypeAlias = dict[str, float]


def steady_cost(wall: Sequence[float], cpu: Sequence[float], loops: Sequence[float]) -> float:
    """The wall clock includes other processes' turns, and the CPU clock its own slow reading."""
    samples = zip(wall, cpu, loops, strict=True)
    return median(at_speed(min(clocks), loop, 1) for *clocks, loop in samples)
