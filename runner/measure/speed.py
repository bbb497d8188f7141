"""The host's speed while some calls run, as a time of the reference loop."""

from runner import _native


def start_watch() -> None:
    _native.start_speed_watch()


def stop_watch() -> float:
    """At the resting clock: calls whose vector code lowers it must bear that cost themselves."""
    loop, clock, _ = _native.stop_speed_watch()
    return loop * min(clock, 1)
