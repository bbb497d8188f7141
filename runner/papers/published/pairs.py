"""A published figure beside the measurement of ours that it matches."""

from dataclasses import dataclass
from typing import Any

from runner.papers.published.figures import Figure
from runner.papers.published.values import EXACT
from runner.results import Row

_INEXACT = {"about": "an approximation", "range": "a range", "rank": "a rank"}


@dataclass(frozen=True)
class Pair:
    figure: Figure
    ours: Row
    prepares: list[Row]  # the precomputation that our time relies on, and leaves out
    unstated: list[str]  # what the figure does not say of its case

    @property
    def no_ratio(self) -> str | None:
        """Why dividing one by the other would mislead, if it would."""
        stated = self.figure.stated
        if stated.qualifier != EXACT:
            return f"The published figure is only {_INEXACT.get(stated.qualifier, 'a bound')}."
        if not self.figure.comparable:
            return "The published figure does not measure what ours does."
        if self.unstated:
            return f"The published figure does not state its {' or '.join(self.unstated)}."
        return None if self.ours.value and stated.number else "One of the two is zero."

    @property
    def ratio(self) -> float | None:
        """Published over ours: for a cost, above 1 where ours is the lower."""
        if self.no_ratio or not self.ours.value:
            return None
        return self.figure.stated.number / self.ours.value

    def published_row(self) -> dict[str, Any]:
        """An export row with the `params` of ours, so that the two can be joined."""
        figure, stated = self.figure, self.figure.stated
        number = int(stated.number) if self.ours.exact and stated.number % 1 == 0 else stated.number
        return self.ours.exported() | {
            "host": figure.source.hardware,
            "unit": stated.unit,
            # A script that ignores the fields below must not take a bound for a measurement.
            "value": number if stated.qualifier == EXACT else None,
            "ci_low": None,
            "ci_high": None,
            "samples": 0,
            "rounds": 0,
            "flags": [],
            "origin": "published",
            "language": None,
            "caveats": [],
            "source": figure.source.name,
            "citation": figure.source.citation,
            "table": figure.table,
            "qualifier": stated.qualifier,
            "stated": number,
            "stated_high": stated.high,
            "comparable": self.no_ratio is None,
            "note": " ".join(figure.notes),
        }

    def exported(self) -> dict[str, Any]:
        return {
            "measured": self.ours.exported(),
            "published": self.published_row(),
            "prepare": [row.exported() for row in self.prepares],
            "ratio": self.ratio,
            "no_ratio": self.no_ratio,
        }
