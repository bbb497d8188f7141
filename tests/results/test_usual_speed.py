"""A host that changes speed must not make one operation look dearer than another."""

from dataclasses import replace

import pytest

from runner.reports import CaseReport, Reading
from runner.results.reading import Selection, open_results
from runner.results.usual_speed import at_usual_speed
from runner.stats.host_speed import PRESUMED
from tests.support.priced import LOOP, alpha, timing, write
from tests.support.results import EFFORT, job, start

USUAL = 20e-6


def steadied(path, wall, cpu, loop, flags=()):
    """The time of one case, beside two that ran at the usual speed."""
    jobs = [job(n=n) for n in (10, 100, 1000)]
    figures = [(1.0, 1.0, USUAL, ()), (1.0, 1.0, USUAL, ()), (wall, cpu, loop, flags)]
    recorder = start(path, jobs)
    for index, (*values, raised) in enumerate(figures):
        params = jobs[index].cases[0].params
        readings = [
            Reading("encrypt", metric, "s", params, [value] * 6, flags=list(raised))
            for metric, value in zip(("time", "cpu_time", "reference_loop"), values, strict=True)
        ]
        recorder.record(index, CaseReport(0, 0, "ok", readings=readings), concurrent_jobs=1)
    recorder.finish("finished")
    with open_results(path) as results:
        stored = results.stored_rows(Selection(metrics=["time"]))
        *usual, last = at_usual_speed(results, stored)
        assert stored[-1].value == wall
    assert [row.value for row in usual] == [1.0, 1.0]
    assert last.ci_low == last.ci_high == pytest.approx(last.value)
    return last.value


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ((1.8, 1.8, 2 * USUAL), 1.0),
        ((0.555, 0.555, USUAL / 2), 1.0),
        ((3.0, 1.0, USUAL), 1.0),
        ((3.0, 1.0, 2 * USUAL, ["slept"]), 3.0 / 2 ** (PRESUMED / 3)),
    ],
    ids=["slow host", "fast host", "preempted", "its own sleep"],
)
def test_a_time_is_scaled_to_the_hosts_usual_speed(tmp_path, figures, expected):
    assert steadied(tmp_path / "r.sqlite", *figures) == pytest.approx(expected, rel=0.01)


def test_a_time_meets_the_loop_of_its_own_run(tmp_path):
    path = tmp_path / "r.sqlite"
    for loop in (LOOP, 2 * LOOP, LOOP):
        write(path, alpha(timing("setup", 1.0, loops=[loop] * 5)))
    with open_results(path) as results:
        steady = at_usual_speed(results, results.stored_rows(Selection(metrics=["time"]))[1:])
    assert [row.value for row in steady] == pytest.approx([0.5**PRESUMED, 1.0])


def test_one_slow_round_is_scaled_as_steeply_as_its_operation_was_seen_to_follow(tmp_path):
    powers = {"encrypt": 0.4, "decrypt": 0.9}
    speeds = [[1, 1, 2, 1, 2, 1]] * 6 + [[2]]
    jobs = [job(n=n, effort=replace(EFFORT, rounds=len(s))) for n, s in enumerate(speeds, 1000)]
    recorder = start(tmp_path / "r.sqlite", jobs)
    for index, rounds in enumerate(speeds):
        params = jobs[index].cases[0].params
        for number, slow in enumerate(rounds):
            readings = [
                reading
                for name, power in powers.items()
                for reading in timing(name, slow**power, params=params, loops=[slow * LOOP] * 3)
            ]
            recorder.record(
                index, CaseReport(0, number, "ok", readings=readings), concurrent_jobs=1
            )
    recorder.finish("finished")
    with open_results(tmp_path / "r.sqlite") as results:
        once = [row for row in results.stored_rows(Selection(metrics=["time"])) if row.rounds == 1]
        steady = at_usual_speed(results, once)
    assert [row.value for row in once] == pytest.approx([2**0.4, 2**0.9])
    assert [row.value for row in steady] == pytest.approx([1, 1], rel=0.03)
