"""A measurement as every view sees it."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from runner.catalog.cards import Card
from runner.jobs import Params, Profiles, Value

PREPARE = "prepare"
SERVES = "for"  # the parameter by which `prepare` names the operation that it serves


@dataclass(slots=True)
class Row:
    run: int  # the run that began its case
    host: str
    host_id: int  # equal where times compare: one machine in one state, or a cluster's like nodes
    card: Card
    curve: str | None
    params: Params
    operation: str
    metric: str
    unit: str
    exact: bool
    value: float | None
    ci_low: float | None
    ci_high: float | None
    samples: int
    rounds: int
    flags: list[str]
    status: str
    reason: str | None
    origin: str
    profiles: Profiles | None = None  # the files that its case named, as they were then
    # Of a stored row: its case's id, and for `read_by_round` the text of its rounds, if sampled.
    case: int | None = field(default=None, compare=False)
    by_round: str | None = field(default=None, compare=False, repr=False)

    def copy(self) -> "Row":
        """To be changed. It is several times quicker than `dataclasses.replace`."""
        return Row(*_fields_of(self))

    @property
    def exported_value(self) -> float | None:
        """A count is a whole number."""
        value = self.value
        return int(value) if self.exact and value is not None and value == int(value) else value

    def exported(self) -> dict[str, Any]:
        row = {
            "run": self.run,
            "host": self.host,
            "family": self.card.family,
            "scheme": self.card.name,
            "curve": self.curve,
            "params": dict(self.params),
            "operation": self.operation,
            "metric": self.metric,
            "unit": self.unit,
            "value": self.exported_value,
            "ci_low": self.ci_low,
            "ci_high": self.ci_high,
            "samples": self.samples,
            "rounds": self.rounds,
            "flags": list(self.flags),
            "status": self.status,
            "origin": self.origin,
            "language": self.card.language,
            "caveats": [
                {"kind": c.kind, "note": c.note} for c in self.card.caveats_at(self.params)
            ],
        }
        return row if self.status == "ok" else row | {"reason": self.reason}


def value_order(value: Value | None) -> tuple[int, float, str]:
    """Sorts numbers by size and before text, though one parameter may hold both."""
    if value is None:
        return 0, 0, ""
    return (2, 0, value) if isinstance(value, str) else (1, value, "")


_fields_of = attrgetter(*(each.name for each in fields(Row)))
