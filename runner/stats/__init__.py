"""Medians, intervals, flags, the host's speed, and whether two figures differ."""

from runner.stats.case_summary import summarize_case
from runner.stats.flags import describe_flag
from runner.stats.host_speed import Rounds, Trend, at_speed, fit_powers, rounds_of
from runner.stats.interval import FEWEST_VALUES, median_interval
from runner.stats.significance import (
    LEVEL,
    LUCK_OF_A_PROCESS,
    THRESHOLD,
    Ratio,
    are_above,
    best_rows,
    bounds_of,
    is_different,
    ratio_of,
    ratios_of,
)

__all__ = [
    "FEWEST_VALUES",
    "LEVEL",
    "LUCK_OF_A_PROCESS",
    "THRESHOLD",
    "Ratio",
    "Rounds",
    "Trend",
    "are_above",
    "at_speed",
    "best_rows",
    "bounds_of",
    "describe_flag",
    "fit_powers",
    "is_different",
    "median_interval",
    "ratio_of",
    "ratios_of",
    "rounds_of",
    "summarize_case",
]
