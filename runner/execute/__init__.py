"""Runs a plan: schedules its rounds, supervises their processes and hands reports to the store."""

__all__ = [
    "capacity",
    "commits",
    "driver",
    "environment",
    "fleet",
    "opening",
    "processes",
    "recorder",
    "resuming",
    "rounds",
]
