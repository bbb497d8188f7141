import pytest
from playwright.sync_api import expect

from runner.reports import Reading
from tests.dashboard.drawing import draw
from tests.support.results import FAMILY, card, job, report, start, timed

CLAIMS = {"header": "O(1)", "setup": "O(sqrt(n))", "encrypt": "O(subset)", "decrypt": "O(n^2)"}


def write_linear(path, sizes=(100, 1000, 10_000)):
    """Every time grows as n does, and decryption computes n pairings."""
    jobs = [job("alpha", n, (n // 10,)) for n in sizes]
    recorder = start(path, jobs, cards=[card("alpha", costs=CLAIMS)])
    for index, (n, planned) in enumerate(zip(sizes, jobs, strict=True)):
        params = planned.cases[0].params
        count = Reading("decrypt", "count_pairing", "count", params, [n], exact=True)
        recorder.record(index, report(planned, seconds=n * 1e-6, extra=[count]), concurrent_jobs=1)
    recorder.finish("finished")


def test_each_claim_is_set_beside_the_fitted_exponent(site, client):
    write_linear(site.db)
    growth = client.get("/api/schemes/alpha").json()["growth"]
    assert [each["claimed_exponent"] for each in growth] == pytest.approx([0, 0.5, 1, 2])
    assert [each["measured_exponent"] for each in growth] == pytest.approx([0, 1, 1, 1])
    assert [each["verdict"] for each in growth] == [
        "as claimed",
        "steeper",
        "as claimed",
        "flatter",
    ]


def test_each_precomputation_has_its_own_exponent_and_a_line_names_its_options(site, client):
    sizes, options = (100, 1000, 10_000), {"window": 7}
    jobs = [job("alpha", n, (n // 10,)) for n in sizes]
    family = FAMILY | {"headline": ["prepare"]}
    described = card("alpha", costs={}, family_info=family, options={"window": {"kind": "count"}})
    recorder = start(site.db, jobs, cards=[described])
    for index, (n, planned) in enumerate(zip(sizes, jobs, strict=True)):
        extra = [
            *timed("prepare", {"n": n, "for": "encrypt"} | options, n * 1e-6),
            *timed("prepare", {"n": n, "for": "decrypt"} | options, 1e-3),
        ]
        recorder.record(index, report(planned, extra=extra), concurrent_jobs=1)
    recorder.finish("finished")
    growth = client.get("/api/schemes/alpha").json()["growth"]
    assert {each["quantity"]: each["measured_exponent"] for each in growth} == pytest.approx(
        {"prepare for encrypt": 1, "prepare for decrypt": 0}
    )
    assert ", bn254 window=7" in draw(client, "/schemes/alpha")


@pytest.mark.parametrize("sizes", [(100, 10_000), (100, 200, 300)])
def test_too_few_or_too_close_sizes_give_no_exponent(site, client, sizes):
    write_linear(site.db, sizes)
    growth = client.get("/api/schemes/alpha").json()["growth"]
    assert [set(each) for each in growth] == [{"quantity", "metric", "claim"}] * len(CLAIMS)


def test_the_page_has_the_card_the_growth_and_the_counts_of_a_case(page, site):
    write_linear(site.db)
    page.goto("/schemes?q=author+2005")
    page.get_by_role("link", name="alpha").click()
    for text in ("IND-CPA", "bn254: 100 bits", "It never grows.", "O(sqrt(n))0.501.00steeper"):
        expect(page.locator("#page")).to_contain_text(text)
    expect(page.locator(".count")).to_have_text("10,000 pairing")
    page.get_by_role("combobox", name="Case").click()
    page.get_by_role("option", name="n=100 ").click()
    expect(page.locator(".count")).to_have_text("100 pairing")

    page.goto("/schemes/group:yu19")
    expect(page.locator(".subtitle .caveat")).to_contain_text(["broken"])
    expect(page.get_by_text("pairbench scheme=group:yu19")).to_be_visible()
