"""Adds samples to a case's measurements, and stores the summaries that follow from them."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import count
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from db.models import Measurement, Samples
from db.sampling import Measured, Summarize, Taken

_COLUMNS = [each.name for each in fields(Measured) if each.name != "raw"]
_SUMMARY = _COLUMNS[_COLUMNS.index("status") :]
# These are built once, since a run needs them for every round.
_OF_CASE = Measurement.case_id == bindparam("case")
_READ = select(Measurement.id, *(getattr(Measurement, name) for name in _COLUMNS)).where(_OF_CASE)
_READ_RAW = (
    select(Samples.measurement_id, Samples.round, Samples.batch, Samples.per_call)
    .join(Measurement)
    .where(_OF_CASE)
)
_LAST_ID = select(func.coalesce(func.max(Measurement.id), 0))
_UPDATE = update(Measurement).where(Measurement.id == bindparam("changed"))


def storable(text: str) -> str:
    """Replaces the lone surrogates by which Python carries undecodable bytes."""
    return text.encode(errors="replace").decode()


def add_samples(
    link: Connection, case_id: int, offered: Iterable[Measured], summarize: Summarize
) -> None:
    """Each of `offered` holds only what is new: rounds, flags, or a skip."""
    known = _read(link, case_id)
    stored = {each.identity: each for each in known}
    raised, taken = {}, []
    for new in offered:
        each = stored.get(new.identity)
        if each is None:
            each = stored[new.identity] = replace(new, flags=[], raw=[])
        if new.status == "skipped":
            each.status, each.reason = new.status, storable(new.reason or "")
        each.raw += new.raw
        taken += [(each, raw) for raw in new.raw]
        raised[each] = new.flags
    changed = summarize(list(stored.values()), raised)
    added = dict(zip((m for m in changed if m not in known), unused_ids(link), strict=False))
    if rows := [{"id": key, "case_id": case_id} | _cells(m, _COLUMNS) for m, key in added.items()]:
        link.execute(insert(Measurement), rows)
    if rows := [{"changed": known[m]} | _cells(m, _SUMMARY) for m in changed if m in known]:
        link.execute(_UPDATE, rows)
    ids = known | added
    if rows := [raw._asdict() | {"measurement_id": ids[each]} for each, raw in taken]:
        link.execute(insert(Samples), rows)


def unused_ids(link: Connection) -> Iterable[int]:
    """With ids chosen beforehand, many rows go in as one statement. We hold the write lock."""
    return count(link.execute(_LAST_ID).scalar_one() + 1)


def delete_measurements(link: Connection, case_id: int) -> None:
    own = select(Measurement.id).filter_by(case_id=case_id)
    link.execute(delete(Samples).where(Samples.measurement_id.in_(own)))
    link.execute(delete(Measurement).filter_by(case_id=case_id))


def _cells(measured: Measured, columns: list[str]) -> dict[str, Any]:
    return {name: getattr(measured, name) for name in columns}


def _read(link: Connection, case_id: int) -> dict[Measured, int]:
    """With the id of each."""
    found = {key: Measured(*row) for key, *row in link.execute(_READ, {"case": case_id}).all()}
    if found:
        for key, number, batch, per_call in link.execute(_READ_RAW, {"case": case_id}).all():
            found[key].raw.append(Taken(number, batch, per_call))
    return {each: key for key, each in found.items()}
