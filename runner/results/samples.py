"""The raw samples that a measurement rests on."""

from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from db.reading import StoredRound
from runner.exporting import Export, Number, at
from runner.jobs import Params
from runner.results.reading import Results, Selection
from runner.results.rows import Row
from runner.units import format_params


class Sample(NamedTuple):
    row: Row
    round: int
    sample: int
    batch: int
    value: float


class SampleExport(Export):
    """Its value is for one call, out of `batch` timed together."""

    run: int = at("row.run")
    scheme: str = at("row.card.name")
    curve: str | None = at("row.curve")
    params: Params = at("row.params")
    operation: str = at("row.operation")
    metric: str = at("row.metric")
    unit: str = at("row.unit")
    round: int
    sample: int
    batch: int
    value: Number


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

    @property
    def samples(self) -> list[Sample]:
        return [
            Sample(self.row, number, place, taken.batch, value)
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
