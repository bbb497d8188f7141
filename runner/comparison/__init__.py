"""What changed between two runs, and whether the evidence bears it out."""

from runner.comparison.changes import THRESHOLD, VERDICTS, Change, Difference, Verdict, format_share
from runner.comparison.finding import find_difference

__all__ = [
    "THRESHOLD",
    "VERDICTS",
    "Change",
    "Difference",
    "Verdict",
    "find_difference",
    "format_share",
]
