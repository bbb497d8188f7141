"""Stores a round's readings of a case. Plain statements do it, in a third of the ORM's time."""

from dataclasses import dataclass, field, fields
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update
from sqlalchemy.orm import Session

from db.models import Case, Measurement, Samples
from db.writer import storable
from runner.execute.summaries import refresh_summaries
from runner.jobs import Params
from runner.reports import CaseReport
from runner.results import WHOLE_CASE


class _Raw(NamedTuple):
    round: int
    batch: int
    per_call: list[float]


@dataclass(eq=False)
class _Measurement:
    id: int
    case_id: int
    operation: str
    metric: str
    params: Params
    unit: str
    origin: str
    exact: bool
    status: str = "ok"
    reason: str | None = None
    value: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    samples: int = 0
    rounds: int = 0
    flags: list[str] = field(default_factory=list)
    by_round: list[Any] | None = None
    raw: list[_Raw] = field(default_factory=list)

    def values(self, columns: list[str]) -> dict[str, Any]:
        return {name: getattr(self, name) for name in columns}


_COLUMNS = [each.name for each in fields(_Measurement) if each.name != "raw"]
_SUMMARY = _COLUMNS[_COLUMNS.index("status") :]
_OF_CASE = Measurement.case_id == bindparam("case")
_READ = select(*(getattr(Measurement, name) for name in _COLUMNS)).where(_OF_CASE)
_READ_RAW = (
    select(Samples.measurement_id, Samples.round, Samples.batch, Samples.per_call)
    .join(Measurement)
    .where(_OF_CASE)
)
_LAST_ID = select(func.coalesce(func.max(Measurement.id), 0))
_UPDATE = update(Measurement).where(Measurement.id == bindparam("changed"))


def add_readings(session: Session, case: Case, report: CaseReport) -> None:
    link = session.connection()
    stored = {_identity(each): each for each in _read(link, case)}
    last_id = link.execute(_LAST_ID).scalar_one()  # the transaction holds the write lock
    new_ids = count(last_id + 1)
    raised: dict[_Measurement, list[str]] = {}  # by the workload, in this round
    samples = []
    for reading in report.readings:
        if (identity := _identity(reading)) not in stored:
            stored[identity] = _Measurement(
                next(new_ids),
                case.id,
                reading.operation,
                reading.metric,
                reading.params,
                reading.unit,
                reading.origin,
                reading.exact,
            )
        measurement = stored[identity]
        if reading.skip_reason is not None:
            measurement.status, measurement.reason = "skipped", storable(reading.skip_reason)
        elif reading.values:
            measurement.raw.append(raw := _Raw(report.round, reading.batch, reading.values))
            samples.append(raw._asdict() | {"measurement_id": measurement.id})
        raised[measurement] = reading.flags
    changed = refresh_summaries(list(stored.values()), raised)
    if new := [each.values(_COLUMNS) for each in stored.values() if each.id > last_id]:
        link.execute(insert(Measurement), new)
    if old := [{"changed": m.id} | m.values(_SUMMARY) for m in changed if m.id <= last_id]:
        link.execute(_UPDATE, old)
    if samples:
        link.execute(insert(Samples), samples)


def end_case(
    session: Session, case: Case, status: str, reason: str | None, operation: str | None
) -> None:
    """Replaces all that the case measured with one row that says why it has no value."""
    case.status, case.reason = status, storable(reason or status.replace("_", " "))
    case.failed_operation, case.complete = operation, True
    link = session.connection()
    delete_measurements(link, case.id)
    row = {
        "case_id": case.id,
        "operation": operation or WHOLE_CASE,
        "metric": "time",
        "unit": "s",
        "params": case.params,
        "status": case.status,
        "reason": case.reason,
    }
    link.execute(insert(Measurement), row)


def delete_measurements(link: Connection, case_id: int) -> None:
    own = select(Measurement.id).filter_by(case_id=case_id)
    link.execute(delete(Samples).where(Samples.measurement_id.in_(own)))
    link.execute(delete(Measurement).filter_by(case_id=case_id))


def _identity(of: Any) -> tuple[object, ...]:
    return of.operation, of.metric, frozenset(of.params.items())


def _read(link: Connection, case: Case) -> list[_Measurement]:
    found = {row[0]: _Measurement(*row) for row in link.execute(_READ, {"case": case.id}).all()}
    if found:
        for key, number, batch, per_call in link.execute(_READ_RAW, {"case": case.id}).all():
            found[key].raw.append(_Raw(number, batch, per_call))
    return list(found.values())
