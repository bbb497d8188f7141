"""The advisor offers only what is safe and works, and hides no cost."""

from math import log2

import pytest

from runner.catalog.curves import read_curves
from runner.errors import UsageError
from runner.exporting import as_data
from runner.recommendation import RecommendationExport
from runner.recommendation.asking import recommend_run
from runner.results.reading import open_results
from runner.sdk import Fr, use_curve
from tests.support.advice import CASE, FAMILY, ask, names, reasons, with_primitives, write

PROVEN = {"security": {"notion": "static IND-CPA", "status": "proven"}}
PAIRING = {"curves": ["bls12_381"], "curve_security": {"bls12_381": 128, "bn254": 100}}
WEAK_AND_STRONG = {"quick/bn254": {"seal": 1e-4}, "sound": {}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "r.sqlite"


def of_run(path, run=1):
    with open_results(path) as results:
        return recommend_run(results, run)


def test_128_bits_are_asked_for_unless_another_level_is_stated_or_a_curve_named(path):
    write(path, WEAK_AND_STRONG, sizes=[1000])
    assert names(ask(path).ranking) == ["sound"]
    assert ask(path).changes[0].startswith("Lower security to 100: then quick on bn254 beats it")
    for answer in ask(path, {"security": "100"}), ask(path, curves=["bn254", "p256"]):
        assert answer.headline.startswith("Use quick on bn254 (100 bits of security):")
        assert "security=100" in answer.command


@pytest.mark.parametrize(
    ("keys", "winner"),
    [
        ({}, "sound"),
        ({"curve": ["bn254", "p256"]}, "quick"),
        ({"cases": [{}, {"scheme": ["quick"], "curve": ["bn254"]}]}, "quick"),
        ({"cases": [{}, {"scheme": ["basics"], "curve": ["bn254"]}]}, "sound"),
        ({"curve": ["bn254", "p256"], "security": [128]}, "sound"),
    ],
)
def test_a_run_accepts_a_weak_curve_only_if_its_spec_named_it_for_a_contender(path, keys, winner):
    spec = {"scheme": ["quick", "sound"], "minimize": "seal"} | keys
    assert of_run(write(path, WEAK_AND_STRONG, sizes=[1000], spec=spec)).winner.scheme == winner


def test_tied_winners_of_different_levels_each_have_their_own(path):
    write(path, {"a/bn254": {}, "b": {}}, sizes=[1000])
    headline = ask(path, {"security": "100"}).headline
    assert headline.startswith("Use b on p256 (128 bits) or a on bn254 (100 bits): they tie")


def test_without_a_curve_the_cards_level_counts_and_an_unknown_one_never_passes(path):
    cards = {"aes": {"curves": [], "level": 128}, "mute": {"curves": []}}
    write(path, {"aes/-": {}, "mute/-": {"seal": 1e-6}}, cards, [1000])
    assert [(each.scheme, each.security) for each in ask(path).ranking] == [("aes", 128)]
    assert "unknown" in reasons(ask(path, {"security": "1"}).excluded, "mute")
    strict = ask(path, {"security": "256"})
    assert reasons(strict.excluded, "aes") == "It has 128 bits of security, below security=256."
    assert [way.fields for way in strict.relaxations] == [{"security": "128"}]


def test_a_cards_level_caps_that_of_its_curve(path):
    write(path, {"short": {}}, {"short": {"level": 80}}, [1000])
    assert not ask(path, curves=["p256"]).ranking


def test_the_way_out_lowers_security_by_the_least(path):
    write(path, WEAK_AND_STRONG, sizes=[1000])
    assert [way.fields for way in ask(path, {"security": "192"}).relaxations] == [
        {"security": "128"}
    ]


@pytest.mark.parametrize(
    ("powers", "level", "left"), [(2, 128, None), (2**21, 128, 116), (2**30, 128, 112)]
)
def test_a_scheme_keeps_its_level_while_cheons_attack_leaves_112_bits(path, powers, level, left):
    cards = {"a": PAIRING | PROVEN | {"powers": ["2 * width", f"{powers} * n / 1000"]}}
    answer = ask(write(path, {"a/bls12_381": {}}, cards, [1000]))
    assert answer.winner.security == level
    assert [f"attack leaves {left} bits" in text for text in answer.caveats] == [True] * bool(left)


def test_below_112_bits_cheons_attack_is_the_level_also_on_a_named_curve(path):
    write(path, {"a/bls12_381": {}}, {"a": PAIRING | {"powers": ["2^32"]}}, [1000])
    for answer in ask(path), ask(path, curves=["bls12_381"]):
        assert "111 bits of security on bls12_381 against Cheon" in reasons(answer.excluded, "a")
    assert "(111 bits of security)" in ask(path, {"security": "100"}).headline


@pytest.mark.parametrize("powers", ["2^(2 * n)", "2^60 / (n - 1000)", "width * 2^60"])
def test_powers_that_have_no_value_make_the_level_unknown(path, powers):
    answer = ask(write(path, {"a/bls12_381": {}}, {"a": PAIRING | {"powers": [powers]}}, [1000]))
    assert "security.powers has no value here" in reasons(answer.excluded, "a")


def test_a_weaker_level_is_no_way_out_of_a_lack_of_figures(path):
    answer = ask(write(path, WEAK_AND_STRONG, sizes=[1000]), n=50)
    assert not answer.relaxations
    assert "too little was measured" in answer.headline


def test_the_stated_size_of_each_order_is_the_real_one():
    for name, curve in read_curves().items():
        if not name.startswith(("rsa", "composite")):
            use_curve(name)
            assert curve.order_bits == pytest.approx(log2(Fr.order()), abs=0.06)


def test_an_unproven_scheme_is_offered_only_when_allowed(path):
    marked = {"caveats": [{"kind": "unproven", "note": "Nobody has tried."}]}
    write(path, {"bold": {"seal": 1e-6}, "sound": {}}, {"bold": marked}, [1000])
    answer = ask(path)
    assert names(answer.ranking) == ["sound"]
    assert "only with allow=[unproven]. Nobody has tried." in reasons(answer.excluded, "bold")
    way = ask(path, {"max.seal": "1ms"}).relaxations[-1]
    assert (way.scheme, way.fields) == ("bold", {"allow": "unproven"})
    allowed = ask(path, {"allow": "[Unproven]"})
    assert allowed.headline.endswith("There is no proof of security for bold.")
    assert "allow=unproven" in allowed.command


def test_a_stand_in_cannot_be_allowed(path):
    marked = {"caveats": [{"kind": kind, "note": ""} for kind in ("stand_in", "unproven")]}
    write(path, {"ours": {}}, {"ours": marked}, [1000])
    assert not ask(path, {"allow": "unproven"}).ranking
    assert not ask(path).relaxations
    with pytest.raises(UsageError, match="allow=stand_in is not a mark that can be allowed"):
        ask(path, {"allow": "stand_in"})


def test_a_stored_card_is_judged_by_what_the_installed_one_says_against_it(path):
    old = {"nishat": {"family": "group"}, "skdc": {"family": "group", "curves": []}}
    write(path, {"nishat": {"seal": 1e-6}, "skdc/-": {}}, old, [1000], spec={"minimize": "seal"})
    for answer in ask(path, {"allow": "unproven"}), of_run(path):
        assert names(answer.ranking) == ["skdc"]
        assert "stand-in" in reasons(answer.excluded, "nishat")


def test_a_card_without_a_status_competes_and_is_not_called_proven(path):
    answer = ask(write(path, {"mine": {}}, sizes=[1000]))
    assert answer.caveats == ["Its card does not say whether it has a proof."]


def test_every_caveat_of_the_winner_is_beside_the_answer_and_excludes_nothing(path):
    kinds = ("reconstructed", "asymmetric", "repaired", "extended", "trust")
    marked = PROVEN | {"caveats": [{"kind": kind, "note": f"It is {kind}."} for kind in kinds]}
    answer = ask(write(path, {"a": {"seal": 1e-6}, "b": {}}, {"a": marked}, [1000]))
    assert answer.caveats == [f"It is {kind}." for kind in kinds]
    entry = as_data(RecommendationExport.of(answer))["ranking"][0]
    assert (entry["security"], entry["notion"]) == (128, "static IND-CPA")
    assert [caveat["kind"] for caveat in entry["caveats"]] == list(kinds)


def test_in_a_tie_a_caveat_names_its_scheme(path):
    assert ask(write(path, {"a": {}, "b": {}}, {"a": PROVEN}, [1000])).caveats == [
        "b on p256: Its card does not say whether it has a proof."
    ]


@pytest.mark.parametrize(
    ("status", "then", "counts"),
    [
        ("timeout", {"timeout": 0.01}, False),
        ("timeout", {"timeout": 3600.0, "memory": 1000}, True),
        ("timeout", {"timeout": 7200.0}, True),
        ("out_of_memory", {"timeout": 3600.0, "memory": 10**9}, False),
        ("out_of_memory", {"timeout": 0.01, "memory": None}, True),
        ("crashed", {"timeout": 0.01}, True),
        ("wrong", {"timeout": 0.01, "memory": 1000}, True),
    ],
)
def test_a_failure_counts_only_under_limits_as_generous_as_todays(path, status, then, counts):
    with_primitives(write(path, {"a": {}}))
    spec = {"limits": then, "minimize": "seal"}
    write(path, {"a": {}}, sizes=[200_000], spec=spec, failures={("a", 200_000): status})
    assert names(ask(path, n="300k").ranking) == ([] if counts else ["a"])
    assert "in run 3" in reasons(of_run(path, 3).excluded, "a")


def test_an_option_that_the_workload_does_not_admit_is_not_offered(path):
    rows = {"options": {"row": {"kind": "count", "max": "n"}}}
    with_primitives(write(path, {"a": {}}, {"a": rows}, options={"row": 1000}))
    assert "needs row to be at most n=500" in reasons(ask(path, n=500).excluded, "a")


def test_the_answer_gives_the_precomputation_that_its_figures_rely_on(path):
    tables = {"seal": 0.09, "prepare.seal": 0.465, "prepare.keygen": 7}
    write(path, {"tabled": tables, "plain": {"seal": 0.2}}, sizes=[1000])
    answer = ask(path, {"minimize": "seal+open"})
    assert answer.further_costs == [
        "Its figures leave out precomputation, which is paid once: 465 ms for seal.",
        "With precomputation counted, plain on p256 beats tabled on p256: 210 ms against 565 ms. "
        "tabled draws level after about 5 uses.",
    ]
    (prepared,) = as_data(RecommendationExport.of(answer))["ranking"][0]["precomputation"]
    assert (prepared["for"], prepared["time"]["value"]) == ("seal", pytest.approx(0.465))
    for cost in ("prepare+seal", "header"):
        assert not ask(path, {"minimize": cost}, ["tabled"]).further_costs


def test_precomputation_that_changes_no_winner_is_only_stated(path):
    write(path, {"tabled": {"prepare.seal": 0.05}, "plain": {"seal": 0.2}}, sizes=[1000])
    assert len(ask(path).further_costs) == 1
    assert ask(path, {"max.seal": "50ms", "minimize": "header"}).further_costs[-1] == (
        "With precomputation counted, tabled on p256 misses max.seal=50ms, "
        "and no scheme meets the needs."
    )


def test_what_a_receiver_stores_and_all_that_is_sent_are_shown_unasked(path):
    objects = {"header": CASE, "all_headers": CASE, "receiver_storage": CASE}
    family = {"family_info": FAMILY | {"objects": objects, "totals": {"header": "all_headers"}}}
    sizes = {"header": 248, "all_headers": lambda n: 248 * n, "receiver_storage": 4096}
    with_primitives(write(path, {"thin": sizes}, {"thin": family}))
    answer = ask(path, {"max.header": "250KB"}, n="20M")
    assert answer.columns == ["seal+open", "header", "all_headers", "receiver_storage"]
    assert answer.further_costs == [
        "header is what one receiver gets. All that is sent is 4.62 GiB (predicted).",
        "A receiver stores 4.00 KiB (predicted).",
    ]
