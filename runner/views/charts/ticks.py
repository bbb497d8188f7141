"""Where an axis has its ticks: at values that are round in the unit in which they are printed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from runner.units import format_value

MOST_TICKS = 8


class Scale(NamedTuple):
    log: bool
    low: float
    high: float
    ticks: list[float]
    labels: list[str]


def spanning_scale(ends: Sequence[float], unit: str, log: bool, most: int = MOST_TICKS) -> Scale:
    low, high = min(ends), max(ends)
    if log := log and low > 0:  # a logarithmic axis would hide a zero
        margin = max((high / low) ** 0.05, 1.5)
        low, high = low / margin, high * margin
        ticks = _log_ticks(low, high, unit, most)
    else:
        high = max(high, 0) * 1.08 or 1
        low = min(low * 1.08, -0.02 * high)
        steps = [2.0**power for power in range(80)] if unit == "B" else _round(unit, (1, 2, 5))
        step = next((tick for tick in steps if tick * most > high), high)
        if all(end == int(end) for end in ends):
            step = max(step, 1)
        ticks = [step * index for index in range(most) if step * index <= high]
    return Scale(log, low, high, ticks, [format_value(tick, unit, trim=True) for tick in ticks])


def spaced_positions(positions: Sequence[float], log: bool, most: int = MOST_TICKS) -> list[float]:
    """Of ascending measured values, those that can be labelled without colliding."""
    place = math.log if log else float
    room = (place(positions[-1]) - place(positions[0])) / most
    ticks = [positions[-1]]
    for position in reversed(positions[:-1]):
        if place(ticks[-1]) - place(position) >= room:
            ticks.append(position)
    return ticks[::-1]


def _log_ticks(low: float, high: float, unit: str, most: int) -> list[float]:
    decades = [tick for tick in _round(unit, (1,)) if low <= tick <= high]
    if len(decades) >= 3:
        return decades[:: math.ceil(len(decades) / most)]
    ticks = [tick for tick in _round(unit, (1, 2, 3, 5)) if low <= tick <= high]
    if len(ticks) > most:
        ticks = [tick for tick in _round(unit, (1, 3)) if low <= tick <= high]
    return ticks


def _round(unit: str, leading_digits: tuple[int, ...]) -> list[float]:
    if unit == "B":
        sizes = [1024.0**power * ten for power in range(8) for ten in (1, 10, 100)]
    elif unit == "s":
        sizes = [10.0**power for power in range(-12, 2)] + [60, 600]
        sizes += [3600 * 10.0**power for power in range(12)]
    else:
        sizes = [10.0**power for power in range(-12, 40)]
    return sorted(size * digit for size in sizes for digit in leading_digits)
