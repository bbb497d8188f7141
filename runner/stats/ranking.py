"""Which of several rows is best, and which others the evidence cannot tell from it."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from runner.stats.interval import FEWEST_VALUES


class Estimate(Protocol):
    """A figure with its evidence, such as a row."""

    value: float | None
    ci_low: float | None
    ci_high: float | None
    rounds: int
    exact: bool


Row = TypeVar("Row", bound=Estimate)


def best_rows(rows: Sequence[Row]) -> list[Row]:
    """The lowest row and all that tie with it. A row without a rival wins nothing."""
    ranked = [row for row in rows if row.value is not None]
    if len(ranked) < 2:
        return []
    lowest = min(ranked, key=lambda row: row.value or 0)
    return [row for row in ranked if not _clearly_above(row, lowest)]


def _clearly_above(row: Estimate, lowest: Estimate) -> bool:
    value, best = row.value or 0, lowest.value or 0
    if row.exact and lowest.exact:
        return value > best
    # The weaker the intervals, the wider the gap must be.
    if row.ci_low is None or lowest.ci_high is None:
        return value > 1.5 * best
    margin = 1.05 if min(row.rounds, lowest.rounds) >= FEWEST_VALUES else 1.25
    return row.ci_low > lowest.ci_high and value > margin * best
