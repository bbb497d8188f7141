"""Runs on a real, embedded Ray."""

import ipaddress
import json
import os
import time
from contextlib import suppress

import psutil
import pytest

from runner import load_rows
from runner.execute.ray.settings import private_environment
from tests.support.commands import measure, only, processes_marked, start
from tests.support.plugins import scaffold


def is_loopback(address):
    ip = ipaddress.ip_address(address.ip)
    return (getattr(ip, "ipv4_mapped", None) or ip).is_loopback


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def test_multirun_is_one_run_on_loopback_that_leaves_nothing_behind(tmp_path):
    folder = tmp_path / ("a long name é " * 9).strip()
    folder.mkdir()
    keys = "-m", "scheme=elgamal,bgw05_special", "n=20,30", "profile=quick", "--format", "json"
    addresses, programs = set(), set()
    with (tmp_path / "rows").open("w") as rows:
        run = start(*keys, cwd=folder, stdout=rows, env=os.environ | {"TMPDIR": str(folder)})
        while run.poll() is None:
            for process in processes_marked(folder):
                with suppress(psutil.Error):
                    programs.add(process.name())
                    for each in process.net_connections("inet"):
                        addresses.update(filter(None, (each.laddr, each.raddr)))
            time.sleep(0.1)
    assert run.returncode == 0, run.stderr.read()

    assert {"raylet", "gcs_server"} <= programs
    assert addresses
    assert [address for address in addresses if not is_loopback(address)] == []
    assert not processes_marked(folder)
    assert [path.name for path in folder.iterdir()] == ["results.sqlite"]

    rows = json.loads((tmp_path / "rows").read_text())
    assert {(row["run"], row["status"]) for row in rows} == {(1, "ok")}
    local = measure("scheme=bgw05_special", "n=30", cwd=tmp_path)
    wanted = {"scheme": "bgw05_special", "n": 30, "operation": "setup", "metric": "memory"}
    assert only(rows, **wanted)["value"] == pytest.approx(only(local, **wanted)["value"], rel=0.01)


def test_ray_gets_a_home_that_stops_it_asking_who_hosts_the_machine(tmp_path):
    before = dict(os.environ)
    with private_environment(tmp_path):
        assert os.environ["HOME"] == str(tmp_path)
        assert json.loads((tmp_path / "ray_bootstrap_config.yaml").read_text()) == {}
        assert os.environ["RAY_AUTH_MODE"] == "token"
        assert len(os.environ["RAY_AUTH_TOKEN"]) >= 32
        assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
    assert dict(os.environ) == before


def start_a_run_that_stalls(folder, executor):
    """Its first case ends, and its second waits for the file `go`."""
    stall = (
        "while len(S) == 50 and not __import__('os').path.exists('go'):\n"
        "            open('stalled', 'w').close(); __import__('time').sleep(0.05)\n"
        "        t = rng.scalar()"
    )
    scaffold(folder, "mine", edits=[("t = rng.scalar()", stall)])
    keys = "scheme=mine", "n=100", "subset=[2,50]", "profile=quick"
    run = start(*keys, f"executor={executor}", cwd=folder, start_new_session=True)
    wait_for((folder / "stalled").exists)
    wait_for(lambda: load_rows(folder / "results.sqlite"))
    return run, keys


@pytest.mark.slow
@pytest.mark.parametrize(("kills", "status"), [(1, "ok"), (2, "crashed")])
def test_job_of_a_killed_ray_worker_runs_again_once(tmp_path, kills, status):
    run, _ = start_a_run_that_stalls(tmp_path, "ray")
    for _ in range(kills):
        wait_for((tmp_path / "stalled").exists)
        (worker,) = (p for p in processes_marked(tmp_path) if p.name().startswith("ray::run_order"))
        measuring = worker.children(recursive=True)
        worker.kill()
        wait_for(lambda ended=measuring: not set(ended) & set(processes_marked(tmp_path)))
        (tmp_path / "stalled").unlink()
    (tmp_path / "go").touch()
    shown, said = run.communicate(timeout=60)
    assert run.returncode == kills - 1, said
    assert shown.startswith("Run 1")
    assert said.count("its Ray worker died; running it again") == 1
    rows = load_rows(tmp_path / "results.sqlite", "all")
    assert {row["status"] for row in rows if row["params"].get("subset") == 50} == {status}
    assert only(rows, operation="encrypt", metric="time", subset=2)["rounds"] == 1
    assert not processes_marked(tmp_path)
