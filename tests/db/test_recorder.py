import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from runner.execute.resuming import CaseProgress, stored_progress
from runner.jobs import Skipped
from runner.reports import CaseReport, Reading
from runner.results.reading import export_rows, open_results
from tests.support.results import (
    EFFORT,
    HOST,
    job,
    measure,
    plan,
    plugins,
    report,
    start,
    timed,
    write_run,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "r.sqlite"


def find(rows, operation, metric="time"):
    return [row for row in rows if (row["operation"], row["metric"]) == (operation, metric)]


def raw_samples(path):
    with closing(sqlite3.connect(path)) as connection:
        return [json.loads(text) for (text,) in connection.execute("SELECT per_call FROM samples")]


def test_an_export_row_has_the_documented_form(path):
    write_run(path, [job()])
    rows = export_rows(path)
    assert find(rows, "encrypt") == [
        {
            "run": 1,
            "host": "bench",
            "family": "broadcast",
            "scheme": "alpha",
            "curve": "bn254",
            "params": {"n": 1000, "subset": 100},
            "operation": "encrypt",
            "metric": "time",
            "unit": "s",
            "value": pytest.approx(0.01),
            "ci_low": pytest.approx(0.00995),
            "ci_high": pytest.approx(0.01005),
            "samples": 60,
            "rounds": 6,
            "flags": [],
            "status": "ok",
            "origin": "measured",
            "language": "c++",
            "caveats": [],
        }
    ]
    [size] = find(rows, "header", "size")
    assert (repr(size["value"]), size["ci_low"], size["flags"]) == ("96", None, [])


def test_raw_samples_are_kept_exactly_and_a_repeated_round_adds_none(path):
    values = [0.1 + 0.2, 1 / 3, 5e-324]
    recorder = start(path, [job()])
    for _ in range(2):
        readings = [Reading("setup", "time", "s", {}, values)]
        recorder.record(0, CaseReport(0, 0, "ok", readings=readings), concurrent_jobs=1)
    recorder.finish("finished")
    assert raw_samples(path) == [values]


def test_a_case_is_complete_after_all_its_rounds_or_a_final_one(path):
    planned = job(subsets=(1, 2))
    recorder = start(path, [planned])
    for number in (5, 3, 1, 0, 2, 4):
        assert not recorder.is_complete(0, 0)
        recorder.record(0, report(planned, 0, number), concurrent_jobs=1)
    recorder.record(0, report(planned, 1, final=True), concurrent_jobs=1)
    assert recorder.is_complete(0, 0) and recorder.is_complete(0, 1)
    assert recorder.failed_cases == 0
    recorder.finish("finished")


def test_a_failure_in_any_round_leaves_no_timing_of_the_case(path):
    recorder = start(path, [job()])
    recorder.record(0, report(job()), concurrent_jobs=1)
    recorder.record(0, CaseReport(0, 1, "wrong", "bad key \udcff", "decrypt"), concurrent_jobs=1)
    recorder.record(0, report(job(), number=2), concurrent_jobs=1)
    assert recorder.failed_cases == 1 and recorder.is_complete(0, 0)
    recorder.finish("finished")
    [row] = export_rows(path)
    assert (row["status"], row["operation"], row["value"]) == ("wrong", "decrypt", None)
    assert row["reason"] == "bad key ?"
    assert raw_samples(path) == []


def test_skipped_and_unavailable_values_are_null(path):
    extra = [
        Reading("trace", "time", "s", {}, [], skip_reason="too many queries"),
        Reading("setup", "memory", "B", {}, [], exact=True),
    ]
    recorder = start(path, [job()], skipped=[Skipped("beta", None, {"n": 1}, "n is under 2")])
    recorder.record(0, report(job(), extra=extra), concurrent_jobs=1)
    assert recorder.failed_cases == 0
    recorder.finish("finished")
    nulls = [r for r in export_rows(path) if r["value"] is None]
    assert [(r["operation"], r["status"], r.get("reason")) for r in nulls] == [
        ("case", "skipped", "n is under 2"),
        ("trace", "skipped", "too many queries"),
        ("setup", "ok", None),
    ]


def test_each_prepare_and_each_wall_time_meets_its_own_cpu_time(path):
    extra = [
        *timed("prepare", {"for": "encrypt"}, 1.0),
        Reading("prepare", "time", "s", {"for": "decrypt"}, [2.0]),
        Reading("prepare", "cpu_time", "s", {"for": "decrypt"}, [1.0]),
    ]
    write = start(path, [job()])
    write.record(0, report(job(), extra=extra), concurrent_jobs=1)
    write.finish("finished")
    flagged = {r["params"]["for"]: r["flags"] for r in find(export_rows(path), "prepare")}
    assert flagged == {
        "encrypt": ["one_process"],
        "decrypt": ["preempted", "few_samples", "one_process"],
    }


def test_runs_are_never_pooled(path):
    write_run(path, [job()], seconds=lambda _: 1.0)
    write_run(path, [job()], seconds=lambda _: 3.0)
    rows = find(export_rows(path, "all"), "encrypt")
    assert [(row["run"], round(row["value"]), row["samples"]) for row in rows] == [
        (1, 1, 60),
        (2, 3, 60),
    ]


def test_a_resumed_run_measures_only_what_is_missing_and_shows_the_whole(path):
    jobs = [job(n=1000), job(n=2000), job(n=3000), job(n=4000)]
    skipped = [Skipped("alpha", "p256", {"n": 1}, "too small")]
    first = start(path, jobs, skipped=skipped)
    measure(first, 0, jobs[0])
    first.record(1, report(jobs[1], number=4), concurrent_jobs=1)
    first.record(2, CaseReport(0, 0, "timeout", "slow"), concurrent_jobs=1)
    first.finish("interrupted")

    again = plan(path, jobs, resume=True)
    assert stored_progress(again, host=HOST, plugins=plugins(again)) == {
        (0, 0): CaseProgress(set(range(6)), complete=True),
        (1, 0): CaseProgress({4}),
    }
    second = start(path, jobs, skipped=skipped, resume=True)
    assert [second.is_complete(index, 0) for index in range(4)] == [True, False, False, False]
    assert [len(second.rounds_done(index, 0)) for index in range(4)] == [6, 1, 0, 0]
    for index, planned in enumerate(jobs):
        measure(second, index, planned)
    second.finish("finished")

    assert [row["rounds"] for row in find(export_rows(path), "encrypt")] == [6] * 4
    everything = export_rows(path, "all")
    assert len(find(everything, "encrypt")) == 4
    assert [row["status"] for row in find(everything, "case")] == ["skipped", "timeout"]
    with open_results(path) as results:
        assert [run.case_summary for run in results.runs] == [
            "2 ok, 1 skipped, 1 timeout, 1 not started",
            "4 ok, 1 skipped",
        ]


@pytest.mark.parametrize(
    ("planned", "options"),
    [
        (job(), {"resume": False}),
        (job(), {"fingerprint": "edited"}),
        (job(), {"host": HOST | {"governor": "powersave"}}),
        (job(seed=2), {}),
        (job(key_loading=True), {}),
        (job(curve="p256"), {}),
        (job(subsets=(7,)), {}),
        (job(effort=replace(EFFORT, samples=11)), {}),
    ],
)
def test_nothing_is_kept_that_was_measured_in_another_way(path, planned, options):
    write_run(path, [job()])
    recorder = start(path, [planned], **{"resume": True} | options)
    assert recorder.rounds_done(0, 0) == set()
    recorder.finish("finished")


def test_a_case_that_now_reports_more_is_measured_again(path):
    write_run(path, [job(subsets=(1, 2))])
    recorder = start(path, [job(subsets=(2,))], resume=True)
    assert not recorder.is_complete(0, 0)
    recorder.finish("finished")


def test_a_setup_reported_by_a_kept_and_a_new_case_appears_once(path):
    write_run(path, [job(subsets=(2,))])
    write_run(path, [job(subsets=(1, 2))], resume=True)
    rows = export_rows(path)
    assert [row["run"] for row in find(rows, "setup")] == [2]
    assert [row["run"] for row in find(rows, "encrypt")] == [1, 2]


@pytest.mark.parametrize("skipping", [0, 1])
def test_skip_in_any_round_leaves_no_figure_of_that_operation(path, skipping):
    skip = [Reading("trace", "time", "s", {}, [], skip_reason="too many queries")]
    done = [Reading("trace", "time", "s", {}, [1.0]), Reading("trace", "queries", "", {}, [300])]
    recorder = start(path, [job()])
    for number in (0, 1):
        extra = skip if number == skipping else done
        recorder.record(0, report(job(), number=number, extra=extra), concurrent_jobs=1)
    recorder.finish("finished")
    traces = [row for row in export_rows(path) if row["operation"] == "trace"]
    assert [(row["status"], row["value"]) for row in traces] == [("skipped", None)] * 2
