"""One order at a time, on real measuring processes."""

import json
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from runner.catalog.discovery import load_catalog
from runner.catalog.locate import locate
from runner.execute.processes.supervisor import run_order
from runner.measure.order import Order
from runner.spec.plan import make_plan
from tests.support.sweeps import ROUNDS, Sweep, wait_for

NOTE_PROCESS = "Path('process').write_text(str([os.getpid(), os.getppid()]))"


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    with Sweep(tmp_path_factory.mktemp("orders")) as sweep:
        catalog = load_catalog(sweep.folder)
        keys = "scheme=mine", "n=5", "subset=[3,2]", "profile=least"
        (job,) = make_plan(list(keys), catalog).jobs
        yield sweep, Order(job, locate(catalog.scheme("mine"), catalog, print), 0, [0, 1])


@pytest.fixture
def run(prepared, monkeypatch):
    """The reports of two cases, of which the first runs `code`."""
    sweep, order = prepared
    monkeypatch.chdir(sweep.folder)

    def run_with(code, number=0, **changes):
        Path("measured").write_text("5 3\n" * (ROUNDS - 1))
        sweep.arm(code)
        return list(run_order(replace(order, round=number, job=replace(order.job, **changes))))

    return run_with


def sleepers():
    return [
        process
        for process in psutil.process_iter(["cwd", "name"])
        if process.info == {"cwd": str(Path.cwd()), "name": "sleep"}
    ]


def noted():
    return json.loads(Path("process").read_text())


@pytest.mark.parametrize(
    ("code", "status", "reason"),
    [
        ("", "ok", None),
        ("os.fork()", "ok", None),
        ("if os.fork() == 0:\n  while True: print('x' * 10**6)", "ok", None),
        ("sys.stdout.write('x' * 10**8)", "ok", None),
        ("assert sys.stdin.read() == ''", "ok", None),
        ("assert Path('/proc/self/oom_score_adj').read_text() == '1000\\n'", "ok", None),
        ("sys.exit(0)", "crashed", "the process exited with status 0"),
        ("sys.exit('no more')", "crashed", "the process exited with status 1: no more"),
        ("__import__('ctypes').CDLL(None).exit(7)", "crashed", "the process exited with status 7"),
        (
            "raise KeyboardInterrupt",
            "crashed",
            "the process exited with status 1: KeyboardInterrupt:",
        ),
        ("os.kill(os.getpid(), 9)", "crashed", "the process ended with Killed (signal 9)"),
        ("os.killpg(0, 15)", "crashed", "the process ended with Terminated (signal 15)"),
    ],
)
def test_each_case_gets_one_report_and_no_daemon_outlives_the_round(run, code, status, reason):
    reports = run(f"daemon()\n{code}")
    assert [(r.case, r.status, r.reason) for r in reports] == [(0, status, reason), (1, "ok", None)]
    assert not sleepers()


def test_leak_ends_at_the_limit_and_spares_the_next_case(run):
    leak = "import builtins; builtins.kept = []\nwhile True: kept.append(bytearray(1 << 16))"
    first, second = run(leak, memory_limit=100 << 20)
    assert (first.status, second.status) == ("out_of_memory", "ok")


def test_endless_flood_does_not_hold_off_the_timeout(run):
    reports = run("daemon()\nwhile True: print('x' * 10**6)", timeout=0.5)
    assert [report.status for report in reports] == ["timeout", "timeout"]
    assert not sleepers()


def test_orders_share_a_server_but_no_process_and_rounds_share_neither(run):
    pairs = []
    for number in (0, 0, 1):
        run(NOTE_PROCESS, number)
        pairs.append(noted())
    processes, servers = zip(*pairs, strict=True)
    assert len(set(processes)) == 3
    assert servers[0] == servers[1] != servers[2]
    assert not psutil.pid_exists(servers[0])


def test_server_that_dies_between_orders_costs_no_case(run):
    run(NOTE_PROCESS)
    server = psutil.Process(noted()[1])
    server.kill()
    wait_for(lambda: server.status() == psutil.STATUS_ZOMBIE)
    assert [report.status for report in run("")] == ["ok", "ok"]


def test_orders_leave_no_descriptor_open(run):
    run("")
    before = psutil.Process().num_fds()
    for code in ("os._exit(1)", "os.kill(os.getppid(), 9); stall()", ""):
        run(code)
    assert psutil.Process().num_fds() <= before


def test_a_run_outlives_its_working_folder(prepared, tmp_path, monkeypatch):
    sweep, order = prepared
    keys = ["scheme=mine", "n=5", "subset=4", "profile=least"]  # a case that writes no note
    (job,) = make_plan(keys, load_catalog(sweep.folder)).jobs
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    reports = run_order(replace(order, job=job, cases=[0]))
    assert [(report.status, report.reason) for report in reports] == [("ok", None)]
