"""The raw samples that a measurement rests on."""

from dataclasses import dataclass
from statistics import median
from typing import Any

from db.reading import StoredRound
from runner.results.reading import Results, Selection
from runner.results.rows import Row
from runner.units import format_params


@dataclass(frozen=True)
class Sampled:
    row: Row
    rounds: dict[int, StoredRound]  # numbered from 1, in order

    @property
    def case(self) -> str:
        """Tells it from the scheme's other rows of that operation and metric."""
        params = format_params(self.row.params, self.row.card.parameters)
        return " ".join(filter(None, [self.row.curve, params])) or self.row.card.name

    @property
    def medians(self) -> dict[int, float]:
        return {number: median(taken.per_call) for number, taken in self.rounds.items()}

    def exported(self) -> list[dict[str, Any]]:
        """A record for each sample. Its value is for one call, out of `batch` timed together."""
        row = self.row.exported()
        keys = ("run", "scheme", "curve", "params", "operation", "metric", "unit")
        identity = {key: row[key] for key in keys}
        return [
            identity | {"round": number, "sample": place, "batch": taken.batch, "value": value}
            for number, taken in self.rounds.items()
            for place, value in enumerate(taken.per_call, 1)
        ]


def sampled_quantities(results: Results, run_id: int, scheme: str) -> set[tuple[str, str]]:
    """The operations and metrics that were sampled, not counted or computed."""
    rows = results.stored_rows(Selection(run_id, schemes=[scheme], statuses=["ok"]))
    return {(row.operation, row.metric) for row in rows if row.samples and not row.exact}


def find_samples(results: Results, selection: Selection) -> list[Sampled]:
    found = (
        Sampled(row, {n + 1: taken for n, taken in sorted(raw.rounds.items()) if taken.per_call})
        for row, raw in results.raw_rows(selection)
    )
    return [each for each in found if each.rounds]
