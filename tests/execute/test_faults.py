"""After each fault: finished cases survive, the file is sound, no process is left, the run is not
running, and resume=true measures exactly what is missing. `Sweep` asserts these."""

import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from runner import load_rows
from tests.support.commands import only, pairbench, processes_marked, start
from tests.support.plugins import scaffold
from tests.support.sweeps import SUBSETS, Sweep, is_measuring, wait_for

slow = pytest.mark.slow


@pytest.fixture
def sweep(tmp_path):
    with Sweep(tmp_path) as made:
        yield made


def homes_of_ray(folder):
    homes = set()
    for process in processes_marked(folder):
        with suppress(psutil.Error):
            if process.name() in ("gcs_server", "raylet"):
                homes.add(Path(process.environ()["HOME"]))
    return homes


@pytest.mark.parametrize("executor", ["local", pytest.param("ray", marks=slow)])
def test_killed_driver(sweep, executor):
    run = sweep.start_and_stall(executor)
    finished, homes = sweep.finished(), homes_of_ray(sweep.folder)
    assert sweep.states() == ["running"]
    run.kill()
    sweep.assert_sound(run.communicate()[1])
    assert sweep.states() == ["died"]
    assert sweep.finished() == finished
    assert not any(home.exists() for home in homes)
    sweep.assert_resumes()


def ctrl_c(run):
    os.killpg(run.pid, signal.SIGINT)  # as a terminal does


def ctrl_c_until_it_ends(run):
    while run.poll() is None:
        ctrl_c(run)
        time.sleep(0.02)


def terminate(run):
    run.terminate()


def hang_up(run):
    run.send_signal(signal.SIGHUP)


def kill(run):
    run.kill()


@pytest.fixture
def without_nohup():
    """A run that inherits `nohup` from these tests rightly ignores a hang-up."""
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, inherited)


@slow
@pytest.mark.parametrize(
    ("executor", "stop"),
    [
        ("local", ctrl_c),
        ("local", hang_up),
        ("ray", ctrl_c_until_it_ends),
        ("ray", terminate),
    ],
)
def test_interrupt(without_nohup, sweep, executor, stop):
    run = sweep.start_and_stall(executor)
    finished = sweep.finished()
    stop(run)
    _, said = run.communicate(timeout=60)
    assert run.returncode == 130, said
    assert "add resume=true" in said
    assert not processes_marked(sweep.folder)
    assert list(sweep.db.parent.iterdir()) == [sweep.db]
    sweep.assert_sound(said)
    assert sweep.states() == ["interrupted"]
    assert sweep.finished() == finished
    sweep.assert_resumes()


@slow
@pytest.mark.parametrize("stop", [ctrl_c, terminate, kill])
def test_stop_while_ray_starts(sweep, stop):
    run = sweep.start(executor="ray")
    (home,) = wait_for(lambda: homes_of_ray(sweep.folder))
    stop(run)
    _, said = run.communicate(timeout=90)
    assert run.returncode == (-signal.SIGKILL if stop is kill else 130), said
    sweep.assert_sound(said)
    assert not home.exists()


@slow
@pytest.mark.parametrize("stop", [ctrl_c, terminate])
def test_stop_while_a_plugin_compiles(tmp_path, stop):
    scaffold(tmp_path, "mine", "c++")
    compiler = f"{sys.executable} -c \"import time; open('begun', 'w'); time.sleep(600)\""
    (tmp_path / "c++").write_text(f"#!/bin/sh\n{compiler}\nexit 1\n")
    (tmp_path / "c++").chmod(0o755)
    environment = os.environ | {"CXX": str(tmp_path / "c++"), "PAIRBENCH_CACHE": str(tmp_path)}
    run = start("scheme=mine", cwd=tmp_path, env=environment, start_new_session=True)
    wait_for((tmp_path / "begun").exists)
    stop(run)
    _, said = run.communicate(timeout=60)
    assert (run.returncode, said) == (130, "compiling mine\n")
    assert not processes_marked(tmp_path)


@slow
@pytest.mark.parametrize(
    ("code", "limit", "status"),
    [
        ("daemon(); sys.exit(0)", "limits.timeout=1h", "crashed"),
        ("daemon(); os.kill(os.getppid(), 9); stall()", "limits.timeout=1h", "crashed"),
        ("[bytearray(1 << 20) for _ in iter(int, 1)]", "limits.memory=200MiB", "out_of_memory"),
        ("os.fork()\nwhile True: print('x' * 10**6)", "limits.timeout=5", "timeout"),
    ],
    ids=["exits", "its fork server is killed", "leaks", "forks and floods"],
)
def test_faulty_plugin(sweep, code, limit, status):
    sweep.arm(code)
    said = pairbench(*sweep.keys(), limit, cwd=sweep.folder, status=1).stderr
    assert only(load_rows(sweep.db), n=5, subset=3)["status"] == status
    assert len(sweep.finished()) == 5
    assert not processes_marked(sweep.folder)
    sweep.assert_sound(said)
    sweep.assert_resumes()


@slow
def test_two_runs_and_the_dashboard_share_a_file(tmp_path):
    with Sweep(tmp_path, jobs=10) as sweep:
        keys = "dashboard", "--db", str(sweep.db), "--port", "0"
        with start(*keys, cwd=tmp_path.parent) as dashboard:
            try:
                address = re.search(r"http://127.0.0.1:\d+", dashboard.stdout.readline())[0]
                runs = [sweep.start(f"seed={seed}", stdout=subprocess.DEVNULL) for seed in (1, 2)]
                shown = set()
                while any(run.poll() is None for run in runs):
                    for route in ("runs", "measurements"):
                        with urlopen(f"{address}/api/{route}") as answer:
                            shown.add(json.dumps(json.load(answer)))
                    time.sleep(0.1)
            finally:
                dashboard.terminate()
        assert [run.returncode for run in runs] == [0, 0], [run.stderr.read() for run in runs]
        assert any('"running"' in each for each in shown)
        assert sweep.states() == ["finished", "finished"]
        assert sweep.query("PRAGMA integrity_check") == [("ok",)]
        assert sorted(sweep.rounds()) == sorted(2 * list(sweep.planned))
        assert not processes_marked(tmp_path)
        pairbench(*sweep.keys(), "resume=true", cwd=tmp_path)
        assert len((tmp_path / "measured").read_text().splitlines()) == 2 * len(sweep.planned)


def kill_one(sweep, run, victim, chance):
    """Waits until the run is under way, and then for a random time."""
    log = sweep.folder / "measured"
    if victim == "starting driver":
        wait_for(lambda: run.poll() is not None or has_open(run, sweep.db))
    else:
        before = log.stat().st_size
        wait_for(lambda: run.poll() is not None or log.stat().st_size > before)
    time.sleep(chance.uniform(0, 0.15))
    assert run.poll() is None, run.stderr.read()
    if "driver" in victim:
        run.kill()
    else:
        wait_for(lambda: strike(run, victim, chance))


def strike(run, victim, chance):
    """Whether it found a measuring process, and killed that or its Ray worker."""
    assert run.poll() is None
    with suppress(psutil.Error, IndexError):
        below = psutil.Process(run.pid).children(recursive=True)
        process = chance.choice([each for each in below if is_measuring(each)])
        target = process.parents()[1] if victim == "worker" else process
        if target in below:
            target.kill()
            return True
    return False


def has_open(run, file):
    with suppress(psutil.Error):
        return any(each.path == str(file) for each in psutil.Process(run.pid).open_files())
    return False


@slow
def test_thirty_kills_at_random_moments_lose_no_finished_case_and_store_none_twice(tmp_path):
    chance = random.Random(30)
    lives = [
        *2 * [("local", ["starting driver"])],
        *4 * [("local", ["driver"])],
        *4 * [("local", ["measuring", "measuring", "driver"])],
        *2 * [("ray", ["worker", "measuring", "worker", "worker", "worker", "driver"])],
    ]
    assert sum(len(victims) for _, victims in lives) == 30
    lives[1:] = chance.sample(lives[1:], len(lives) - 1)  # the first meets a file that is new
    with Sweep(tmp_path, jobs=500, rounds=1) as sweep:
        (tmp_path / "measured").touch()
        finished = {}
        for executor, victims in lives:
            run = sweep.start("resume=true", executor=executor, workers=2)
            for victim in victims:
                kill_one(sweep, run, victim, chance)
            sweep.assert_sound(run.communicate()[1])
            earlier, finished = finished, sweep.finished()
            assert earlier.items() <= finished.items()
        assert len(finished) > 10
        # The sweep was long so as to outlast the kills. Its jobs that have begun are enough now.
        begun = (tmp_path / "measured").read_text().splitlines()
        sweep.sizes = sorted({int(line.split()[0]) for line in begun} | {4})
        sweep.assert_resumes()
        encrypts = [
            (row["params"]["n"], row["params"]["subset"], row["rounds"])
            for row in load_rows(sweep.db, "all")
            if (row["operation"], row["metric"], row["status"]) == ("encrypt", "time", "ok")
        ]
        assert sorted(encrypts) == [(n, k, 1) for n in sweep.sizes for k in SUBSETS]
