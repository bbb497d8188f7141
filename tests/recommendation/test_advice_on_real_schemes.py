"""Questions on which the advisor once misled, asked of the built-in schemes."""

import json

import pytest

from runner.exporting import as_data
from runner.paths import BUILTIN_CONF
from runner.recommendation import RecommendationExport
from runner.recommendation.asking import recommend_run
from runner.results.reading import open_results
from tests.support.commands import QUICK, pairbench
from tests.support.plugins import scaffold

pytestmark = pytest.mark.slow

COMMITTEE = ("n=31", "threshold=2/3", "network=global", "checking=batch", "require=[cca]")
# The keys that cut each experiment down. One that is not listed runs whole.
SMALL = {
    "abe_attributes": ["attributes=3"],
    "composite_vs_prime": ["scheme=[freeman10,lewko12]"],
    "curves": ["curve=[bn254,bls12_381]"],
    "device": ["terms=2", "pairs=1", "message_size=1"],
    "distributor": ["n=1k"],
    "encrypted_mempool": ["n=15"],
    "floors": ["n=15", "scheme=[broadcast,group]", "profile.rounds=1"],
    "game_streaming": ["n=5k"],
    "ibbe_scaling": ["n=100"],
    "iot_group": ["n=10", "attributes=3"],
    "paper_abe": ["n=1", "attributes=1"],
    "paper_broadcast": ["n=100", "subset=100%"],
    "paper_composite": ["scheme=[freeman10,lewko12]"],
    "paper_silent": ["n=7"],
    "paper_threshold": ["n=10", "threshold=10", "message_size=1"],
    "peer_figures": ["n=100", "scheme=[broadcast,sg02,bz03]"],
    "silent_setup": ["n=15"],
    "sports_betting": ["n=1k"],
    "threshold_micro": ["n=10", "message_size=32"],
    "threshold_network": ["n=22", "message_size=32"],
    "threshold_signatures": ["n=7"],
    "traitor_tracing": ["n=100", "traitors=1", "decoder=any_key"],
    "video_streaming": ["n=5k"],
}


def recommend(folder, *keys):
    return json.loads(pairbench("recommend", *QUICK, *keys, "--format", "json", cwd=folder).stdout)


def ranked(answer):
    return [each["scheme"] for each in answer["ranking"]]


def reasons(answer, scheme):
    (found,) = [each for each in answer["excluded"] if each["scheme"] == scheme]
    return " ".join(found["reasons"])


@pytest.mark.parametrize("name", sorted(p.stem for p in (BUILTIN_CONF / "experiment").iterdir()))
def test_no_experiment_offers_what_is_weak_unproven_a_stand_in_or_saturated(tmp_path, name):
    pairbench(*QUICK, f"+experiment={name}", *SMALL.get(name, []), cwd=tmp_path)
    with open_results(tmp_path / "results.sqlite") as results:
        answer, spec = recommend_run(results, default=True), results.run().specs[0]
    assert answer or "minimize" not in spec
    names_weak_curves = name.startswith(("paper_", "peer_", "composite_", "curves"))
    for asked in [answer, *answer.others] if answer else []:
        for each in asked.ranking:
            assert each.security >= 128 or names_weak_curves
            assert {c.kind for c in each.caveats}.isdisjoint(["unproven", "stand_in", "weakened"])
            assert all("saturated" not in figure.total.flags for figure in each.figures.values())
    if name == "iot_group":
        assert "It is a stand-in" in reasons(as_data(RecommendationExport.of(answer)), "nishat")


def test_a_committee_that_cannot_keep_up_is_ruled_out_and_more_latency_is_no_way_out(tmp_path):
    needs = ("avoid=[trusted_setup]", "scheme=[sg02,ste_cca]")
    for goal in ("max.request.latency_quorum=2s", "minimize=member_work"):
        answer = recommend(tmp_path, *COMMITTEE, "rate=100k", *needs, goal)
        assert not answer["ranking"]
        assert "It cannot keep up" in reasons(answer, "ste_cca")
        ways = [way["fields"] for way in answer["relaxations"] if way["scheme"] == "ste_cca"]
        assert [list(fields) for fields in ways] == [["rate"]]
    slower = recommend(tmp_path, *COMMITTEE, f"rate={int(ways[0]['rate']) // 4}", *needs)
    assert ranked(slower) == ["ste_cca"]
    assert "not peer reviewed" in (said := " ".join(slower["caveats"]))
    assert "reference string opens every ciphertext" in said


def test_a_committee_that_its_faults_stop_is_ruled_out_whatever_is_ranked(tmp_path):
    keys = ("scheme=[tdh_elgamal,sg02]", "n=7", "threshold=3")
    assert ranked(recommend(tmp_path, *keys))[0] == "tdh_elgamal"
    answer = recommend(tmp_path, *keys, "network=global", "faulty=2", "fault=bad_shares")
    assert ranked(answer) == ["sg02"]
    assert "not robust" in reasons(answer, "tdh_elgamal")
    for load in ("rate=0", "rate=1"):
        stopped = recommend(tmp_path, *keys, "network=global", "faulty=5", load)
        assert "no request completes" in reasons(stopped, "sg02")


def test_each_named_curve_is_measured(tmp_path):
    recommend(tmp_path, "scheme=wat09", "n=9")
    answer = recommend(tmp_path, "scheme=wat09", "n=9", "curve=[bn254,bls12_381]")
    assert {each["curve"] for each in answer["ranking"]} == {"bn254", "bls12_381"}


def test_a_rate_is_never_ignored(tmp_path):
    keys = ("recommend", *QUICK, "scheme=sg02", "n=7", "rate=100k")
    assert "Add network=" in pairbench(*keys, cwd=tmp_path, status=2).stderr
    pairbench(*QUICK, "scheme=sg02", "n=7", cwd=tmp_path)
    assert "It cannot keep up" in reasons(recommend(tmp_path, *keys[1:], "network=lan"), "sg02")


def test_a_scheme_without_a_curve_has_its_cards_level(tmp_path):
    (skdc,) = recommend(tmp_path, "scheme=skdc", "n=5")["ranking"]
    above = recommend(tmp_path, "scheme=group", "n=5", f"security={skdc['security'] + 1}")
    assert not above["ranking"]
    assert f"It has {skdc['security']} bits" in reasons(above, "skdc")


def test_one_members_message_has_the_total_beside_it(tmp_path):
    answer = recommend(tmp_path, "scheme=boneh_thin", "n=20M", "max.leave_message=250KB")
    costs = answer["ranking"][0]["costs"]
    each, total = (costs[name]["value"] for name in ("leave_message", "leave_traffic"))
    assert total == pytest.approx(20e6 * each, rel=0.02)
    assert any("All that is sent is" in sentence for sentence in answer["further_costs"])


def test_users_who_make_their_own_keys_need_no_trusted_setup(tmp_path):
    answer = recommend(tmp_path, "scheme=broadcast", "n=1k", "avoid=[trusted_setup]")
    assert ranked(answer) == ["elgamal"]


def test_an_old_timeout_does_not_rule_the_winner_out(tmp_path):
    keys = ("scheme=bgw05_general", "subset=10%")
    pairbench(*QUICK, *keys, "n=2M", "limits.timeout=0.01", cwd=tmp_path, status=1)
    assert ranked(recommend(tmp_path, *keys, "n=3M")) == ["bgw05_general"]


@pytest.mark.parametrize("keys", [("scheme=gksw10", "n=1k"), ("scheme=fame", "attributes=5")])
def test_precomputation_is_stated(tmp_path, keys):
    answer = recommend(tmp_path, *keys, "minimize=encrypt+decrypt")
    assert "encrypt" in [each["for"] for each in answer["ranking"][0]["precomputation"]]
    assert any("leave out precomputation" in sentence for sentence in answer["further_costs"])


def test_on_a_device_precomputation_takes_the_devices_time(tmp_path):
    def prepared(*keys):
        (entry,) = recommend(tmp_path, "scheme=fame", "attributes=3", *keys)["ranking"]
        return {each["for"]: each["time"]["value"] for each in entry["precomputation"]}

    host, box = prepared(), prepared("device=set_top_box")
    assert box["encrypt"] == host["encrypt"]
    assert box["decrypt"] != host["decrypt"]


def test_a_users_card_that_starts_on_a_weak_curve_competes_on_its_strong_one(tmp_path):
    scaffold(tmp_path, "mine", card=[("[bls12_381, bn254", "[bn254, bls12_381")])
    assert "allow=[unproven]" in recommend(tmp_path, "scheme=mine", "n=8")["headline"]
    (entry,) = recommend(tmp_path, "scheme=mine", "n=8", "allow=unproven")["ranking"]
    assert (entry["curve"], entry["security"]) == ("bls12_381", 128)
