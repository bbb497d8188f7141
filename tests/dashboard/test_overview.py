import csv
import io

from playwright.sync_api import expect

from runner.reports import CaseReport
from tests.dashboard.decisions import write_decision
from tests.support.results import job, start, write_run


def test_the_overview_leads_with_the_answer_and_hands_its_question_to_the_advisor(page, site):
    write_decision(site.db, {"max": {"decrypt": "50ms", "header": "1KB"}, "minimize": "decrypt"})
    page.goto("/")
    headline = "Use fair on p256 (128 bits of security): its decrypt is 20.0 ms"
    expect(page.locator(".decision")).to_contain_text(headline)
    winner, second = page.locator(".place").nth(0), page.locator(".place").nth(1)
    expect(winner).to_contain_text("60% under 50ms")
    expect(second).to_contain_text("Runner-up")
    expect(second).to_contain_text("small on p256reconstructed")
    expect(page.get_by_text("Relax max.header to")).to_contain_text("then quick on p256 beats it")
    expect(page.locator(".listing .good").last).to_have_text("96 B")
    page.get_by_role("link", name="Change the needs").click()
    expect(page.get_by_label("max.decrypt", exact=True)).to_have_value("50ms")
    expect(page.locator(".decision")).to_contain_text("Use fair on p256")


def test_a_run_without_needs_or_without_results_says_so(page, site):
    write_decision(site.db)
    recorder = start(site.db, [job()])
    recorder.record(0, CaseReport(0, 0, "crashed", "signal 11", "setup"), concurrent_jobs=1)
    recorder.finish("finished")
    page.goto("/")
    expect(page.get_by_role("row", name="crashed")).to_contain_text("signal 11")
    page.get_by_role("link", name="See Run 1").click()
    expect(page.get_by_text("The run states no needs")).to_be_visible()
    expect(page.locator(".decision")).to_contain_text("Use quick on p256")


def test_the_api_gives_a_runs_answer_or_null(site, client):
    write_decision(site.db, {"minimize": "header"})
    write_run(site.db, [job()])
    assert client.get("/api/overview").json()["answer"] is None
    answer = client.get("/api/overview?run=1").json()["answer"]
    assert [each["scheme"] for each in answer["ranking"]] == ["small", "fair", "quick"]
    lines = csv.DictReader(io.StringIO(client.get("/api/overview?run=1&format=csv").text))
    assert [line["rank"] for line in lines] == ["1", "2", "3"]
    assert client.get("/api/overview?run=3").status_code == 404


def test_headlines_are_filtered_and_name_the_best(site, client):
    write_decision(site.db)
    query = {"operation": "decrypt", "workload": "broadcast n=10k subset=1k"}
    rows = client.get("/api/headlines", params=query).json()
    best = {row["scheme"]: row["best"] for row in rows}
    assert best == {"quick": True, "fair": False, "small": False}
    assert {row["params"]["n"] for row in rows} == {10_000}
