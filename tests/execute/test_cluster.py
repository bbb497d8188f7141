"""Runs on a real Ray cluster of several nodes on loopback."""

import json
import os
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from runner import load_rows
from runner.measure import host
from tests.execute.test_ray import is_loopback, wait_for
from tests.support.cluster import LoopbackCluster
from tests.support.commands import only, pairbench, processes_marked, start
from tests.support.plugins import scaffold

pytestmark = pytest.mark.slow

# Notes every address that the driver's Python looks up or turns to.
WATCH = """
import sys
def note(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind", "socket.getaddrinfo"):
        where = arguments if event == "socket.getaddrinfo" else arguments[1]
        if isinstance(where, tuple):
            with open({log!r}, "a") as log:
                print(where[0], file=log)
sys.addaudithook(note)
"""
# Its first case ends, and its second waits for as long as the node's folder holds `stall`.
STALL = (
    "while len(S) == 50 and __import__('os').path.exists('stall'):\n"
    "            open('stalled', 'w').close(); __import__('time').sleep(0.05)\n"
    "        t = rng.scalar()"
)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    made = LoopbackCluster(tmp_path_factory.mktemp("cluster"))
    yield made
    made.close()
    assert not [each for folder in made.folder.iterdir() for each in processes_marked(folder)]


@pytest.fixture
def cluster(shared, monkeypatch):
    monkeypatch.setenv("RAY_AUTH_TOKEN", shared.token)
    for name in shared.nodes - {"ash", "birch"}:
        shared.kill(name)
    for name in sorted({"ash", "birch"} - shared.nodes):
        shared.add(name)
    for mark in shared.folder.glob("*/stall*"):
        mark.unlink()
    return shared


def on(cluster):
    return f"executor.address={cluster.address}", "profile=quick", "--format", "json"


def beginning_with(code, folder):
    """The variable that makes every Python process run this first."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(folder)}


def test_own_plugins_run_on_nodes_that_have_none_of_our_files(cluster, tmp_path):
    (project := tmp_path / "my project é").mkdir()
    include = '#include "../../../common.hpp"'
    (project / "common.hpp").write_text("#include <broadcast/family.hpp>\n")
    scaffold(project, "fast", "c++", edits=[("#include <broadcast/family.hpp>", include)])
    where = (
        "import os, sys; assert os.path.basename(os.getcwd()) == os.environ['PAIRBENCH_HOST_NAME']"
        "; assert __file__.startswith(os.getcwd()); assert len(os.sched_getaffinity(0)) == 1"
    )
    scaffold(project, "slow", edits=[("t = rng.scalar()", f"{where}; t = rng.scalar()")])
    shutil.copytree(Path(__file__).parents[1] / "network/relay", project / "plugins/relay")
    cases = (
        "cases=[{scheme:[fast,slow],n:[8,9]},{scheme:bgn05,curve:composite_2x512},"
        "{scheme:echo,outcome:returns}]"
    )
    watch = beginning_with(WATCH.format(log=str(tmp_path / "log")), tmp_path / "watch")
    environment = os.environ | watch | {"PAIRBENCH_CACHE": str(tmp_path / "unused")}
    addresses = set()
    with (tmp_path / "rows").open("w") as output:
        run = start(cases, *on(cluster), cwd=project, stdout=output, env=environment)
        while run.poll() is None:
            with suppress(psutil.Error):
                rays = psutil.Process(cluster.pid).children(recursive=True)
                for process in (psutil.Process(run.pid), *rays):
                    for each in process.net_connections("inet"):
                        addresses.update(filter(None, (each.laddr, each.raddr)))
            time.sleep(1)
    said = run.stderr.read()
    assert run.returncode == 0, said

    assert f"note: on the cluster at {cluster.address}: ash, birch" in said
    assert "compiling fast on ash, birch" in said
    rows = json.loads((tmp_path / "rows").read_text())
    assert {row["scheme"] for row in rows if row["value"]} == {"fast", "slow", "bgn05", "echo"}
    both = len(host.measuring_cpus()) > 1  # nodes on one machine share its cores
    assert {row["host"] for row in rows} == ({"ash", "birch"} if both else {"ash"})
    for name in cluster.nodes:
        assert len(list((cluster.folder / name).glob("cache/plugins/fast-*.so"))) == 1
    assert list(cluster.folder.glob("*/cache/primes/composite_2x512-1.json"))
    assert not (tmp_path / "unused").exists()

    assert addresses
    assert [address for address in addresses if not is_loopback(address)] == []
    assert {"127.0.0.1"} <= set((tmp_path / "log").read_text().split()) <= {"127.0.0.1", "::1"}

    shown = " ".join(pairbench("show", cwd=project).stdout.split())
    assert "on ash, birch (" in shown
    assert "Hosts are mixed" not in shown
    again = pairbench(cases, *on(cluster), "resume=true", cwd=project)
    assert "compiling" not in again.stderr
    assert {row["run"] for row in json.loads(again.stdout)} == {1}


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import os; os.environ['RAY_AUTH_TOKEN'] = 'wrong'", "refuses this token"),
        (
            "import collections, sys; fields = 'major minor micro releaselevel serial'\n"
            "sys.version_info = collections.namedtuple('v', fields)(3, 11, 99, 'final', 0)",
            "on Python 3.11.99",
        ),
        (
            "import psutil; psutil.process_iter = lambda *_, **__: []",
            "is not a node of the cluster",
        ),
    ],
    ids=["token", "python", "outsider"],
)
def test_a_driver_that_does_not_fit_gets_one_error(cluster, tmp_path, code, said):
    environment = os.environ | beginning_with(code, tmp_path / "first")
    run = pairbench("scheme=elgamal", *on(cluster), cwd=tmp_path, status=2, env=environment)
    error, _fix = (run.stdout + run.stderr).splitlines()
    assert said in error
    assert not (tmp_path / "results.sqlite").exists()


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import sys; sys.modules['runner'] = None", "lacks pairbench in "),
        (
            "import importlib.metadata as m; m.version = lambda _: '0.0.1'",
            "has pairbench 0.0.1, but",
        ),
    ],
    ids=["missing", "older"],
)
def test_a_node_without_our_pairbench_is_named(cluster, tmp_path, code, said):
    cluster.add("cedar", **beginning_with(code, tmp_path / "first"))
    run = pairbench("scheme=elgamal", *on(cluster), cwd=tmp_path, status=2)
    error, _fix = run.stderr.splitlines()
    assert error.startswith(f"error: the node cedar (127.0.0.1) {said}")
    assert not (tmp_path / "results.sqlite").exists()


def test_an_unlike_node_idles_and_a_broken_plugin_fails_alone(cluster, tmp_path):
    cluster.add("acacia", CXX="c++ -DUNLIKE")
    scaffold(tmp_path, "sound")
    folder = scaffold(tmp_path, "broken", "c++")
    (folder / "scheme.cpp").write_text("#error on purpose\n")
    run = pairbench("scheme=[sound,broken]", "n=4", *on(cluster), cwd=tmp_path, status=1)
    assert "left idle, so that times compare: acacia, with another plugin compiler" in run.stderr
    assert f"on ash, broken does not compile:\n{folder}/scheme.cpp:1" in run.stderr
    outcomes = {(row["scheme"], row["host"], row["status"]) for row in json.loads(run.stdout)}
    assert outcomes == {("sound", "ash", "ok"), ("broken", "ash", "crashed")}


def stalled_on_ash(cluster, folder):
    scaffold(folder, "mine", edits=[("t = rng.scalar()", STALL)])
    (cluster.folder / "ash/stall").touch()
    with (folder / "rows").open("w") as output:
        run = start(
            "scheme=mine", "n=100", "subset=[2,50]", *on(cluster), cwd=folder, stdout=output
        )
    wait_for(lambda: run.poll() is not None or (cluster.folder / "ash/stalled").exists())
    assert run.poll() is None, run.stderr.read()
    wait_for(lambda: load_rows(folder / "results.sqlite"))
    return run


def test_an_interrupt_ends_the_jobs_and_leaves_the_cluster_up(cluster, tmp_path):
    def measuring():
        there = processes_marked(cluster.folder / "ash")
        return [each for each in there if "runner.measure" in " ".join(each.cmdline())]

    run = stalled_on_ash(cluster, tmp_path)
    assert measuring()
    run.send_signal(signal.SIGINT)
    _, said = run.communicate(timeout=60)
    assert run.returncode == 130, said
    wait_for(lambda: not measuring(), seconds=30)
    assert "raylet" in {each.name() for each in processes_marked(cluster.folder / "ash")}


def test_a_job_whose_node_dies_runs_again_elsewhere_and_is_stored_once(cluster, tmp_path):
    run = stalled_on_ash(cluster, tmp_path)
    cluster.kill("ash")
    _, said = run.communicate(timeout=120)
    assert run.returncode == 0, said
    assert "died (ash); running it again" in said
    rows = load_rows(tmp_path / "results.sqlite", "all")
    assert json.loads((tmp_path / "rows").read_text()) == rows
    hosts = [only(rows, operation="encrypt", metric="time", subset=s)["host"] for s in (2, 50)]
    assert hosts == ["ash", "birch"]
