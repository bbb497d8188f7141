import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from dashboard.advice.pareto import pareto_figure
from dashboard.advice.question import ask, workload_fields
from runner.catalog.parameters import Parameter
from runner.results.reading import open_results
from runner.views.palette import looks_of
from tests.dashboard.decisions import PARAMETERS, write_decision, write_primitives
from tests.dashboard.drawing import draw
from tests.support.results import card, job, write_run


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def test_the_form_answers_explains_a_bad_field_and_leads_out_of_impossible_bounds(page, site):
    write_decision(site.db)
    stored = site.db.read_bytes()
    page.goto("/advisor?minimize=decrypt")
    expect(page.get_by_label("Recipients (subset)")).to_have_value("10%")
    expect(page.locator(".decision")).to_contain_text("Use quick on p256")
    enter(page, "max.header", "10ms")
    expect(page.get_by_role("alert")).to_contain_text("is a time, but header is a size")
    expect(page.get_by_label("max.header")).to_have_attribute("aria-invalid", "true")
    enter(page, "max.header", "10 B")
    expect(page.locator(".decision")).to_contain_text("No scheme meets these needs")
    page.get_by_role("link", name="Try it").click()
    expect(page).to_have_url(re.compile("max.header=96B"))
    expect(page.locator(".decision")).to_contain_text("Use small on p256")
    expect(page.locator(".ruled-out")).to_contain_text("Its header is 512 B")
    expect(page.locator(".aside", has_text="Caveats")).to_contain_text("<b>From a sketch.</b>")
    expect(page.locator(".listing")).to_contain_text("128 bitsIND-CPA")
    expect(page.locator(".command")).to_contain_text(
        f"n=10k subset=1k security=128 max.header=96B minimize=decrypt --db {site.db} --no-measure"
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text().splitlines()[1].startswith("small,p256,")
    assert site.db.read_bytes() == stored


@pytest.mark.parametrize(("n", "predicted"), [("10k", False), ("190M", True)])
def test_the_plot_draws_predictions_apart_and_keeps_each_colour(tmp_path, n, predicted):
    write_primitives(tmp_path / "r.sqlite")
    write_decision(tmp_path / "r.sqlite")
    with open_results(tmp_path / "r.sqlite") as results:
        question = {"n": n, "subset": "10 %", "minimize": "decrypt", "max.header": "1KB"}
        looks = looks_of(results)
        figure = pareto_figure(ask(results, question), looks, "decrypt", "header")
    front, *points = figure["data"]
    assert front["y"] == [512, 96]
    for scheme, point in zip(["fair", "small", "quick"], points, strict=True):
        assert point["name"].startswith(scheme)
        assert point["marker"]["color"] == looks[scheme].color
        assert ("open" in point["marker"]["symbol"]) == ("predicted" in point["name"]) == predicted
    assert [point["opacity"] < 1 for point in points] == [False, False, True]
    assert [shape["y0"] for shape in figure["layout"]["shapes"]] == [1000]


@pytest.mark.parametrize(("subset", "text"), [(100, "10%"), (333, "333"), (1000, "100%")])
def test_a_share_is_written_as_one_only_where_that_is_exact(subset, text):
    declared = {name: Parameter(**entry) for name, entry in PARAMETERS.items()}
    assert workload_fields({"n": 1000, "subset": subset}, declared) == {"n": "1k", "subset": text}


def test_the_api_takes_a_specs_keys_and_pages_the_ranking(site, client):
    write_decision(site.db)
    question = {"n": "10k", "subset": "10%", "minimize": "decrypt"}
    response = client.get("/api/recommendation", params=question | {"offset": 1, "limit": 1})
    assert [each["scheme"] for each in response.json()["ranking"]] == ["fair"]
    assert response.headers["X-Total-Count"] == "3"
    answer = client.get("/api/recommendation", params=question | {"avoid": "trusted_setup"}).json()
    assert [each["scheme"] for each in answer["ranking"]] == ["small"]
    assert {each["scheme"] for each in answer["excluded"]} == {"quick", "fair"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [("n=many", "n=many"), ("subst=3", "subset"), ("max.decrpt=1s", "decrypt"), ("family=x", "x")],
)
def test_the_api_names_the_cause_of_a_bad_question(site, client, query, cause):
    write_decision(site.db)
    response = client.get(f"/api/recommendation?{query}")
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_an_address_that_names_part_of_a_tab_says_who_is_left_out(site, client):
    write_decision(site.db)
    kin = replace(job("catcher"), family="tracing")
    write_run(site.db, [kin], cards=[card("catcher", family="tracing")])
    assert "leaves out tracing" in draw(client, "/advisor?family=broadcast")
    assert "leaves out" not in draw(client, "/advisor")
