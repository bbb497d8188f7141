"""The matrix against Tables I and II of Prantl et al. (2022)."""

import re

import pytest
from playwright.sync_api import expect

from runner.catalog.cards import Card
from runner.views.terms import term_sections
from tests.support.plugins import builtin_catalog

SCHEMES = ("lrzw09", "zlml18", "yu19", "skdc", "nishat", "boneh_thin", "boneh_fat")
# "Depending on universe size" is a no to the first line and a yes to the second.
FEATURES = {
    "Unlimited group size": "no no no yes no yes no",
    "Limited by attributes": "yes yes yes no no no no",
    "Backward secrecy": "yes yes yes yes yes yes yes",
    "Forward secrecy": "yes yes yes yes yes yes yes",
    "Anonymity": "no no no yes yes yes yes",
    "Accountable users": "yes yes no no no no no",
    "Accountable authority": "no no no no no no no",
}
OPERATIONAL = "broadcast broadcast broadcast unicast broadcast unicast broadcast"
REQUIREMENTS = {
    "Deployment: topology": "unicast " * 7,
    "Deployment: channel": "confidential " * 7,
    "Creation: topology": OPERATIONAL,
    "Creation: channel": "open " * 7,
    "Join, old members: topology": OPERATIONAL,
    "Join, old members: channel": "open " * 7,
    "Join, newcomer: topology": OPERATIONAL,
    "Join, newcomer: channel": "open " * 7,
    "Leave: topology": "n/a n/a broadcast unicast broadcast unicast broadcast",
    "Leave: channel": "n/a n/a open open open open open",
}
# Where what holds is not what was published. The card must say so.
DEPARTURES = {
    ("lrzw09", "Backward secrecy"): "no",
    ("zlml18", "Backward secrecy"): "no",
    ("lrzw09", "Forward secrecy"): "n/a",
    ("zlml18", "Forward secrecy"): "n/a",
    ("boneh_thin", "Anonymity"): "no",
    ("boneh_fat", "Anonymity"): "no",
}
QUALIFIED = {("skdc", "Anonymity")}
CELLS = """() => Object.fromEntries([...document.querySelectorAll('.matrix')].flatMap(table => {
  const heads = [...table.querySelectorAll('thead th')];
  return heads.map((head, column) => [head.querySelector("a").textContent, {
    marks: [...head.querySelectorAll('.caveat')].map(badge => badge.textContent),
    terms: Object.fromEntries([...table.querySelectorAll('tbody tr:has(.mark)')].map(line => {
      const cell = line.cells[column + 1];
      return [line.cells[0].firstChild.textContent, [...cell.children].map(x => x.textContent)];
    })),
  }]);
}))"""


def cards(*names):
    return [builtin_catalog().scheme(name).snapshot() for name in names]


def test_the_page_agrees_with_the_paper_but_for_the_caveats_and_shows_every_mark(page):
    page.goto("/matrix?family=all")
    expect(page.get_by_role("columnheader", name="boneh_fat")).to_be_visible()
    shown = page.evaluate(CELLS)
    assert shown.keys() == builtin_catalog().schemes.keys()
    for title, published in (FEATURES | REQUIREMENTS).items():
        for scheme, answer in zip(SCHEMES, published.split(), strict=True):
            text, *note = shown[scheme]["terms"][title]
            assert text == DEPARTURES.get((scheme, title), answer), (scheme, title)
            if (scheme, title) in DEPARTURES:
                assert "Prantl et al. grant it, but" in note[0]
            if (scheme, title) in QUALIFIED:
                assert "Of the ciphertext only" in note[0]
    for scheme in ("zlml18", "boneh_thin", "boneh_fat"):
        assert {"asymmetric", "reconstructed"} <= set(shown[scheme]["marks"])
    for scheme in ("lrzw09", "nishat"):
        assert "stand-in" in shown[scheme]["marks"]
    assert {"stand-in", "broken"} <= set(shown["yu19"]["marks"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_filters_leave_the_schemes_that_have_and_lack_the_terms(page, client):
    tracing = {n for n, s in builtin_catalog().schemes.items() if "tracing" in s.card.features}
    page.goto("/matrix")
    page.get_by_role("combobox", name="Must have").fill("traitor")
    page.get_by_role("option").first.click()
    expect(page).to_have_url(re.compile("require=tracing$"))
    expect(page.get_by_text(f"{len(tracing)} of {len(builtin_catalog().schemes)} ")).to_be_visible()
    assert set(page.locator(".matrix thead a").all_text_contents()) == tracing
    records = client.get(page.get_by_role("link", name="JSON", exact=True).get_attribute("href"))
    assert {record["scheme"] for record in records.json()} == tracing
    others = {card["name"] for card in client.get("/api/schemes?avoid=tracing").json()}
    assert others == builtin_catalog().schemes.keys() - tracing


@pytest.mark.parametrize("name", builtin_catalog().schemes)
def test_every_scheme_answers_each_of_the_papers_terms(name):
    sections = term_sections(cards(name))
    for heading, table in (("Group features", FEATURES), ("Network", REQUIREMENTS)):
        section = sections[heading]
        assert {*(line.title for line in section.lines), *section.not_applicable} == table.keys()


def test_a_term_that_does_not_apply_is_not_a_no():
    network = term_sections(cards("primitives"))["Network"]
    assert (network.lines, len(network.not_applicable)) == ([], len(REQUIREMENTS))
    lines = term_sections(cards("gksw09", "gksw10"))["Group features"].lines
    answers = {line.name: [answer.text for answer in line.answers] for line in lines}
    assert answers["forward_secrecy"] == ["n/a", "yes"]
    assert answers["backward_secrecy"] == ["no", "yes"]


def test_a_stored_card_that_is_older_than_a_term_does_not_deny_it():
    old = Card.read({"name": "old", "family": "group", "features": ["revocation"]})
    sections = term_sections([old, *cards("skdc")])
    assert {line.answers[0].text for line in sections["Network"].lines} == {"not stated"}
    assert [a.text for a in sections["Features"].lines[0].answers] == ["yes", "yes"]
