"""Medians, intervals, flags, the host's speed, and whether two figures differ."""

from runner.stats.flags import SAMPLING_FLAGS, describe_flag
from runner.stats.host_speed import PRESUMED, STEEPEST, Trend
from runner.stats.interval import FEWEST_VALUES, median_interval
from runner.stats.mean_time import ERROR, MEAN, mean_time
from runner.stats.ranking import best_rows
from runner.stats.significance import LEVEL, holm, welch
from runner.stats.student import Floats
from runner.stats.summary import is_preempted, summarize

__all__ = [
    "ERROR",
    "FEWEST_VALUES",
    "LEVEL",
    "MEAN",
    "PRESUMED",
    "SAMPLING_FLAGS",
    "STEEPEST",
    "Floats",
    "Trend",
    "best_rows",
    "describe_flag",
    "holm",
    "is_preempted",
    "mean_time",
    "median_interval",
    "summarize",
    "welch",
]
