"""Cost against security level, on the page and in the API."""

import pytest
from playwright.sync_api import expect

from tests.support.planned import write_planned
from tests.support.results import job, write_run

SECONDS = {"bn254": 1e-3, "p224": 4e-3, "bls12_381": 2e-3, "composite_4x815": 0.2}


def write_levels(path):
    arguments = ["scheme=primitives", f"curve=[{','.join(SECONDS)}]", "terms=[4,8]"]
    write_planned(path, arguments, lambda planned, _: SECONDS[planned.curve])


def test_the_api_rates_each_cost_and_says_that_levels_are_mixed(site, client):
    write_levels(site.db)
    answer = client.get("/api/security?family=primitives&operation=g1_msm&at=terms=4").json()
    assert (answer["held"], answer["settings"]) == ({"terms": "4"}, {"terms": ["4", "8"]})
    assert [(p["security"], p["curve"], p["cheapest"]) for p in answer["points"]] == [
        (100, "bn254", True),
        (112, "p224", False),
        (128, "bls12_381", True),
        (128, "composite_4x815", False),
    ]
    assert answer["points"][-1]["estimate"] == {"low": 128, "high": 139}
    assert answer["points"][-1]["params"] == {"terms": 4}
    assert answer["notes"] == [
        "Security levels are mixed: 100 bits (bn254); 112 bits (p224);"
        " 128 bits (bls12_381, composite_4x815)."
    ]


def test_a_curve_that_two_builds_measured_still_has_rivals(site, client):
    seconds = {"bn254": 0.02, "p256": 0.01}
    write_run(site.db, [job(curve=curve) for curve in seconds], lambda job: seconds[job.curve])
    write_run(site.db, [job()], lambda _: 0.03, fingerprint="another")
    points = client.get("/api/security?family=broadcast&operation=setup").json()["points"]
    assert [p["cheapest"] for p in points] == [False, False, True]


def test_the_api_lists_the_curves_and_refuses_a_malformed_question(site, client):
    assert {"bn254", "ss1536"} <= {curve["name"] for curve in client.get("/api/curves").json()}
    assert client.get("/api/security?family=threshold&operation=setup").json()["points"] == []
    assert client.get("/api/security?family=broadcast&operation=stup").status_code == 422
    for query in ("family=x", "family=x&operation=y&at=terms"):
        assert client.get(f"/api/security?{query}").status_code == 422


def test_the_page_draws_each_curve_at_its_level(page, site):
    write_levels(site.db)
    page.goto("/security?show=g1_mul.time")
    page.wait_for_selector("#chart .point")
    (trace,) = page.eval_on_selector("#chart .js-plotly-plot", "chart => chart.data")
    ticks = page.locator("#chart .xtick").all_text_contents()
    assert [ticks[place] for place in trace["x"]] == ["100", "112", "128", "128"]
    assert trace["y"] == pytest.approx(list(SECONDS.values()))
    expect(page.locator("#chart .annotation")).to_have_text(list(SECONDS))
    expect(page.get_by_text("Security levels are mixed")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="cheapest")).to_have_count(2)


def test_with_one_level_the_page_says_how_to_get_more(page, site):
    write_run(site.db, [job()])
    page.goto("/security")
    expect(page.get_by_text("pairbench +experiment=curves")).to_be_visible()
    expect(page.get_by_text("Security levels are mixed")).to_have_count(0)
