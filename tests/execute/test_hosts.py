"""A run honours its host's limits, and never pools two kinds of core or two models of CPU."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from runner.cli.main import main
from runner.comparison.finding import find_difference
from runner.execute.environment import describe_host
from runner.execute.opening import open_fleet
from runner.execute.ray import survey
from runner.execute.seating import count_workers
from runner.results.pools import pool_hosts
from runner.results.reading import Selection, open_results
from tests.support.machines import ARM, EPYC, GIB, Machine
from tests.support.results import HOST, job, plan, report, start, write_run
from tests.support.stores import merge

JOBS = [job(name) for name in ("alpha", "beta", "gamma")]
MILAN, TURIN = EPYC.format(25, 1), EPYC.format(26, 2)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path / "machine", monkeypatch)


@pytest.fixture
def limited(machine):
    machine.is_in_group(2, "/job/step")
    machine.limit(2, "job", cpus=2, memory=4 * GIB, used=GIB)
    return machine


@pytest.fixture
def db(tmp_path):
    return tmp_path / "results.sqlite"


def surveyed(ray_cpus=64):
    return survey.to_node(survey.describe("auto"), "id", ray_cpus, {})


def unbounded(db):
    return replace(plan(db, JOBS), workers=None)


def test_workers_keep_within_a_quota_here_and_on_each_container_of_a_cluster(limited, db):
    with open_fleet(unbounded(db), print) as fleet:
        assert (fleet.workers, fleet.serving[0].memory) == (2, 3 * GIB)
    assert count_workers(unbounded(db), [surveyed()]) == 2
    assert count_workers(unbounded(db), [surveyed(), surveyed()]) == 4


def test_a_case_over_the_groups_memory_is_refused(limited, db, capsys):
    assert main(["scheme=bgw05_special", "n=10M", "executor=local", f"db={db}"]) == 2
    assert "more than the 3.00 GiB that are free" in " ".join(capsys.readouterr().err.split())


def test_doctor_shows_the_limits_and_the_kind_of_core(limited, capsys):
    limited.is_hybrid()
    assert main(["doctor", "--format", "json"]) == 0
    said = {each["name"]: each["value"] for each in json.loads(capsys.readouterr().out)}
    assert (said["cores for jobs"], said["kind of core"]) == ("2 of 16 CPUs", "performance")
    assert (said["memory limit"], said["free memory"]) == ("4.00 GiB", "3.00 GiB")


@pytest.mark.slow
def test_ray_is_told_the_groups_memory(limited):
    program = f"""
import sys
from pathlib import Path
from runner.execute.processes.signals import leaving_no_process
from runner.execute.ray.executor import RayExecutor
from runner.measure import probes
probes.ROOT = Path({str(limited.root)!r})
with leaving_no_process():
    executor = RayExecutor(1)
    memory = sys.modules["ray"].cluster_resources()["memory"]
    executor.close()
print(int(memory))
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) == 3 * GIB


@pytest.mark.parametrize("cpus", [(MILAN, TURIN), (ARM.format("0xd0c"), ARM.format("0xd4f"))])
def test_cpus_of_one_name_and_two_generations_are_two_kinds_of_node(machine, cpus):
    nodes = []
    for cpu in (*cpus, cpus[0]):
        machine.has_cpus([cpu] * 2)
        nodes.append(surveyed())
    assert nodes[0].kind == nodes[2].kind != nodes[1].kind
    assert list(nodes[0].differences(nodes[1])) == ["CPU model"]


def test_resume_continues_on_cores_of_the_same_kind_and_on_no_other(machine, db):
    machine.is_hybrid()
    recorder = start(db, JOBS, host=describe_host("auto"))
    recorder.record(0, report(JOBS[0]), concurrent_jobs=1)
    recorder.finish("interrupted")
    kinds = set()
    for allowed, kept in (([8, 9], set()), ([6, 7, 8], {0})):
        machine.allow(allowed)
        kinds.add(surveyed().kind)
        recorder = start(db, JOBS, host=describe_host("auto"), resume=True)
        assert recorder.rounds_done(0, 0) == kept
        recorder.finish("interrupted")
    assert len(kinds) == 2


def modelled(model, **more):
    return HOST | {"cpu_model": model} | more


@pytest.mark.parametrize(
    ("before", "after", "is_one_host"),
    [
        (modelled("Milan"), modelled("Turin"), False),
        (modelled("M", core_kind="performance"), modelled("M", core_kind="efficiency"), False),
        (HOST, modelled("Milan"), True),
        (HOST, modelled("Milan", cores=4), False),
        (HOST, modelled("M", core_kind="performance"), False),
    ],
)
def test_a_host_without_a_recorded_model_is_the_later_one_that_agrees_in_all_else(
    db, tmp_path, before, after, is_one_host
):
    write_run(db, JOBS[:1], host=before)
    write_run(other := tmp_path / "other.sqlite", JOBS[:1], lambda job: 0.03, host=after)
    merge([other], db)
    with open_results(db) as results:
        # Tables, predictions and advice combine the rows of one `host_id`.
        assert len({row.host_id for row in results.rows(Selection())}) == 2 - is_one_host
        verdicts = {each.verdict for each in find_difference(results, 1, results, 2).changes}
    assert ("regression" in verdicts) == is_one_host


def test_a_host_without_a_recorded_model_never_joins_two_models():
    hosts = {1: HOST, 2: modelled("Milan"), 3: modelled("Turin")}
    assert pool_hosts(hosts, []) == {1: 1, 2: 2, 3: 3}
    birch = HOST | {"name": "birch"}
    hosts = {1: HOST, 2: birch, 3: modelled("Milan"), 4: modelled("Turin", name="birch")}
    cluster = {"nodes": [{"host": host, "kind": "one"} for host in (HOST, birch)]}
    assert pool_hosts(hosts, [cluster]) == {1: 1, 2: 1, 3: 3, 4: 4}
