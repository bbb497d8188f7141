"""What changed between two runs, and whether the evidence bears it out."""

from runner.comparison.changes import VERDICTS, Change, Difference, Verdict, format_share
from runner.comparison.exports import DifferenceExport
from runner.comparison.finding import find_difference
from runner.stats import THRESHOLD

__all__ = [
    "THRESHOLD",
    "VERDICTS",
    "Change",
    "Difference",
    "DifferenceExport",
    "Verdict",
    "find_difference",
    "format_share",
]
