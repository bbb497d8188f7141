"""A measurement as every view sees it."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Self

from runner.catalog.cards import Card, Caveat
from runner.exporting import Export, Number, at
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
    parts: tuple["Row", ...] = field(default=(), compare=False, repr=False)  # of a sum

    def copy(self) -> "Row":
        """To be changed. It is several times quicker than `dataclasses.replace`."""
        return Row(*_fields_of(self))

    @property
    def exported_value(self) -> float | None:
        """A count is a whole number."""
        value = self.value
        return int(value) if self.exact and value is not None and value == int(value) else value

    @property
    def caveats(self) -> list[Caveat]:
        return self.card.caveats_at(self.params)

    @property
    def unless_ok(self) -> Self | None:
        return None if self.status == "ok" else self


class CaveatExport(Export):
    kind: str
    note: str


class Measurement(Export):
    """One metric of one operation of one case."""

    run: int
    host: str
    family: str = at("card.family")
    scheme: str = at("card.name")
    curve: str | None
    params: Params
    operation: str
    metric: str
    unit: str
    value: Number | None = at("exported_value")
    ci_low: Number | None
    ci_high: Number | None
    samples: int
    rounds: int
    flags: list[str]
    status: str
    origin: str
    language: str | None = at("card.language", "Null only for a published figure.")
    caveats: list[CaveatExport]
    reason: str | None = at("unless_ok.reason", "Only if the status is not ok.", optional=True)


def export_row(row: Row) -> dict[str, Any]:
    """Its `Measurement` as plain data. For whole files, so it skips the model's checks."""
    data = dict(zip(_PATHS, _always_of(row), strict=True))
    data["params"], data["flags"] = dict(row.params), list(row.flags)
    data["caveats"] = [{"kind": each.kind, "note": each.note} for each in data["caveats"]]
    if row.status != "ok":
        data["reason"] = row.reason
    return data


def value_order(value: Value | None) -> tuple[int, float, str]:
    """Sorts numbers by size and before text, though one parameter may hold both."""
    if value is None:
        return 0, 0, ""
    return (2, 0, value) if isinstance(value, str) else (1, value, "")


_PATHS = Measurement.paths()
_always_of = attrgetter(*_PATHS.values())
_fields_of = attrgetter(*(each.name for each in fields(Row)))
