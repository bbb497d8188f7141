"""Copies a case, or the rounds that the target's copy of it lacks."""

from dataclasses import dataclass
from itertools import count

from db import models
from db.merging.contents import Contents, Record, records
from db.sampling import Measured, Summarize, Taken
from db.writing import Transaction, delete_measurements, unused_ids

_ENDING = ("status", "reason", "failed_operation", "complete")
_OFFERED = ("operation", "metric", "params", "unit", "origin", "exact", "status", "reason", "flags")


@dataclass(frozen=True)
class Ids:
    """The target's id for each of the source's."""

    hosts: dict[int, int]
    cards: dict[int, int]
    runs: dict[int, int]

    def mapped(self, record: Record) -> Record:
        columns = {"host_id": self.hosts, "card_id": self.cards, "run_id": self.runs}
        return record | {name: ids[record[name]] for name, ids in columns.items() if name in record}


def copy_case(store: Transaction, source: Contents, case: Record, ids: Ids) -> int:
    case_id = store.add(models.Case, **ids.mapped(case))
    rounds = [ids.mapped(each) | {"case_id": case_id} for each in source.rounds[case["id"]]]
    store.add_all(models.Round, rounds)
    _copy_measurements(store, source, case, case_id)
    return case_id


def _copy_measurements(store: Transaction, source: Contents, case: Record, case_id: int) -> None:
    measurements, samples = [], []
    for new_id, measurement in zip(
        unused_ids(store.link), source.measurements[case["id"]], strict=False
    ):
        measurements.append(measurement | {"id": new_id, "case_id": case_id})
        samples += [raw | {"measurement_id": new_id} for raw in source.samples[measurement["id"]]]
    store.add_all(models.Measurement, measurements)
    store.add_all(models.Samples, samples)


def extend_case(
    store: Transaction, source: Contents, case: Record, case_id: int, ids: Ids, summarize: Summarize
) -> list[Record]:
    """Returns the source's rounds that were new.

    Two copies of an unfinished case may each have been resumed, and so hold different rounds of
    one number. Hence a round is known by its run and its time, and is renumbered if need be.
    """
    stored = records(store.link, models.Round, case_id=case_id)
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
    store.add_all(models.Round, rounds)

    (ours,) = records(store.link, models.Case, id=case_id)
    if ours["status"] != "ok":  # a failure in any round is the whole case's
        return new
    if case["status"] != "ok":
        store.change(models.Case, case_id, **{name: case[name] for name in _ENDING})
        delete_measurements(store.link, case_id)
        _copy_measurements(store, source, case, case_id)
        return new
    if case["complete"] or taken.union(numbers.values()).issuperset(range(planned)):
        store.complete_case(case_id)
    measured = [_renumbered(source, each, numbers) for each in source.measurements[case["id"]]]
    store.add_samples(case_id, measured, summarize)
    return new


def _renumbered(source: Contents, measurement: Record, numbers: dict[int, int]) -> Measured:
    """With the samples of those rounds alone."""
    raw = [
        Taken(numbers[each["round"]], each["batch"], each["per_call"])
        for each in source.samples[measurement["id"]]
        if each["round"] in numbers
    ]
    return Measured(**{name: measurement[name] for name in _OFFERED}, raw=raw)
