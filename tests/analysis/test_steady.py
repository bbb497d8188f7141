"""A host that changes speed must not make one operation look dearer than another."""

import pytest

from runner.analysis.results import Selection, open_results
from runner.analysis.steady import FOLLOWING, at_usual_speed
from runner.reports import CaseReport, Reading
from tests.support.priced import LOOP, alpha, timing, write
from tests.support.results import job, start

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
        ((3.0, 1.0, 2 * USUAL, ["slept"]), 3.0),
    ],
    ids=["slow host", "fast host", "preempted", "its own sleep"],
)
def test_a_time_is_scaled_to_the_hosts_usual_speed(tmp_path, figures, expected):
    assert steadied(tmp_path / "r.sqlite", *figures) == pytest.approx(expected, rel=0.01)


def test_a_time_meets_the_loop_of_its_own_run_and_no_other_is_read(tmp_path):
    path = tmp_path / "r.sqlite"
    for loop in (LOOP, 2 * LOOP, LOOP):
        write(path, alpha(timing("setup", 1.0, loops=[loop] * 5)))
    with open_results(path) as results:
        steady = at_usual_speed(results, results.stored_rows(Selection(metrics=["time"]))[1:])
        loops = results.stored_rows(Selection(metrics=["reference_loop"], begun_by=[2, 3]))
    assert [row.value for row in steady] == pytest.approx([0.5**FOLLOWING, 1.0])
    assert [row.run for row in loops] == [2, 3]
