import pytest
from playwright.sync_api import expect

from tests.support.priced import alpha, primitives, timing, write

WORK = alpha(timing("setup", 0.03, g1_mul=95, g1_add=500), timing("decrypt", 1e-4, g1_mul=1))


def test_the_api_has_floors_by_run_and_by_scheme(site, client):
    write(site.db, WORK, primitives())
    (slow,) = client.get("/api/floors?over_time=0.001&over_ratio=1.5").json()["floors"]
    assert (slow["operation"], slow["ratio"]) == ("setup", pytest.approx(3, rel=1e-4))
    assert client.get("/api/schemes/alpha").json()["floors"][0] == slow
    assert "parts.g1_mul" in client.get("/api/floors?format=csv").text
    assert client.get("/api/floors?scheme=wat09").json()["floors"] == []
    assert client.get("/api/floors?over_ratio=nan").status_code == 422
    assert client.get("/api/floors?prices=9").status_code == 404


@pytest.mark.parametrize("filters", ["", "&over_time=1e-9"])
@pytest.mark.parametrize("limit", [1, 2, 5])
def test_pages_of_floors_add_up_to_the_whole(site, client, limit, filters):
    places = [{"n": n} for n in (10, 20, 10)]
    work = [
        timing(operation, 0.01, params=params, g1_mul=10 * count + params["n"])
        for count, (operation, params) in enumerate(
            zip(("setup", "setup", "keygen"), places, strict=True)
        )
    ]
    write(site.db, alpha(*work), primitives(), alpha(*work[:2], curve="p256"))
    whole = client.get("/api/floors").json()["floors"]
    assert [each["params"] for each in whole] == [*places, *places[:2]]
    found, following = [], f"/api/floors?limit={limit}{filters}"
    while following:
        answer = client.get(following)
        page = answer.json()
        assert answer.headers["X-Total-Count"] == "5"
        assert 0 < len(page["floors"]) <= limit
        priced = whole if filters else page["floors"]
        assert bool(page["missing"]) == any(each["curve"] == "p256" for each in priced)
        found += page["floors"]
        following = answer.links.get("next", {}).get("url")
    assert found == whole
    assert client.get(f"/api/floors?offset=5{filters}").json()["floors"] == []


def test_a_schemes_page_has_its_floors_or_says_how_to_get_them(page, site):
    write(site.db, WORK, primitives())
    write(site.db, WORK)
    page.goto("/schemes/alpha?run=1")
    for text in ("3.00x30.0 ms / 10.0 ms", "95 g1_mul 95%"):
        expect(page.locator("#page")).to_contain_text(text)
    page.goto("/schemes/alpha?run=2")
    for text in ("no price", "did not time the primitives on bn254"):
        expect(page.locator("#page")).to_contain_text(text)
