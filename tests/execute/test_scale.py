"""The work for each case does not grow with the sweep. Counts stand for times."""

import json
from functools import partial

import pytest
from sqlalchemy import Engine, event

from runner.cli import measuring
from runner.jobs import Case
from runner.measure.order import Order
from runner.spec.invocation import parse_invocation
from runner.spec.plan import make_plan, plan_invocation
from tests.support.counting import lines_run
from tests.support.plugins import builtin_catalog
from tests.support.results import job, report, start, write_run


@pytest.mark.parametrize(("key", "other"), [("n", "subset=1"), ("subset", "n=1000")])
def test_planning_ten_times_the_cases_is_at_most_ten_times_the_work(key, other):
    def work(count):
        values = json.dumps(list(range(1, count + 1)))
        asked = parse_invocation(["scheme=elgamal", f"{key}={values}", other], builtin_catalog())
        return lines_run(partial(plan_invocation, asked, builtin_catalog()))

    *_, base, few, many = map(work, (1, 1, 1, 21, 201))  # two calls fill Hydra's caches
    assert 9 * (few - base) < many - base < 11 * (few - base)


def test_storing_a_round_takes_no_more_of_sqlites_steps_as_the_file_grows(tmp_path):
    steps = []

    def watch(link):
        link.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)

    jobs = [job(n=n) for n in range(100, 120)]
    recorder = start(tmp_path / "r.sqlite", jobs)
    event.listen(Engine, "begin", watch)
    try:
        taken = []
        for index, planned in enumerate(jobs):
            steps.clear()
            for number in range(2):
                recorder.record(index, report(planned, number=number), concurrent_jobs=1)
            taken.append(len(steps))
    finally:
        event.remove(Engine, "begin", watch)
        recorder.finish("finished")
    assert 0 < taken[-1] < 1.05 * taken[2]


def half_failing(count):
    """What each case of a job reports if the odd ones, and the first, fail as they run."""
    planned = job(subsets=range(count))
    failed, reports = set(), {}
    for index, case in Order(planned, None, 0, list(range(count))).cases_to_measure(failed):
        if index % 2 or index == 0:
            failed.add(index)
        else:
            reports[index] = case
    return planned, reports


def test_first_sound_case_alone_takes_over_what_failed_ones_shared():
    planned, reports = half_failing(6)
    inherited = {"setup": {"n": 1000}} | planned.cases[2].reports
    assert reports == {2: Case(planned.cases[2].params, inherited), 4: planned.cases[4]}
    later = Order(planned, None, 1, [4]).cases_to_measure({0, 1})
    assert list(later) == [(4, planned.cases[4])]


def test_taking_over_from_ten_times_as_many_failures_is_ten_times_the_work():
    few, many = (lines_run(partial(half_failing, count)) for count in (20, 200))
    assert many < 11 * few


@pytest.mark.parametrize(("most", "tabulated"), [(3, True), (2, False)])
def test_large_sweep_ends_without_its_tables(tmp_path, monkeypatch, capsys, most, tabulated):
    path = tmp_path / "r.sqlite"
    run = write_run(path, [job(subsets=(1, 2, 3))])
    plan = make_plan(["scheme=elgamal", "subset=[1,2,3]", f"db={path}"], builtin_catalog())
    monkeypatch.setattr(measuring, "MOST_TABULATED_CASES", most)
    monkeypatch.setattr(measuring, "measure", lambda *_: measuring.Measured(run, failed=False))
    assert measuring.carry_out(plan, builtin_catalog(), [], as_json=False) == 0
    printed = capsys.readouterr().out
    assert "Cases: 3 ok" in printed
    assert ("subset=2" in printed, "pairbench show --run 1" in printed) == (
        tabulated,
        not tabulated,
    )
