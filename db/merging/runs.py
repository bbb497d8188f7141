"""Finds or adds a source's hosts, cards, runs and cases. Ids differ between files, so a run is
known by its uuid, and a case by its place in the run that began it."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from db import models
from db.merging.cases import Ids, copy_case, extend_case
from db.merging.contents import Contents, Record
from db.sampling import Summarize
from db.writing import Transaction


@dataclass
class MergedRun:
    source_id: int
    id: int  # in the target
    outcome: Literal["new", "extended", "present"]
    unfinished: bool
    cases: int = 0  # added
    rounds: int = 0  # added, each of one case


@dataclass(frozen=True)
class MergedFile:
    source: str
    runs: list[MergedRun]


def merge_runs(store: Transaction, source: Contents, summarize: Summarize) -> list[MergedRun]:
    hosts = {host["id"]: store.shared_id(models.Host, **host) for host in source.hosts}
    cards = {card["id"]: store.shared_id(models.Card, **card) for card in source.cards}
    runs = {run["id"]: _merge_run(store, run, hosts) for run in source.runs}
    ids = Ids(hosts, cards, {source_id: run.id for source_id, run in runs.items()})
    commits = [ids.mapped(each) for each in source.commits if runs[each["run_id"]].outcome == "new"]
    store.add_all(models.Commit, commits)

    stored = select(models.RunCase.run_id, models.RunCase.position, models.RunCase.case_id)
    linked = {(run, position): case for run, position, case in store.link.execute(stored)}
    positions = {(link["run_id"], link["case_id"]): link["position"] for link in source.links}
    cases: dict[int, int] = {}
    for case in source.cases:
        place = ids.runs[case["run_id"]], positions[case["run_id"], case["id"]]
        known = linked.get(place)
        found = select(models.Case.resume_key, models.Case.complete).filter_by(id=known)
        if known and (ours := store.link.execute(found).one()).resume_key != case["resume_key"]:
            # One is a copy from before its node died, and two hosts' rounds are never pooled.
            if ours.complete or not case["complete"]:
                cases[case["id"]] = known
                continue
            store.unlink_case(*place)
            del linked[place]
            known = None
        if known is None:
            cases[case["id"]] = copy_case(store, source, case, ids)
            rounds = source.rounds[case["id"]]
        else:
            cases[case["id"]] = known
            rounds = extend_case(store, source, case, known, ids, summarize)
        for each in rounds:
            runs[each["run_id"]].rounds += 1

    links = [
        each for each in source.links if (ids.runs[each["run_id"]], each["position"]) not in linked
    ]
    store.add_all(
        models.RunCase, [ids.mapped(each) | {"case_id": cases[each["case_id"]]} for each in links]
    )
    for link in links:
        runs[link["run_id"]].cases += 1
    for run in runs.values():
        if run.outcome == "present" and (run.cases or run.rounds):
            run.outcome = "extended"
    return list(runs.values())


def _merge_run(store: Transaction, run: Record, hosts: dict[int, int]) -> MergedRun:
    columns = models.Run.id, models.Run.state, models.Run.updated_at
    known = store.link.execute(select(*columns).where(models.Run.uuid == run["uuid"])).first()
    if known is None:
        run_id = store.add(models.Run, **run | {"host_id": hosts[run["host_id"]]})
        return MergedRun(run["id"], run_id, "new", run["state"] == "running")
    # A run that has ended is the later copy, whatever its clock did meanwhile.
    if (run["state"] != "running", run["updated_at"]) <= (
        known.state != "running",
        known.updated_at,
    ):
        return MergedRun(run["id"], known.id, "present", known.state == "running")
    store.change(models.Run, known.id, state=run["state"], updated_at=run["updated_at"])
    return MergedRun(run["id"], known.id, "extended", run["state"] == "running")
