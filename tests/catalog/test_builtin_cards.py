"""What every built-in card must say, since the advisor trusts it."""

import re
from importlib import import_module

import pytest
import yaml

from runner.catalog.parameters import as_numbers
from runner.inputs.formula import evaluate, formula_names
from runner.paths import BUILTIN_PLUGINS
from tests.support.plugins import builtin_catalog, caller

CATALOG = builtin_catalog()
CARDS = {name: scheme.card for name, scheme in CATALOG.schemes.items()}
# The primitives are no scheme, and claim nothing.
SCHEMES = {name: card for name, card in CARDS.items() if card.family != "primitives"}
TEMPLATES = sorted(BUILTIN_PLUGINS.glob("*/_template/plugin.yaml"))
SILENT = {"ste", "ste_broadcast", "ste_cca", "ste_flexible", "ste_forward", "sts"}
G1, G2 = 48, 96  # bytes on bls12_381

# Two cases of each scheme, the object that holds its powers, and the bytes that one power adds.
POWERS = [
    ("bgw05_special", {"n": 4}, {"n": 9}, "public_key", G1 + G2 // 2),
    ("bgw05_general", {"n": 24}, {"n": 48, "row_length": 8}, "public_key", G1 + G2 // 2),
    ("boneh_fat", {"n": 4}, {"n": 4, "slots": 9}, "public_key", G1 + G2 // 2),
    ("boneh_thin", {"n": 4}, {"n": 4, "slots": 9}, "public_key", G1 + G2 // 2),
    ("del07", {"n": 9, "subset": 3}, {"n": 9, "m": 7}, "public_key", G1),
    ("gw09_ibbe_semistatic", {"n": 9}, {"n": 9, "m": 7}, "public_key", G1 + G2),
    ("gw09_ibbe_adaptive", {"n": 9}, {"n": 9, "m": 7}, "public_key", 2 * (G1 + G2)),
    ("zha20_risky", {"n": 4}, {"n": 9}, "public_key", 8 * G1),
    ("zha20", {"n": 10}, {"n": 30, "a": "1/2"}, "public_key", 8 * G1),
    ("ste_flexible", {"n": 3}, {"n": 4}, "crs", G1 + G2),
    *((name, {"n": 3}, {"n": 4}, "crs", 2 * G1 + G2) for name in sorted(SILENT - {"ste_flexible"})),
]


def kinds(name, **options):
    """Of the caveats that hold under the default options, changed by these."""
    scheme = CATALOG.scheme(name)
    chosen = {key: str(option.default) for key, option in scheme.card.options.items()} | options
    holding = (each for each in scheme.caveats if each.when.items() <= chosen.items())
    return {each.kind for each in holding}


def marked(kind):
    return {name for name in SCHEMES if kind in kinds(name)}


def listing(term):
    return {name for name, card in SCHEMES.items() if term in card.terms}


@pytest.mark.parametrize("name", [name for name, card in CARDS.items() if card.curves])
def test_the_first_curve_is_the_fastest_of_128_bits(name):
    card = CARDS[name]
    assert CATALOG.curves[card.curves[0]].security == 128
    if not card.curve_patterns or name not in SCHEMES:
        fastest = {"p256", "ed25519"} if "pairing_free" in card.features else {"bls12_381"}
        assert card.curves[0] in fastest


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.parts[-3])
def test_a_new_plugin_starts_at_128_bits_and_is_not_called_proven(path):
    card = yaml.safe_load(path.read_text())
    assert CATALOG.curves[card["curves"][0]].security == 128
    assert card.get("security", {}).get("status") != "proven"


@pytest.mark.parametrize("name", SCHEMES)
def test_a_card_states_its_status_its_level_and_a_notion_that_fits_a_column(name):
    card = SCHEMES[name]
    assert card.security.status is not None
    assert card.curves or card.security.level
    assert 0 < len(card.security.notion) <= 36


@pytest.mark.parametrize("name", SCHEMES)
def test_a_notion_and_the_features_agree(name):
    card = SCHEMES[name]
    assert ("adaptive" in card.security.notion) == ("adaptive" in card.features)
    assert ("IND-CCA" in card.security.notion) == ("cca" in card.features)


@pytest.mark.parametrize("name", SCHEMES)
def test_a_caveat_is_short_enough_to_stand_beside_an_answer(name):
    for caveat in SCHEMES[name].caveats:
        assert len(caveat.note) <= 2 * 80  # two lines of a terminal
        assert len(re.findall(r"\.(?: [A-Z]|$)", caveat.note)) in (1, 2)


def test_what_we_invented_is_a_stand_in():
    assert marked("stand_in") == {"lrzw09", "nishat", "yu19"}


def test_only_what_nobody_has_proven_in_any_form_is_unproven():
    assert marked("unproven") - marked("stand_in") == {"ste_forward", "sts"}
    assert "unproven" in kinds("lewko12", dimension="6")


def test_every_move_to_an_asymmetric_pairing_is_marked_and_excludes_nothing():
    moved = {"bgw05_general", "bgw05_special", "boneh_fat", "boneh_thin", "bsw07", "bz03"}
    moved |= {"gksw10", "gw09_ibbe_adaptive", "gw09_ibbe_semistatic", "gw09_semistatic"}
    moved |= {"lewko12", "wat09", "waters11", "zlml18"}
    assert marked("asymmetric") == moved
    assert {SCHEMES[name].security.status for name in moved} == {"proven"}


def test_no_default_option_weakens_a_proven_scheme():
    proven = {name for name, card in SCHEMES.items() if card.security.status == "proven"}
    for kind in ("unproven", "weakened", "stand_in", "broken"):
        assert not proven & marked(kind)


@pytest.mark.parametrize("name", sorted(SILENT | listing("reference_string")))
def test_a_silent_scheme_warns_of_its_repairs_and_its_reference_string(name):
    notes = {caveat.kind: caveat.note for caveat in SCHEMES[name].caveats}
    assert "not peer reviewed" in notes["repaired"]
    assert "secret behind the reference string" in notes["trust"]


@pytest.mark.parametrize("name", sorted(SCHEMES.keys() - SILENT))
def test_a_provenance_does_not_claim_a_paper_that_was_not_at_hand(name):
    assert SCHEMES[name].provenance
    assert "from the paper" not in SCHEMES[name].provenance.lower()


def test_a_trace_that_may_miss_is_not_sold_as_tracing():
    assert listing("risky_tracing") == {"zha20", "zha20_risky"}
    assert not listing("risky_tracing") & (listing("tracing") | listing("user_accountability"))


def test_only_keys_without_slots_give_a_committee_for_each_ciphertext():
    assert listing("committee_per_ciphertext") == {"ste_flexible"}
    assert listing("subset_per_ciphertext") == {"ste_broadcast"}


def test_users_who_make_their_own_keys_need_no_dealer():
    assert "elgamal" in listing("silent_setup")
    for term in ("trusted_setup", "deployment_unicast", "deployment_confidential"):
        assert not listing("silent_setup") & listing(term)


def test_whoever_makes_a_group_key_is_trusted_whatever_scheme_carries_it():
    assert "trusted_setup" in CATALOG.scheme("group:elgamal").card.requirements


@pytest.mark.parametrize("name", sorted(listing("unlimited_group_size")))
def test_in_a_group_of_unlimited_size_nothing_that_a_member_keeps_or_does_grows(name):
    a_members = ("secret_key", "verification_key", "receiver_storage", "decrypt", "receive_create")
    for row in a_members:
        assert not re.search(r"\b(n|subset)\b", SCHEMES[name].costs.get(row, ""))


def test_a_card_says_how_its_receivers_storage_grows():
    with_receiver = [card for card in SCHEMES.values() if CATALOG.families[card.family].receiver]
    assert with_receiver
    assert [card.title for card in with_receiver if "receiver_storage" not in card.costs] == []


def test_the_schemes_that_publish_powers_declare_them():
    declaring = {name for name, card in SCHEMES.items() if card.security.powers}
    assert declaring == {name for name, *_ in POWERS}


@pytest.mark.parametrize(("name", "small", "large", "holder", "bytes_a_power"), POWERS)
def test_the_declared_powers_are_those_that_setup_publishes(
    name, small, large, holder, bytes_a_power
):
    card = SCHEMES[name]

    def declared_and_published(case):
        options = {key: value for key, value in case.items() if key in card.options}
        params = {"subset": 1, "threshold": 1} | case
        formula = next(f for f in card.security.powers if formula_names(f) <= params.keys())
        plugin = caller(name, "bls12_381", options, **params)
        checks = import_module(f"plugins.{card.family}.checks").CHECKS
        return evaluate(formula, as_numbers(params)), checks.sizes(plugin)[holder]

    (few, short), (many, long) = map(declared_and_published, (small, large))
    assert long - short == (many - few) * bytes_a_power > 0
