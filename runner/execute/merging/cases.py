"""Copies a case, or the rounds that the target's copy of it lacks."""

from dataclasses import dataclass
from itertools import count

from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session

from db import models
from db.contents import Contents, Record, records
from runner.execute.means import store_means
from runner.execute.summaries import refresh_summaries
from runner.stats import MEAN, SAMPLING_FLAGS

_ENDING = ("status", "reason", "failed_operation", "complete")


@dataclass(frozen=True)
class Ids:
    """The target's id for each of the source's."""

    hosts: dict[int, int]
    cards: dict[int, int]
    runs: dict[int, int]

    def mapped(self, record: Record) -> Record:
        columns = {"host_id": self.hosts, "card_id": self.cards, "run_id": self.runs}
        return record | {name: ids[record[name]] for name, ids in columns.items() if name in record}


def add(session: Session, model: type[models.Base], record: Record) -> int:
    """Returns the new id that it gets."""
    values = {name: value for name, value in record.items() if name != "id"}
    return session.connection().execute(insert(model), values).lastrowid


def add_all(session: Session, model: type[models.Base], rows: list[Record]) -> None:
    if rows:
        session.connection().execute(insert(model), rows)


def copy_case(session: Session, source: Contents, case: Record, ids: Ids) -> int:
    case_id = add(session, models.Case, ids.mapped(case))
    rounds = [ids.mapped(each) | {"case_id": case_id} for each in source.rounds[case["id"]]]
    add_all(session, models.Round, rounds)
    _copy_measurements(session, source, case, case_id)
    return case_id


def _copy_measurements(session: Session, source: Contents, case: Record, case_id: int) -> None:
    # With ids chosen here they go in as one statement, so the target is not locked for long.
    last = session.scalar(select(func.max(models.Measurement.id))) or 0
    measurements, samples = [], []
    for new_id, measurement in enumerate(source.measurements[case["id"]], last + 1):
        measurements.append(measurement | {"id": new_id, "case_id": case_id})
        samples += [raw | {"measurement_id": new_id} for raw in source.samples[measurement["id"]]]
    add_all(session, models.Measurement, measurements)
    add_all(session, models.Samples, samples)


def extend_case(
    session: Session, source: Contents, case: Record, case_id: int, ids: Ids
) -> list[Record]:
    """Returns the source's rounds that were new.

    Two copies of an unfinished case may each have been resumed, and so hold different rounds of
    one number. Hence a round is known by its run and its time, and is renumbered if need be.
    """
    stored = records(session.connection(), models.Round, case_id=case_id)
    known = {(each["run_id"], each["finished_at"]) for each in stored}
    offered = source.rounds[case["id"]]
    new = [each for each in offered if (ids.runs[each["run_id"]], each["finished_at"]) not in known]
    if not new:
        return []

    taken = {each["number"] for each in stored}
    planned = case["settings"]["effort"]["rounds"]
    spare = count(max(planned - 1, *taken, *(each["number"] for each in new)) + 1)
    numbers = {r["number"]: next(spare) if r["number"] in taken else r["number"] for r in new}
    rounds = [ids.mapped(r) | {"case_id": case_id, "number": numbers[r["number"]]} for r in new]
    add_all(session, models.Round, rounds)

    target = session.get_one(models.Case, case_id)
    if target.status != "ok":  # a failure in any round is the whole case's
        return new
    measurements = list(session.scalars(select(models.Measurement).filter_by(case_id=case_id)))
    if case["status"] != "ok":
        for name in _ENDING:
            setattr(target, name, case[name])
        for measurement in measurements:
            session.delete(measurement)
        session.flush()
        _copy_measurements(session, source, case, case_id)
    else:
        done = taken.union(numbers.values())
        target.complete = target.complete or case["complete"] or done.issuperset(range(planned))
        _add_samples(session, source, case, numbers, measurements, case_id)
        if any(measurement.metric == MEAN for measurement in measurements):
            store_means(session, target)
    session.flush()
    return new


def _add_samples(
    session: Session,
    source: Contents,
    case: Record,
    numbers: dict[int, int],
    measurements: list[models.Measurement],
    case_id: int,
) -> None:
    stored = {(m.operation, m.metric, frozenset(m.params.items())): m for m in measurements}
    changed = {}
    for offered in source.measurements[case["id"]]:
        identity = offered["operation"], offered["metric"], frozenset(offered["params"].items())
        if identity not in stored:
            stored[identity] = models.Measurement(
                **offered | {"id": None, "case_id": case_id}, raw=[]
            )
            session.add(stored[identity])
        measurement = stored[identity]
        if offered["status"] == "skipped":
            measurement.status, measurement.reason = "skipped", offered["reason"]
        for raw in source.samples[offered["id"]]:
            if (number := numbers.get(raw["round"])) is not None:
                measurement.raw.append(
                    models.Samples(round=number, batch=raw["batch"], per_call=raw["per_call"])
                )
                changed[measurement] = [f for f in offered["flags"] if f not in SAMPLING_FLAGS]
    refresh_summaries(list(stored.values()), changed)
