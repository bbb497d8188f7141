"""Runs a plan: schedules its rounds, supervises their processes and records their reports."""

__all__ = [
    "capacity",
    "commits",
    "driver",
    "environment",
    "fleet",
    "merging",
    "opening",
    "processes",
    "recorder",
    "resuming",
    "rounds",
]
