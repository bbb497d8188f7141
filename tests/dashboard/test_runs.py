import pytest
from playwright.sync_api import expect

from dashboard.kept import difference_of
from runner.jobs import Skipped
from runner.paths import BUILTIN_PLUGINS
from runner.reports import CaseReport, Reading
from runner.results.reading import open_results
from runner.spec.profiles import device
from tests.dashboard.decisions import write_decision
from tests.support.results import job, measure, start, write_run


def write_two_runs(path):
    for header in (96, 128):
        sizes = {"alpha": header, "beta": 96}
        write_run(path, [job(), job("beta")], size=lambda job, sizes=sizes: sizes[job.scheme])


def test_a_running_run_shows_its_progress_and_failures_without_a_reload(page, site):
    jobs = [job(), job("beta")]
    recorder = start(site.db, jobs)
    measure(recorder, 0, jobs[0])
    page.goto("/runs?run=1")
    expect(page.get_by_text("1 of 2 cases done")).to_be_visible()
    recorder.record(1, CaseReport(0, 0, "timeout", "<i>too slow</i>", "setup"), concurrent_jobs=1)
    recorder.finish("finished")
    expect(page.get_by_role("row", name="timeout")).to_contain_text("<i>too slow</i>")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_run_shows_its_devices_assumptions_and_its_samples_by_round(page, site):
    profile = device.read(BUILTIN_PLUGINS.parent / "conf/device/esp32.yaml")
    write_decision(site.db, environment={"devices": {"esp32": profile}})
    page.goto("/runs?run=1")
    expect(page.get_by_role("row", name="1 Mbit/s")).to_contain_text("assumed")
    expect(page.get_by_role("row", name="520 KiB")).to_contain_text("sourced")
    page.goto("/runs?run=1&view=samples&scheme=quick&show=decrypt.time&case=p256 n=10k subset=1k")
    expect(page.locator("#samples .xtick")).to_have_text(list("123456"))
    dots = page.eval_on_selector("#samples .js-plotly-plot", "chart => chart.data[0].y")
    assert dots == pytest.approx([0.01 * (1 + 0.002 * (i // 10 - 2.5)) for i in range(60)])


def test_the_difference_is_from_the_previous_run_and_begins_with_regressions(page, site):
    write_two_runs(site.db)
    page.goto("/runs?run=2&view=difference")
    expect(page.locator(".decision")).to_contain_text("1 regression")
    expect(page.locator("table").first).to_contain_text("Regressions")
    expect(page.locator("tbody tr").nth(1)).to_contain_text("header size96 B128 B1.33x")
    expect(page.locator(".command")).to_contain_text("pairbench compare 1 2")


def test_the_api_filters_a_difference(site, client):
    write_two_runs(site.db)
    whole = client.get("/api/runs/2/difference?other=1&verdict=regression").json()
    assert [(row["scheme"], row["before"], row["after"]) for row in whole["rows"]] == [
        ("alpha", 96, 128)
    ]
    assert not client.get("/api/runs/1/difference?other=2").json()["regressed"]


def test_large_runs_are_compared_without_counts_unless_those_are_asked_for(tmp_path, monkeypatch):
    path = tmp_path / "results.sqlite"
    count = Reading("encrypt", "count_pairing", "", {"n": 1000}, [2], exact=True)
    for size in (96, 128):
        recorder = start(path, [job()])
        measure(recorder, 0, job(), size=size, extra=[count])
        recorder.finish("finished")
    monkeypatch.setattr("dashboard.kept.MOST_COMPARED", 1)
    with open_results(path) as results:
        brief, whole = (
            difference_of(results, *results.runs, 0.05, whole=whole) for whole in (False, True)
        )
    left_out = {c.after.metric for c in whole.changes if c not in brief.changes}
    assert left_out == {count.metric, "cpu_time"}
    assert brief.regressed
    assert brief.notes[:-1] == whole.notes
    assert "left out" in brief.notes[-1]


def test_the_api_pages_samples_and_filters_runs_and_problems(site, client):
    write_run(site.db, [job()], skipped=[Skipped("beta", None, {}, "needs a pairing")])
    write_run(site.db, [job("gamma")])
    response = client.get("/api/runs/1/samples?scheme=alpha&operation=setup&offset=9&limit=2")
    assert [(row["round"], row["sample"]) for row in response.json()] == [(1, 10), (2, 1)]
    assert response.headers["X-Total-Count"] == "60"
    assert [each["reason"] for each in client.get("/api/runs/1/problems").json()] == [
        "needs a pairing"
    ]
    assert client.get("/api/runs/1/problems?status=crashed").json() == []
    assert [run["id"] for run in client.get("/api/runs?scheme=gamma").json()] == [2]
    assert client.get("/api/runs/2").json()["schemes"] == ["gamma"]


def test_the_api_refuses_an_unknown_run_and_a_bad_filter(site, client):
    write_run(site.db, [job()])
    for address, status in {
        "/api/runs/9": 404,
        "/api/runs/1/difference?other=9": 404,
        "/api/runs/1/difference?other=1&threshold=nan": 422,
        "/api/runs/1/difference?other=1&verdict=worse": 422,
        "/api/runs/1/samples?scheme=alpha": 422,
        "/api/runs/1/samples?scheme=alpah&operation=setup": 422,
        "/api/runs/1/samples?scheme=alpha&operation=setup&curve=bn245": 422,
        "/api/runs/1/difference?other=1&scheme=alpah": 422,
        "/api/runs/1/problems?scheme=alpah": 422,
        "/api/runs/1/problems?status=crahsed": 422,
        "/api/runs/1/samples?scheme=alpha&operation=stup": 422,
        "/api/runs/1/difference?other=1&operation=stup": 422,
        "/api/headlines?operation=stup": 422,
        "/api/runs?scheme=alpah": 422,
        "/api/headlines?scheme=alpah": 422,
        "/api/floors?scheme=alpah": 422,
        "/api/stages?family=treshold": 422,
    }.items():
        assert client.get(address).status_code == status, address
