"""A card reads the same from the catalog and from a file."""

import json
import sqlite3
from contextlib import closing

import pytest

from db.errors import MalformedError
from runner.catalog.cards import Card
from runner.exporting import as_data
from runner.results import open_results
from tests.support.plugins import builtin_catalog
from tests.support.results import card
from tests.support.stores import write_format_0001


def test_cards_of_format_0001_are_exported_as_they_were_stored(tmp_path):
    path = write_format_0001(tmp_path / "results.sqlite")
    with closing(sqlite3.connect(path)) as db:
        stored = [json.loads(text) for (text,) in db.execute("SELECT snapshot FROM cards")]
    with open_results(path) as results:
        assert json.dumps(as_data(results.card_versions())) == json.dumps(stored)


def test_every_installed_card_survives_being_stored():
    catalog = builtin_catalog()
    for scheme in (*catalog.schemes.values(), *catalog.adapted.values()):
        fresh = scheme.snapshot()
        stored = Card.read(json.loads(json.dumps(as_data(fresh))))
        assert as_data(stored) == as_data(fresh)
        assert stored.checked_parameters == fresh.parameters
        assert stored.checked_constraints == fresh.constraints


def test_a_later_versions_card_is_shown_whole_but_its_unknown_rule_is_not_ignored():
    later = card(
        "alpha",
        audited=True,
        caveats=[{"kind": "patented", "note": "Until 2030."}],
        constraints={"n": {"multiple_of": "8"}},
    )
    read = Card.read(later)
    assert (as_data(read), read.marks_at({})) == (later, ["patented"])
    with pytest.raises(MalformedError, match="the constraint on n cannot be read"):
        _ = read.checked_constraints


def test_a_stored_card_cannot_claim_another_build():
    read = Card.read(card("alpha", fingerprint="theirs"), "source", "ours")
    assert (read.fingerprint, "fingerprint" in as_data(read)) == ("ours", False)


def test_a_changed_card_forgets_what_followed_from_the_old_one():
    old = Card.read(card("alpha", options={"width": {"kind": "count"}}))
    assert "width" in old.parameters
    assert "width" not in old.changed(options={}).parameters
