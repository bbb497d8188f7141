"""Which of several rows is best, and which others the evidence cannot tell from it."""

from collections.abc import Sequence
from typing import TypeVar

from runner.stats.host_speed import Measurement
from runner.stats.significance import are_above

Row = TypeVar("Row", bound=Measurement)


def best_rows(rows: Sequence[Row]) -> list[Row]:
    """The lowest row and all that tie with it. A row without a rival wins nothing."""
    ranked = [row for row in rows if row.value is not None]
    if len(ranked) < 2:
        return []
    above = are_above(ranked, min(ranked, key=lambda row: row.value or 0))
    return [row for row, loses in zip(ranked, above, strict=True) if not loses]
