"""One round of one operation: how often to call it, and which calls count."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from runner.jobs import Effort

# A call this long has outlasted any warming up, so the first one is a sample.
LONG_CALL = 0.1
# Reading the clock adds a thousandth to a sample this long.
_READABLE = 50e-6
MOST_INPUT_BYTES = 64 << 20


class Batch(NamedTuple):
    """Consecutive calls on fresh inputs, made and verified outside the times."""

    wall: float
    cpu: float
    input_bytes: int = 0
    loop: float = 0.0  # seconds of the reference loop, timed before, after and during a long one
    slept: bool = False  # it gave up the CPU by itself


@dataclass
class Samples:
    batch: int = 1
    wall: list[float] = field(default_factory=list)  # per call
    cpu: list[float] = field(default_factory=list)
    loop: list[float] = field(default_factory=list)
    slept: bool = True  # in every one

    def add(self, taken: Batch) -> None:
        self.wall.append(taken.wall / self.batch)
        self.cpu.append(taken.cpu / self.batch)
        self.loop.append(taken.loop)
        self.slept &= taken.slept


def sample(
    run: Callable[[int], Batch],
    effort: Effort,
    share: float,
    most: int | None = None,
    clock: Callable[[], float] = time.perf_counter,
) -> Samples:
    """`run(size)` times the next `size` inputs, of which `most` exist. `share` is in seconds."""
    start = clock()
    samples = Samples()
    first = run(1)
    if first.wall > LONG_CALL or most == 1:
        samples.add(first)
        if first.wall > effort.budget:
            return samples
    elif most is None:
        samples.batch = _warm_up(run, effort, share, start, clock)

    wanted = effort.samples if most is None else min(effort.samples, len(samples.wall) + most - 1)
    while len(samples.wall) < wanted and (not samples.wall or clock() - start < share):
        samples.add(run(samples.batch))
    return samples


def _warm_up(
    run: Callable[[int], Batch],
    effort: Effort,
    share: float,
    start: float,
    clock: Callable[[], float],
) -> int:
    """Doubles the batch until it is long enough for the clock, and returns its size."""
    size = 1
    while True:
        before = clock()
        taken = run(size)
        now = clock()
        # Inputs can cost a thousand times the call. The samples must still fit the round's share,
        # and once the clock can read them, they should not fill it.
        affordable = share / effort.samples / (2 if taken.wall < _READABLE else 8)
        if (
            taken.wall < effort.shortest_sample
            and 2 * (now - before) <= affordable
            and 2 * taken.input_bytes <= MOST_INPUT_BYTES
        ):
            size *= 2
        elif now - start >= effort.warm_up:
            return size
