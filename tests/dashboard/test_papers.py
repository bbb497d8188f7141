"""The papers' claims and figures, on the page and in the API."""

from playwright.sync_api import expect

from tests.support.planned import write_planned


def write_ciphers(path, slow=4e-3):
    """bz03 takes `slow` for everything, and sg02 a millisecond."""
    arguments = ["scheme=[sg02,bz03]", "curve=[ed25519,bn254]"]
    arguments += ["options.sg02.bind=header", "options.bz03.bind=header"]
    write_planned(path, arguments, lambda job, _: slow if job.scheme == "bz03" else 1e-3, 6)


def test_the_api_judges_the_latest_rows_or_one_runs(site, client):
    write_ciphers(site.db, slow=1e-3)
    write_ciphers(site.db)

    def share_checks(query):
        (paper,) = client.get(f"/api/papers?paper=senn23{query}").json()
        assert paper["measured_on"] == ["bench (Example CPU)"]
        return next(claim for claim in paper["claims"] if claim["claim"] == "share_checks")

    assert (share_checks("")["verdict"], share_checks("&run=1")["verdict"]) == ("holds", "differs")
    differing = client.get("/api/papers/claims?verdict=differs&run=1&format=csv").text
    assert "share_checks" in differing
    assert "not run" not in differing
    pairs = client.get("/api/papers/figures?paper=senn23").json()
    assert {pair["measured"]["run"] for pair in pairs} == {2}
    assert "Did you mean senn23?" in client.get("/api/papers?paper=sen23").text


def test_the_page_sets_published_beside_measured_and_names_both_machines(site, page):
    write_ciphers(site.db)
    page.goto("/papers")
    page.get_by_role("link", name="senn23").click()
    claim = page.locator(".claim", has_text="Checking a share costs")
    for text in ("holds", "4x", "4.00x", "Section 4.1.4"):
        expect(claim).to_contain_text(text)
    expect(page.locator(".claim", has_text="In a committee of 100")).to_contain_text("not run")
    for machine in ("bench (Example CPU)", "DigitalOcean"):
        expect(page.locator(".facts").first).to_contain_text(machine)
    expect(page.get_by_role("heading", name="Figures")).to_be_visible()
    expect(page.locator(".command")).to_contain_text("pairbench reproduce senn23")


def test_the_page_and_the_api_tell_inconclusive_from_not_testable(site, page, client):
    write_ciphers(site.db)
    page.goto("/papers?paper=senn23")
    expect(page.locator(".claim", has_text="the fastest curve")).to_contain_text("inconclusive")
    expect(page.locator(".claim", has_text="both ciphers the same")).to_contain_text("not testable")
    for verdict, claim in (("inconclusive", "curves"), ("not testable", "nishat_storage")):
        lines = client.get("/api/papers/claims", params={"verdict": verdict}).json()
        assert claim in {line["claim"] for line in lines}
        assert {line["verdict"] for line in lines} == {verdict}
