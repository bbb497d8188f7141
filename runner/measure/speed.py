"""The host's speed while some calls run, as a time of the reference loop."""

import time

from runner import _native

_RESTED = 0.95  # of the resting clock
_LONGEST_WAIT = 0.002  # seconds; a clock that stays low for longer is the host's doing


def start_watch() -> None:
    """Waits out a clock that vector code lowered while it made inputs or verified results."""
    end = time.perf_counter() + _LONGEST_WAIT
    while _native.clock_share() < _RESTED and time.perf_counter() < end:
        pass
    _native.start_speed_watch()


def stop_watch() -> float:
    """At the resting clock: calls whose vector code lowers it must bear that cost themselves."""
    loop, clock, _ = _native.stop_speed_watch()
    return loop * min(clock, 1)
