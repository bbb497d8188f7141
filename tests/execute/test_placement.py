"""The driver on made-up nodes, without Ray and without measuring."""

import shutil
import sqlite3
from collections import defaultdict, deque
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from runner import load_rows
from runner.comparison.finding import find_difference
from runner.errors import PairbenchError
from runner.execute.driver import Driver
from runner.execute.executors import Event
from runner.execute.fleet import Fleet
from runner.execute.nodes import Node, Site, former_sites, largest_kind, name_apart
from runner.execute.recorder import Recorder
from runner.execute.resuming import earlier_listings
from runner.results.reading import Selection, open_results
from runner.views.headlines.groups import compare_run, export_comparison
from tests.support.results import EFFORT, HOST, job, plan, plugins, report
from tests.support.stores import merge

JOBS = [job(name) for name in ("alpha", "beta", "gamma", "delta")]
MIXED = "Hosts are mixed: times compare machines as well as schemes."


def node(name, slots=1, memory=None, machine=None, software="", **facts):
    site = Site(HOST | {"name": name, "arithmetic": "portable"} | facts, software)
    made = Node(site, list(range(slots)), slots, memory, name, machine or name, {"build": software})
    made.schemes = defaultdict(str)
    return made


class Scripted(Fleet):
    """Orders end in turn. `fate(node, order)` names a death, or stops the run."""

    def __init__(self, planned, nodes, fate):
        super().__init__(planned, largest_kind(nodes), print)
        self.spare = [each for each in nodes if each not in self.serving]
        self.former = former_sites(self.serving, earlier_listings(planned))
        self.stop = SimpleNamespace(made=False, listen=lambda: None)
        self.started, self.together = [], []
        self._fate, self._running, self._events, self._dead = fate, {}, deque(), set()

    def open_executor(self):
        return self

    def start(self, slot, order, node):
        self.started.append((node.name, order.job.scheme, order.round))
        self._running[slot] = node, order, node in self._dead
        self.together.append([(n.name, o.cpu) for n, o, _ in self._running.values()])

    def next_event(self, timeout):
        if not self._events:
            slot, (node, order, gone) = next(iter(self._running.items()))
            death = "gone" if gone else "node" if node in self._dead else self._fate(node, order)
            self._dead |= {node} if death == "node" else set()
            self.stop.made = death == "stop"
            if not death:
                reports = (report(order.job, case, order.round) for case in order.cases)
                self._events += (Event(slot, each) for each in reports)
            self._events.append(Event(slot, error=death and f"its {death} died", death=death))
        if (event := self._events.popleft()).report is None:
            del self._running[event.slot]
        return event

    def close(self):
        pass


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.sqlite"


@pytest.fixture
def run(db):
    def run(nodes, jobs=JOBS, fate=lambda node, order: None, broken=(), **settings):
        planned = replace(plan(db, jobs), **{"workers": None} | settings)
        fleet = Scripted(planned, nodes, fate)
        fleet.broken = set(broken)
        recorder = Recorder(
            planned,
            command=[],
            host=fleet.sites[0].host,
            environment={"nodes": [each.listed() for each in fleet.serving]},
            plugins=plugins(planned),
            sites=fleet.sites,
            former=fleet.former,
        )
        try:
            Driver(planned, fleet, recorder, Mock()).run(fleet.stop)
        finally:
            recorder.finish("finished")
        return fleet

    return run


def dies(name, scheme, number, how="node"):
    return lambda node, order: (
        how if (node.name, order.job.scheme, order.round) == (name, scheme, number) else None
    )


def times(db, run=None):
    rows = [r for r in load_rows(db, run) if (r["operation"], r["metric"]) == ("encrypt", "time")]
    return sorted((row["scheme"], row["host"], row["rounds"], *row["flags"]) for row in rows)


def notes(db):
    with open_results(db) as results:
        return [
            note for table in export_comparison(compare_run(results)).tables for note in table.notes
        ]


def test_each_job_has_all_its_rounds_on_one_node_and_like_nodes_make_one_table(run, db):
    fleet = run([node("ash"), node("birch", cores=64)])
    where = {scheme: name for name, scheme, _ in fleet.started}
    assert len({(name, scheme) for name, scheme, _ in fleet.started}) == 4
    assert times(db) == sorted((scheme, name, 6) for scheme, name in where.items())
    assert sorted(where.values()) == ["ash", "ash", "birch", "birch"]
    assert notes(db) == []
    with open_results(db) as results:
        assert len({row.host_id for row in results.rows(Selection())}) == 1
        assert results.run().machine == "ash, birch (Example CPU, portable arithmetic)"


@pytest.mark.parametrize("other", [{"cpu": "Old"}, {"arithmetic": "ifma"}, {"software": "clang"}])
def test_only_the_kind_of_node_with_most_slots_serves(run, other):
    fleet = run([node("odd", 2, **other), node("ash", 2), node("birch")])
    assert {name for name, *_ in fleet.started} == {"ash", "birch"}


@pytest.mark.parametrize(
    ("nodes", "changes", "workers", "busiest"),
    [
        ([("a", 2), ("b", 2)], {}, None, [("a", 0), ("a", 1), ("b", 0), ("b", 1)]),
        ([("a", 2), ("b", 2)], {}, 2, [("a", 0), ("b", 0)]),
        (
            [("a", 2, 200), ("b", 2, 199)],
            {"expected_memory": 100},
            None,
            [("a", 0), ("a", 1), ("b", 0)],
        ),
        ([("a", 2, 99), ("b", 2, 150)], {"expected_memory": 100}, None, [("b", 0)]),
        (
            [("a", 2), ("b", 2)],
            {"effort": replace(EFFORT, exclusive=True)},
            None,
            [("a", 0), ("b", 0)],
        ),
        ([("a", 2), ("b", 2)], {"nodes": 4}, None, [("a", 0), ("b", 0)]),
        ([("a", 2, None, "one"), ("b", 2, None, "one")], {}, None, [("a", 0), ("b", 1)]),
    ],
)
def test_cpus_memory_and_exclusive_jobs_go_by_machine(run, nodes, changes, workers, busiest):
    jobs = [replace(each, **changes) for each in JOBS]
    jobs = [replace(each, effort=replace(each.effort, rounds=1)) for each in jobs]
    fleet = run([node(*each) for each in nodes], jobs, workers=workers)
    assert sorted(max(fleet.together, key=len)) == busiest
    assert len(fleet.started) == 4


@pytest.mark.parametrize("slots", [1, 3])
def test_jobs_of_a_dead_node_start_over_elsewhere_and_are_stored_once(run, db, slots):
    run([node("ash", slots), node("birch", slots)], fate=dies("ash", "alpha", 3))
    assert times(db, "all") == sorted((each.scheme, "birch", 6) for each in JOBS)
    with closing(sqlite3.connect(db)) as link:
        assert link.execute("SELECT count(*) FROM rounds").fetchone() == (24,)
    with open_results(db) as results:
        assert results.run().shown_environment["nodes_that_died"] == "ash"


def test_a_dead_worker_costs_only_its_round(run, db):
    deaths = ["worker"]
    fleet = run(
        [node("ash"), node("birch")],
        fate=lambda *at: deaths.pop() if deaths and dies("ash", "alpha", 3)(*at) else None,
    )
    rounds = [(name, number) for name, scheme, number in fleet.started if scheme == "alpha"]
    assert rounds == [("ash", number) for number in (0, 1, 2, 3, 3, 4, 5)]
    assert ("alpha", "ash", 6) in times(db)


@pytest.mark.parametrize("how", ["worker", "node"])
def test_a_second_death_crashes_the_job_alone(run, db, how):
    nodes = [node("ash"), node("birch"), node("cedar")]
    fleet = run(nodes, fate=lambda node, order: how if order.job.scheme == "alpha" else None)
    assert sum(scheme == "alpha" for _, scheme, _ in fleet.started) == 2
    (row,) = (row for row in load_rows(db) if row["scheme"] == "alpha")
    assert row["status"] == "crashed"
    assert f"its {how} died ({row['host']})" in row["reason"]
    assert [rounds for _, _, rounds in times(db)] == [6, 6, 6]


def test_a_worker_that_goes_just_before_its_node_is_one_death(run, db):
    deaths = ["node", "worker"]
    run([node("ash"), node("birch")], JOBS[:1], lambda *_: deaths.pop() if deaths else None)
    assert times(db) == [("alpha", "birch", 6)]


def test_another_kind_stands_in_for_the_dead_and_the_result_says_so(run, db):
    jobs = [replace(JOBS[0], effort=replace(EFFORT, rounds=1)), JOBS[1]]
    run([node("ash"), node("odd", cpu="Old")], jobs, dies("ash", "beta", 2))
    assert times(db) == [("alpha", "ash", 1, "one_process"), ("beta", "odd", 6, "other_machine")]
    assert notes(db) == [MIXED]
    with open_results(db) as results:
        assert "; odd (Old" in results.run().machine


def test_when_every_node_has_died_resume_continues_each_job_where_it_began(run, db):
    def fate(node, order):
        return "node" if (node.name, order.round) == ("ash", 4) else None

    with pytest.raises(PairbenchError, match="every node that could measure has died"):
        run([node("ash")], JOBS[:1], fate)
    fleet = run([node("acacia"), node("ash")], JOBS[:1], resume=True)
    assert fleet.started == [("ash", "alpha", 4), ("ash", "alpha", 5)]
    assert times(db) == [("alpha", "ash", 6)]


def test_kept_rounds_of_a_plugin_that_no_longer_builds_wait_for_another_resume(run, db):
    run([node("ash")], JOBS[:1], dies("ash", "alpha", 4, "stop"))
    fleet = run([node("ash")], JOBS[:2], broken=["alpha"], resume=True)
    assert fleet.started == [("ash", "beta", number) for number in range(6)]
    run([node("ash")], JOBS[:2], resume=True)
    assert times(db) == [("alpha", "ash", 6), ("beta", "ash", 6)]


def test_resume_keeps_finished_cases_of_a_node_that_left_but_not_its_unfinished_ones(run, db):
    jobs = [replace(each, effort=replace(EFFORT, rounds=1)) for each in JOBS[:2]] + JOBS[2:3]
    run([node("ash"), node("birch")], jobs, dies("ash", "gamma", 2, "stop"))
    fleet = run([node("birch")], jobs, resume=True)
    assert fleet.started == [("birch", "gamma", number) for number in range(6)]
    assert [row[:2] for row in times(db)] == [
        ("alpha", "ash"),
        ("beta", "birch"),
        ("gamma", "birch"),
    ]
    assert notes(db) == []


@pytest.mark.parametrize(
    "other",
    [
        {"name": "stranger"},
        {"name": "ash", "arithmetic": "ifma"},
        {"name": "ash", "software": "clang"},
    ],
)
def test_resume_keeps_nothing_from_another_host_level_or_build(run, other):
    run([node("ash")], JOBS[:1])
    assert len(run([node(**other)], JOBS[:1], resume=True).started) == 6


def test_compare_judges_across_like_nodes_but_not_across_levels(run, db):
    run([node("ash"), node("birch")], JOBS[:1])
    run([node("birch"), node("ash")], JOBS[:1])
    run([node("ash", arithmetic="ifma")], JOBS[:1])
    with open_results(db) as results:
        alike, levels = (find_difference(results, 1, results, other) for other in (2, 3))

    def encrypt(found):
        wanted = ("encrypt", "time")
        return next(c for c in found.changes if (c.after.operation, c.after.metric) == wanted)

    change = encrypt(alike)
    assert (change.before.host, change.after.host, change.verdict) == ("ash", "birch", "unchanged")
    assert not [note for note in alike.notes if "differ" in note]
    assert encrypt(levels).verdict == "not_judged"
    assert "levels of arithmetic differ (portable against ifma)" in levels.notes[0]


@pytest.mark.parametrize("order", [1, -1])
def test_merging_a_copy_from_before_a_death_pools_no_two_hosts(run, db, tmp_path, order):
    early, merged = tmp_path / "early.sqlite", tmp_path / "merged.sqlite"

    def fate(node, order):
        if death := dies("ash", "alpha", 3)(node, order):
            for part in ("", "-wal"):
                shutil.copy(f"{db}{part}", f"{early}{part}")
        return death

    run([node("ash"), node("birch")], JOBS[:1], fate)
    merge([early, db][::order], merged)
    assert times(merged, "all") == [("alpha", "birch", 6)]


def test_machines_of_one_name_are_two_hosts(run, db):
    twins = [replace(node("ubuntu", machine=key), id=key) for key in "ab"]
    name_apart([*twins, ash := node("ash")], {"a": "10.0.0.1", "b": "10.0.0.2"})
    assert ash.name == "ash"
    run(twins, JOBS[:1], dies("ubuntu@10.0.0.1", "alpha", 0))
    assert times(db) == [("alpha", "ubuntu@10.0.0.2", 6)]
