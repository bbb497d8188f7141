from collections import defaultdict

import pytest

from runner.catalog.discovery import load_catalog
from runner.papers.published.cases import check_figures, named_case
from runner.papers.published.figures import BUILTIN_FOLDER, published_files, read_figures
from runner.paths import BUILTIN_CONF
from runner.results.cohorts import find_cohorts
from runner.spec.plan import make_plan

APPLICATIONS = ["video_streaming", "game_streaming", "sports_betting", "distributor"]
EXPERIMENTS = sorted(path.stem for path in (BUILTIN_CONF / "experiment").iterdir())
REPRODUCTIONS = {"peer_figures", "composite_vs_prime", *(e for e in EXPERIMENTS if "paper_" in e)}


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return load_catalog(tmp_path_factory.mktemp("empty"))


@pytest.fixture(scope="module")
def cards(catalog):
    return {name: scheme.snapshot() for name, scheme in catalog.schemes.items()}


def planned(catalog, *arguments):
    jobs = make_plan(list(arguments), catalog).jobs
    return {(j.scheme, c.params.get("n"), c.params.get("subset")) for j in jobs for c in j.cases}


def test_built_in_figures_use_only_known_names_and_state_their_source(catalog, cards):
    figures = [figure for path in published_files(catalog.cwd) for figure in read_figures(path)]
    assert figures
    assert check_figures(figures, cards) == []
    assert all(figure.source.citation != figure.source.name and figure.table for figure in figures)


def test_paper_broadcast_measures_one_partner_for_every_figure_of_its_paper(catalog, cards):
    plan = make_plan(["+experiment=paper_broadcast"], catalog)
    assert plan.skipped == []
    reported = defaultdict(list)
    for job in plan.jobs:
        for case in job.cases:
            for name, params in case.reports.items():
                reported[job.scheme, name].append((job.curve, params))
    for figure in read_figures(BUILTIN_FOLDER / "chtv22.csv"):
        card = cards[figure.scheme]
        named = named_case(figure, card)
        partners = [ours for ours in reported[card.name, figure.operation] if named.admits(*ours)]
        assert [named.unstated(*ours) for ours in partners] == [[]], figure.operation.origin
        assert figure.stated.metric == ("size" if figure.operation in card.objects else "time")


@pytest.mark.parametrize("name", APPLICATIONS)
def test_an_application_skips_nothing_and_sets_its_families_side_by_side(catalog, cards, name):
    plan = make_plan([f"+experiment={name}"], catalog)
    assert (plan.skipped, plan.notes) == ([], [])
    (cohort,) = find_cohorts(cards[job.scheme] for job in plan.jobs if job.family != "primitives")
    assert {"broadcast", "tracing"} <= set(cohort.families)
    assert {"round_trip", "receive"} <= set(cohort.headline)


def test_video_streaming_sends_to_everyone_only_where_a_scheme_cannot_revoke(catalog):
    cases = planned(catalog, "+experiment=video_streaming", "n=1000")
    assert {scheme for scheme, _, subset in cases if subset == 1000} == {"gksw09"}
    alone = planned(catalog, "+experiment=video_streaming", "scheme=wat09")
    assert {n // subset for _, n, subset in alone} == {10}


def test_a_scheme_on_the_command_line_does_not_inherit_the_yardsticks_curve(catalog):
    def curves(*keys):
        return {job.curve for job in make_plan(list(keys), catalog).jobs}

    assert curves("+experiment=video_streaming", "scheme=wat09") == {"bls12_381"}
    assert "bn254" in curves("+experiment=video_streaming", "scheme=primitives")
    assert curves("+experiment=video_streaming", "curve=bn254") == {"bn254"}
    assert "bn254" in curves("+experiment=composite_vs_prime", "scheme=wat09")


@pytest.mark.parametrize("name", [each for each in EXPERIMENTS if each not in REPRODUCTIONS])
def test_an_experiment_runs_its_schemes_at_128_bits(catalog, name):
    jobs = make_plan([f"+experiment={name}"], catalog).jobs
    weak = {(j.scheme, j.curve) for j in jobs if j.curve and catalog.curves[j.curve].security < 128}
    assert weak <= {("primitives", "bn254")} or name == "curves"


def test_an_adapted_scheme_loses_what_the_center_takes_over(catalog):
    assert "silent_setup" in catalog.scheme("elgamal").card.features
    assert "silent_setup" not in catalog.scheme("group:elgamal").card.features


def test_no_curve_takes_a_scheme_past_the_level_on_its_card(catalog):
    plan = make_plan(["scheme=[cks05,sg02]", "security=256"], catalog)
    assert [(job.scheme, job.curve) for job in plan.jobs] == [("sg02", "p521")]
    assert plan.skipped[0].reason.startswith("reaches 128 bits")


@pytest.mark.parametrize("name", APPLICATIONS)
def test_an_application_bounds_what_a_receiver_stores(catalog, name):
    assert "receiver_storage" in make_plan([f"+experiment={name}"], catalog).specs[0]["max"]
