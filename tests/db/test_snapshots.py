"""How many copies of a file its readers take, and how long they keep them."""

import gc
import sqlite3
from types import SimpleNamespace

import pytest

from db.reading import snapshot, snapshot_of, spare_running_runs
from runner.results.reading import export_rows
from tests.support.results import job, measure, start, write_run


def is_open(taken):
    try:
        return bool(taken.copy.execute("SELECT 1").fetchall())
    except sqlite3.ProgrammingError:
        return False


def test_a_replaced_snapshot_is_closed_by_its_last_reader_without_the_collector(tmp_path, request):
    path, taken = tmp_path / "r.sqlite", []
    write_run(path, [job()])
    gc.disable()
    request.addfinalizer(gc.enable)
    with snapshot_of(path) as held:
        for _ in range(3):
            write_run(path, [])
            with snapshot_of(path) as each:
                taken.append(each)
                export_rows(path, 1)
        with snapshot_of(path) as latest:
            assert is_open(held)
    assert [is_open(each) for each in (held, *taken[:2], latest)] == [False, False, False, True]


@pytest.fixture
def clock(monkeypatch):
    """By it, a copy takes one second."""
    clock, take = SimpleNamespace(now=0.0, time=snapshot.time.time), snapshot.Snapshot._take

    def slowly(*arguments):
        clock.now += 1
        take(*arguments)

    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(snapshot, "time", clock)
    monkeypatch.setattr(snapshot.Snapshot, "_take", slowly)
    monkeypatch.setattr(snapshot, "_latest", None)
    monkeypatch.setattr(snapshot, "_may_lag", False)
    return clock


def test_only_a_server_and_only_during_a_run_reuses_a_copy_for_ten_times_its_cost(tmp_path, clock):
    path, jobs = tmp_path / "r.sqlite", [job(n=n) for n in (200, 300)]
    recorder = start(path, jobs)
    assert export_rows(path) == []
    measure(recorder, 0, jobs[0])
    assert len(export_rows(path)) == 7

    spare_running_runs()
    measure(recorder, 1, jobs[1])
    recorder.finish("finished")
    clock.now += 8.9
    assert len(export_rows(path)) == 7
    clock.now += 0.2
    assert len(export_rows(path)) == 14
    write_run(path, jobs)
    assert len(export_rows(path, "all")) == 28
