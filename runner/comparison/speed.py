"""Tells a change of the code from a change of the host's speed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from runner.comparison.sides import Timing
from runner.stats import FEWEST_VALUES, STEEPEST, Floats, holm, welch

STEADY = 1.05  # the reference loop may move this far


class TimedPair(NamedTuple):
    before: Timing
    after: Timing

    @property
    def loop_ratio(self) -> float:
        before, after = self.before.loops, self.after.loops
        return median(after) / median(before) if before and after else 1.0

    @property
    def watched(self) -> bool:
        return self.before.watched and self.after.watched


class Estimate(NamedTuple):
    ratio: float
    low: float
    high: float
    p_value: float
    adjusted: bool = False  # to equal speed, since the loop varied within a run


def has_moved(loop_ratio: float) -> bool:
    return not 1 / STEADY <= loop_ratio <= STEADY


def plain_estimates(pairs: Sequence[TimedPair]) -> dict[int, Estimate]:
    """By position, for those with enough rounds: as measured."""
    return {
        index: Estimate(*figures)
        for stack in _stacks(pairs)
        for index, figures in zip(stack.positions, welch(*stack.times).T.tolist(), strict=True)
    }


def steady_estimates(pairs: Sequence[TimedPair]) -> dict[int, Estimate]:
    """By position, where the rounds allow a test: at equal speed, and with p corrected."""
    found = np.full((5, len(pairs)), np.nan)
    for stack in _stacks(pairs):
        found[:, stack.positions] = _at_equal_speed(stack)
    (tested,) = np.nonzero(~np.isnan(found[0]))
    ratios, lows, highs, p_values, adjusted = found[:, tested]
    columns = (each.tolist() for each in (ratios, lows, highs, holm(p_values), adjusted > 0))
    return dict(zip(tested.tolist(), map(Estimate, *columns), strict=True))


class _Stack(NamedTuple):
    """Pairs with equally many rounds, one in each line of the arrays."""

    positions: list[int]
    times: tuple[Floats, Floats]
    loops: tuple[Floats, Floats]  # all ones where a side has none
    watched: NDArray[np.bool]


def _stacks(pairs: Sequence[TimedPair]) -> Iterator[_Stack]:
    shapes = defaultdict(list)
    for index, (before, after) in enumerate(pairs):
        shape = len(before.medians), len(after.medians), bool(before.loops and after.loops)
        if min(shape[:2]) >= FEWEST_VALUES and min(*before.medians, *after.medians) > 0:
            shapes[shape].append(index)
    for (*_, has_loops), positions in shapes.items():
        sides = list(zip(*(pairs[index] for index in positions), strict=True))
        old, new = (np.array([each.medians for each in side]) for side in sides)
        loops = [np.ones_like(old), np.ones_like(new)]
        if has_loops:
            loops = [np.array([each.loops for each in side]) for side in sides]
        watched = np.array([pairs[index].watched for index in positions])
        yield _Stack(positions, (old, new), (loops[0], loops[1]), watched)


def _at_equal_speed(stack: _Stack) -> Floats:
    """The fields of each pair's estimate, in a column. They are NaN where there is none."""
    (before, after), (old, new) = stack.times, stack.loops
    loop_ratio = np.median(new, axis=1) / np.median(old, axis=1)
    moved = (loop_ratio < 1 / STEADY) | (loop_ratio > STEADY)
    # Within a run, which shows how steeply the row follows the loop.
    varied = (old.max(axis=1) > STEADY * old.min(axis=1)) | (
        new.max(axis=1) > STEADY * new.min(axis=1)
    )
    found = np.full((4, len(before)), np.nan)
    steady = ~varied & ~moved
    found[:, steady] = welch(before[steady], after[steady])
    found[:, varied] = welch(before[varied], after[varied], (old[varied], new[varied]))

    # One round is not enough: it may be one whose loop missed the speed of its samples.
    apart = varied & moved & (np.minimum(_among(old, new), _among(new, old)) < 2)
    found[:, apart & ~stack.watched] = np.nan
    # Noise in the loop flattens the fit, which then blames too little on the host.
    doubted = apart & stack.watched & ((found[0] > 1) == (loop_ratio > 1))
    steepest = welch((before / old**STEEPEST)[doubted], (after / new**STEEPEST)[doubted])
    found[:, doubted] = _weaker(found[:, doubted], steepest)
    return np.vstack([found, varied])


def _among(loops: Floats, others: Floats) -> Floats:
    low, high = others.min(axis=1, keepdims=True), others.max(axis=1, keepdims=True)
    rounds: Floats = ((low / STEADY <= loops) & (loops <= high * STEADY)).sum(axis=1)
    return rounds


def _weaker(first: Floats, second: Floats) -> Floats:
    """What both estimates bear out. It is nothing if they point different ways."""
    is_less = abs(np.log(first[0])) <= abs(np.log(second[0]))
    ratio, low = np.where(is_less, first[0], second[0]), np.minimum(first[1], second[1])
    high, p_value = np.maximum(first[2:], second[2:])
    return np.where((first[0] > 1) == (second[0] > 1), (ratio, low, high, p_value), np.nan)
