"""All that a party does between its keys and the air is inside some row's clock."""

import pytest

from runner.analysis.advice.steps import with_decoding
from runner.analysis.cards import Card
from runner.analysis.preparations import preparations_for
from tests.support.commands import measure, only
from tests.support.plugins import builtin_catalog, scaffold

SET_PARTS = ["encrypt", "serialize_ciphertext", "serialize_recipient_set"]


def card_of(scheme):
    return Card(builtin_catalog().scheme(scheme).snapshot())


def value(rows, operation, metric="time", **params):
    return only(rows, operation=operation, metric=metric, **params)["value"]


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        (("scheme=bgw05_special", "n=30"), SET_PARTS),
        (("scheme=del07", "n=30"), SET_PARTS),
        (("scheme=gksw10", "n=4"), SET_PARTS),
    ],
)
def test_sending_is_encrypting_and_encoding_all_that_goes_on_air(tmp_path, spec, parts):
    rows = measure(*spec, "curve=bn254", cwd=tmp_path)
    assert value(rows, "send") == pytest.approx(sum(value(rows, part) for part in parts))
    assert with_decoding(card_of(rows[0]["scheme"]), "encrypt") == "send"


def test_a_dense_set_is_listed_by_the_call_that_reads_it(tmp_path):
    """Listing takes eight bytes a member, which shows in the memory of the call that does it."""
    lists = "assert S[len(S) - 1]\n        "
    edits = [
        ("t = rng.scalar()", f"{lists}t = rng.scalar()"),
        ("return pair(header.C[S.rank(i)], sk.d)", f"{lists}return pair(header.C[0], sk.d)"),
        ("select(pk.h, S)", "pk.h[:1]"),
        ("rng.scalar(), rng.scalars(n)", "rng.scalar(), rng.scalars(1)"),
        ("msk.x[i - 1]", "msk.x[0]"),
    ]
    scaffold(tmp_path, "mine", edits=edits)
    rows = measure("scheme=mine", "n=50k", "subset=100%", "curve=bn254", cwd=tmp_path)
    assert min(value(rows, name, "memory") for name in ("encrypt", "decrypt")) >= 8 * 50_000


def test_a_receiver_of_a_dense_set_lists_only_its_own_row(tmp_path):
    rows = measure("scheme=bgw05_general", "n=40k", "subset=99%", "curve=bn254", cwd=tmp_path)
    assert value(rows, "decrypt", "memory") < 8 * 40_000 / 4


def test_a_trace_relies_on_the_senders_precomputation():
    assert preparations_for(card_of("gksw10"), ["trace", "encrypt"]) == ("encrypt",)
