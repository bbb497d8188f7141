"""The instrument against operations whose cost is known, on the real clock."""

import shutil
import time
from pathlib import Path

import pytest

from runner import _native, load_rows
from runner.measure import speed
from tests.support.commands import measure, only, pairbench
from tests.support.plugins import scaffold

MIB = 1 << 20


def misreadings(rows):
    def timed(operation):
        return only(rows, operation=operation, metric="time")

    def worked(operation):
        """A short call that waited for a busy CPU is flagged, and then its CPU time tells."""
        metric = "cpu_time" if "preempted" in timed(operation)["flags"] else "time"
        return only(rows, operation=operation, metric=metric)["value"]

    holds = {
        "10 us": timed("spin_10us")["value"] == pytest.approx(10e-6, rel=0.05),
        "1 ms": timed("spin_1ms")["value"] == pytest.approx(1e-3, rel=0.05),
        "200 ms": timed("spin_200ms")["value"] == pytest.approx(0.2, rel=0.05),
        "empty": timed("empty")["value"] < 50e-9,
        "doubling": 1.8 < worked("double_chain") / worked("chain") < 2.2,
        "sleep outside": timed("slow_outside")["value"] == pytest.approx(1e-3, rel=0.05),
        "sleep inside": "preempted" in timed("sleep")["flags"],
        "no false alarm": "preempted" not in timed("spin_10us")["flags"],
    }
    return {name for name, held in holds.items() if not held}


def test_known_times_and_memory_read_true(tmp_path):
    shutil.copytree(Path(__file__).parent / "probe", tmp_path / "plugins/probe")
    rows = measure("scheme=instrument", cwd=tmp_path)
    assert only(rows, operation="buffer", metric="memory")["value"] == pytest.approx(64 * MIB, 0.02)
    aligned = only(rows, operation="aligned_buffer", metric="memory")["value"]
    assert aligned == pytest.approx(2 * 33 * MIB, abs=16 << 10)
    assert only(rows, operation="empty", metric="memory")["value"] == 0
    assert {row["curve"] for row in rows} == {None}

    # A busy neighbour can spoil a reading, but not the same one every time.
    wrong = misreadings(rows)
    for _ in range(5):
        if wrong:
            wrong &= misreadings(measure("scheme=instrument", cwd=tmp_path))
    assert not wrong


def test_call_that_outlasts_the_budget_is_the_only_sample_of_all_rounds(tmp_path):
    nap = "__import__('time').sleep(0.4)\n        t = rng.scalar()"
    scaffold(tmp_path, "slow", edits=[("t = rng.scalar()", nap)])
    (tmp_path / "conf/profile").mkdir(parents=True)
    (tmp_path / "conf/profile/brief.yaml").write_text(
        "rounds: 6\nwarm_up: 1ms\nshortest_sample: 1ms\nsamples: 3\nbudget: 0.2s\n"
    )
    run = pairbench("scheme=slow", "n=4", "profile=brief", "executor=local", cwd=tmp_path)
    assert "round 2" not in run.stderr
    row = only(load_rows(tmp_path / "results.sqlite"), operation="encrypt", metric="time")
    assert (row["samples"], row["rounds"], row["ci_low"]) == (1, 1, None)
    assert row["value"] >= 0.4
    assert "few_samples" in row["flags"]


@pytest.mark.slow
def test_one_seed_gives_one_first_ciphertext_under_every_profile_and_worker_count(tmp_path):
    log = "open('log', 'a').write(f'{len(S)} {list(S)} {int(t)}\\n')\n        return self.Header("
    scaffold(tmp_path, "logged", edits=[("return self.Header(", log)])

    def first_ciphertext(*keys):
        (tmp_path / "log").write_text("")
        pairbench("scheme=logged", "n=40", "subset=7", "executor=local", *keys, cwd=tmp_path)
        return next(line for line in (tmp_path / "log").open() if line.startswith("7 "))

    quick = first_ciphertext("profile=quick")
    assert first_ciphertext("profile=standard", "workers=2") == quick
    assert first_ciphertext("profile=quick", "seed=2") != quick


def test_python_plugins_report_memory_counts_and_language(tmp_path):
    scaffold(tmp_path, "mine")
    rows = measure("scheme=mine", "n=5000", cwd=tmp_path)
    assert {row["language"] for row in rows} == {"python"}
    assert only(rows, operation="setup", metric="memory")["value"] > 5000 * (32 + 64)
    assert only(rows, operation="decrypt", metric="count_pairing")["value"] == 1


def test_the_reference_loop_also_runs_during_a_long_call_and_never_after_it():
    def passes_during(work):
        _native.start_speed_watch()
        work()
        seconds, clock, passes = _native.stop_speed_watch()
        assert 0 < seconds < 0.01
        assert min(clock, _native.clock_share()) > 0
        return passes

    def spin():
        end = time.thread_time() + 0.2
        while time.thread_time() < end:
            pass

    assert passes_during(spin) > 3
    assert passes_during(lambda: time.sleep(0.1)) == 2
    before = _native.stop_speed_watch()[-1]
    spin()
    assert _native.stop_speed_watch()[-1] == before + 1  # its own pass


@pytest.mark.parametrize(("clock", "loop"), [(1, 16e-6), (0.75, 12e-6), (1.2, 16e-6)])
def test_a_clock_that_the_calls_lower_is_not_blamed_on_the_host(monkeypatch, clock, loop):
    monkeypatch.setattr(_native, "stop_speed_watch", lambda: (16e-6, clock, 2))
    assert speed.stop_watch() == pytest.approx(loop)


def test_a_sample_waits_for_a_clock_that_earlier_work_lowered(monkeypatch):
    shares, unread = [0.8, 0.83, 0.99, 1.0], []
    monkeypatch.setattr(speed, "_LONGEST_WAIT", 60)
    monkeypatch.setattr(_native, "clock_share", lambda: shares.pop(0))
    monkeypatch.setattr(_native, "start_speed_watch", lambda: unread.extend(shares))
    speed.start_watch()
    assert unread == [1.0]


def test_a_clock_that_stays_low_does_not_hold_up_a_sample(monkeypatch):
    started = []
    monkeypatch.setattr(_native, "clock_share", lambda: 0.8)
    monkeypatch.setattr(_native, "start_speed_watch", lambda: started.append(True))
    speed.start_watch()
    assert started
