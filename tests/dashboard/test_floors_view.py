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
    assert client.get("/api/floors?scheme=beta").json()["floors"] == []
    assert client.get("/api/floors?over_ratio=nan").status_code == 422
    assert client.get("/api/floors?prices=9").status_code == 404


def test_a_schemes_page_has_its_floors_or_says_how_to_get_them(page, site):
    write(site.db, WORK, primitives())
    write(site.db, WORK)
    page.goto("/schemes/alpha?run=1")
    for text in ("3.00x30.0 ms / 10.0 ms", "95 g1_mul 95%"):
        expect(page.locator("#page")).to_contain_text(text)
    page.goto("/schemes/alpha?run=2")
    for text in ("no price", "did not time the primitives on bn254"):
        expect(page.locator("#page")).to_contain_text(text)
