from runner.reports import CaseReport, Reading
from runner.results.reading import Selection, export_rows, open_results
from runner.views.charts.series import sweep
from tests.support.networks import network_job, write_network_run
from tests.support.results import job, start


def test_resume_keeps_a_case_only_while_its_own_profile_is_the_same(tmp_path):
    def lacking(**files):
        return write_network_run(tmp_path / "r.sqlite", [network_job(**files)], resume=True)

    assert lacking(near={"delay": 1}) == 1
    assert lacking(near={"delay": 1}, far={"delay": 5}) == 1
    assert lacking(near={"delay": 1}, far={"delay": 6}) == 1
    assert lacking(near={"delay": 1}, far={"delay": 6}) == 0


def test_a_line_never_joins_points_from_before_and_after_an_edit(tmp_path):
    path = tmp_path / "r.sqlite"
    for n, delay in (4, 1), (7, 2), (10, 2):
        write_network_run(path, [network_job(n=n, world={"delay": delay})])
    with open_results(path) as results:
        view = sweep(results.rows(Selection(metrics=["latency_quorum"])), "n", {})
    assert [[row.params["n"] for row in series.rows] for series in view.series] == [[4], [7, 10]]


def test_a_workloads_flag_outlasts_the_round_that_raised_it(tmp_path):
    recorder = start(tmp_path / "r.sqlite", [job()])
    for number in range(6):
        reading = Reading("request", "latency", "s", {}, [1], flags=["saturated"] * (number == 1))
        recorder.record(0, CaseReport(0, number, "ok", readings=[reading]), concurrent_jobs=1)
    recorder.finish("finished")
    assert [row["flags"] for row in export_rows(tmp_path / "r.sqlite")] == [["saturated"]]
