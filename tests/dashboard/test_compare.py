"""Baselines, crossovers and predictions."""

import pytest
from playwright.sync_api import expect

from runner.results.reading import open_results
from runner.views.charts.exploring import Choice, explore
from tests.support.results import FAMILY, HOST, card, job, write_run

SIZES = (100, 1000, 10_000)


def write_lines(path, host=HOST, **times):
    jobs = [job(name, n, (n // 10,), curve=None) for name in times for n in SIZES]
    parameters = FAMILY["parameters"] | {"subset": {"kind": "share", "of": "n"}}
    write_run(
        path,
        jobs,
        host=host,
        seconds=lambda job: times[job.scheme](job.cases[0].params["n"]),
        cards=[card(name, family_info=FAMILY | {"parameters": parameters}) for name in times],
    )


def write_crossing(path):
    """They meet at n = 400."""
    write_lines(path, flat=lambda n: 0.004, rising=lambda n: n * 1e-5)


def test_a_crossover_is_where_the_lines_meet(site, client):
    write_crossing(site.db)
    assert client.get("/api/compare").json()["crossovers"] == [
        {
            "lower_before": "rising",
            "lower_after": "flat",
            "at": pytest.approx(400),
            "value": pytest.approx(0.004),
            "between": [100, 1000],
            "origin": "measured",
        }
    ]


def test_lines_that_swap_within_the_noise_do_not_cross(site, client):
    write_lines(site.db, flat=lambda n: 1, wavy=lambda n: 1.02 if n == 1000 else 0.98)
    assert client.get("/api/compare").json()["crossovers"] == []


def test_a_ratio_allows_for_both_intervals(site, client):
    write_crossing(site.db)
    points = client.get("/api/compare?baseline=flat").json()["points"]
    assert [point["ratio"] for point in points] == pytest.approx([1, 1, 1, 0.25, 2.5, 25])
    assert points[0]["ratio_low"] is None
    ends = points[-1]["ratio_low"], points[-1]["ratio_high"]
    assert ends == pytest.approx((25 * 0.995 / 1.005, 25 * 1.005 / 0.995))


def test_a_crossover_beyond_the_measurements_is_marked_as_predicted(site, client):
    write_lines(site.db, flat=lambda n: 0.4, rising=lambda n: n * 1e-5)
    assert client.get("/api/compare").json()["crossovers"] == []
    answer = client.get("/api/compare?predict=1M").json()
    (crossover,) = answer["crossovers"]
    assert (crossover["origin"], crossover["at"]) == ("predicted", pytest.approx(40_000, rel=0.01))
    beyond = {point["origin"] for point in answer["points"] if point["params"]["n"] > SIZES[-1]}
    assert beyond == {"predicted"}


def test_lines_past_the_limit_are_predicted_when_chosen(tmp_path, monkeypatch):
    write_crossing(path := tmp_path / "results.sqlite")
    monkeypatch.setattr("runner.views.charts.exploring.MOST_PREDICTED", 1)
    with open_results(path) as results:
        first, chosen = (
            explore(results, None, Choice(schemes=names, predict="1M")).plot
            for names in ([], ["rising"])
        )
    assert (list(first.beyond), list(chosen.beyond)) == (["flat"], ["rising"])
    assert "choose schemes" in first.notes[-1]


def test_a_line_is_continued_from_its_own_host(site, client):
    write_lines(site.db, rising=lambda n: n * 1e-5)
    write_lines(site.db, HOST | {"name": "server"}, rising=lambda n: n * 1e-6)
    for run, seconds in ((1, 10), (2, 1)):
        last = client.get(f"/api/compare?run={run}&predict=1M").json()["points"][-1]
        assert (last["origin"], last["value"]) == ("predicted", pytest.approx(seconds, rel=0.01))


def test_the_page_draws_predictions_apart_and_ratios_to_a_baseline(page, site):
    write_crossing(site.db)
    page.goto("/compare")
    expect(page.get_by_role("row").filter(has_text="≈ 400")).to_contain_text("risingflat")
    size = page.get_by_role("textbox", name="Predict up to n")
    size.fill("lots")
    size.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("lots")
    size.fill("1M")
    size.press("Enter")
    expect(page.locator("#chart .xtick").last).to_have_text("1M")
    page.get_by_role("combobox", name="Baseline").click()
    page.get_by_role("option", name="flat").click()
    expect(page.locator("#chart")).to_contain_text("relative to flat")
    traces = page.eval_on_selector("#chart .js-plotly-plot", "chart => chart.data")
    measured, band, predicted = traces[3:]
    assert (measured["line"]["dash"], predicted["line"]["dash"]) == ("solid", "dot")
    assert (predicted["x"][-1], predicted["y"][-1]) == (10**6, pytest.approx(2500, rel=0.01))
    assert band["fill"] == "toself"
