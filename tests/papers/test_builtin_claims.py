"""Every built-in claim can hold and can fail, and says what its paper says."""

from dataclasses import replace
from functools import cache

import pytest
import yaml

from runner.catalog.cards import Card
from runner.cli.verbs.reproduce import plan_papers
from runner.papers.claims.reading import read_paper
from runner.papers.claims.verdicts import judge
from runner.paths import BUILTIN_CONF
from runner.results.reading import open_results
from runner.spec.plan import make_plan
from tests.support.claims import write_evidence
from tests.support.plugins import builtin_catalog

PAPERS = {path.stem: read_paper(path) for path in sorted((BUILTIN_CONF / "claims").glob("*.yaml"))}
CLAIMS = {f"{name}.{claim.name}": claim for name, paper in PAPERS.items() for claim in paper.claims}
TESTED = [name for name, claim in CLAIMS.items() if claim.checks]


@cache
def plan_of(paper):
    return plan_papers([PAPERS[paper]], [], builtin_catalog())


@cache
def card_of(scheme):
    return builtin_catalog().scheme(scheme).snapshot()


def marked(scheme, is_stand_in):
    snapshot = card_of(scheme).model_dump()
    caveats = [caveat for caveat in snapshot["caveats"] if caveat["kind"] != "stand_in"]
    caveats += [{"kind": "stand_in", "note": "It is ours."}] * is_stand_in
    return Card.read(snapshot | {"caveats": caveats})


def schemes_of(name):
    return sorted({s.scheme for check in CLAIMS[name].checks for s in check.subjects})


@pytest.fixture
def verdict_on(tmp_path):
    def judged(name, cards=None, checks=None, **how):
        """By default no card is marked as a stand-in."""
        paper, claim = name.split(".")[0], CLAIMS[name]
        cards = cards or {scheme: marked(scheme, False) for scheme in schemes_of(name)}
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.sqlite"
        write_evidence(path, checks or claim.checks, plan_of(paper), cards, **how)
        with open_results(path) as results:
            return judge(results, replace(PAPERS[paper], claims=[claim]), cards=cards).claims[0]

    return judged


@pytest.mark.parametrize("name", TESTED)
@pytest.mark.parametrize(("agree", "verdict"), [(True, "holds"), (False, "differs")])
def test_a_claim_holds_on_rows_that_agree_and_differs_on_their_opposite(
    verdict_on, name, agree, verdict
):
    judged = verdict_on(name, agree=agree)
    others = [(f.label, f.measured, f.why) for f in judged.findings if f.verdict != verdict]
    assert (judged.verdict, others) == (verdict, [])


@pytest.mark.parametrize(
    "name", ["prantl22.decryption_order", "prantl22.size_order", "prantl22.nishat_storage"]
)
@pytest.mark.parametrize("agree", [True, False])
def test_the_schemes_that_we_built_to_match_prantl22_decide_nothing(verdict_on, name, agree):
    cards = {scheme: card_of(scheme) for scheme in schemes_of(name)}
    assert verdict_on(name, cards, agree=agree).verdict == "not testable"


def test_a_stand_in_stays_one_as_a_group_scheme(verdict_on):
    cards = {scheme: card_of(scheme) for scheme in schemes_of("prantl22.group_keys")}
    judged = verdict_on("prantl22.group_keys", cards, agree=True)
    assert judged.verdict == "not testable"
    assert any("group:yu19" in reason for reason in judged.reasons)


def test_any_scheme_that_its_card_calls_a_stand_in_makes_its_claim_not_testable(verdict_on):
    cards = {"sg02": marked("sg02", False), "bz03": marked("bz03", True)}
    assert verdict_on("senn23.share_checks", cards, agree=False).verdict == "not testable"


@pytest.mark.parametrize("agree", [True, False])
def test_a_papers_order_within_noise_is_inconclusive(verdict_on, agree):
    assert verdict_on("gkpw24.swapped_groups", agree=agree, spread=0.25).verdict == "inconclusive"


@pytest.mark.parametrize("name", ["senn23.latency", "chtv22.tracing"])
@pytest.mark.parametrize(("times", "verdict"), [(1.1, "differs"), (2.2, "holds"), (3.9, "differs")])
def test_twice_is_neither_nearly_the_same_nor_four_times(verdict_on, name, times, verdict):
    checks = [
        replace(check, stated=[replace(check.stated[0], number=times)])
        if check.kind == "ratio"
        else check
        for check in CLAIMS[name].checks
    ]
    assert verdict_on(name, checks=checks, agree=True).verdict == verdict


def test_regions_is_not_decided_by_the_clients_link():
    """All requests must have left before a share can cross even the regional network."""
    for check in CLAIMS["senn23.regions"].checks:
        for subject in check.subjects:
            values = subject.case(card_of(subject.scheme)).values
            (members,), (size,) = values["n"], values["message_size"]
            with_header, bits_a_second, half_round_trip = size + 256, 1e9, 0.5e-3
            assert members * with_header * 8 / bits_a_second < half_round_trip


def test_the_routine_that_both_ciphers_combine_with_is_not_compared_with_itself(tmp_path):
    assert schemes_of("senn23.combining") == ["sg02"]
    with open_results(tmp_path / "none.sqlite") as results:
        verdicts = {each.claim.name: each for each in judge(results, PAPERS["senn23"]).claims}
    assert verdicts["combining_alike"].verdict == "not testable"


def test_only_from_100000_users_is_tested_on_both_sides_of_that():
    winners = {
        check.subjects[0].params["n"]: check.subjects[0].scheme
        for check in CLAIMS["chtv22.general_encryption"].checks
    }
    assert winners == {"1k": "elgamal", "10k": "elgamal", "100k": "bgw05_general"}


def test_guillevic13_compares_at_128_bits_throughout():
    subjects = [
        s for claim in PAPERS["guillevic13"].claims for c in claim.checks for s in c.subjects
    ]
    assert {card_of(s.scheme).security_level(s.curve) for s in subjects} == {128}


@pytest.mark.parametrize(
    ("claim", "winners", "users"),
    [
        ("small_systems", {"elgamal"}, {"100"}),
        ("large_systems", {"bgw05_special", "bgw05_general", "gw09_semistatic", "wat09"}, {"100k"}),
        ("fastest_encryption", {"gw09_semistatic"}, {"10k", "100k"}),
    ],
)
def test_the_broadcast_papers_winners_are_claimed_where_it_names_them(claim, winners, users):
    first = [check.subjects[0] for check in CLAIMS[f"chtv22.{claim}"].checks]
    assert ({s.scheme for s in first}, {s.params["n"] for s in first}) == (winners, users)
    assert len(schemes_of(f"chtv22.{claim}")) >= 4


def test_every_cell_of_table_9_is_claimed():
    claims = [claim for claim in PAPERS["chtv22"].claims if claim.source == "Table 9"]
    cells = {(s.scheme, s.operation) for c in claims for check in c.checks for s in check.subjects}
    assert len(cells) == 5 * 4 - 1  # ElGamal has no keygen of its own


def test_no_grid_of_a_paper_leaves_a_curve_to_the_cards():
    grids = [(name, {}, paper.grid) for name, paper in PAPERS.items()]
    for path in (BUILTIN_CONF / "experiment").glob("paper_*.yaml"):
        spec = yaml.safe_load(path.read_text())
        grids.append((path.stem, spec, spec["cases"]))
    assert len(grids) == 10
    assert not [name for name, spec, cases in grids for case in cases if "curve" not in spec | case]


def test_paper_broadcast_measures_the_published_variant_of_zha20():
    jobs = make_plan(["+experiment=paper_broadcast", "n=100"], builtin_catalog()).jobs
    assert {job.options["repeat"] for job in jobs if job.scheme == "zha20"} == {1}
