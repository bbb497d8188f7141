"""A paper's ratios beside predicted and measured ones."""

import json
from collections import defaultdict

import pytest

from runner.cli.main import main
from runner.cli.verbs.reproduce import plan_papers
from runner.errors import UsageError
from runner.inputs.formula import evaluate
from runner.papers import find_ratios, judge, read_paper
from runner.papers.published.cases import named_case
from runner.papers.published.figures import BUILTIN_FOLDER, read_figures
from runner.paths import BUILTIN_CONF
from runner.results.reading import open_results
from runner.spec.plan import make_plan
from tests.support.planned import write_planned
from tests.support.plugins import builtin_catalog

CLAIMS = BUILTIN_CONF / "claims/guillevic13.yaml"
FIGURES = read_figures(BUILTIN_FOLDER / "guillevic13.csv")
PRINTED = {(f.scheme, f.curve, f.operation): f.stated.number for f in FIGURES}


def published(step):
    return step.check.stated[0].number if step.is_published else None


def as_in_the_paper(job, operation):
    return PRINTED.get((job.scheme, job.curve, operation), 1.0)


def ratios_of(path, *arguments):
    run = write_planned(path, ["+experiment=composite_vs_prime", *arguments], as_in_the_paper)
    with open_results(path) as results:
        tables = find_ratios(results, run).tables
    return {
        (step.slow.card.name, step.slow.operation): step
        for table in tables
        for step in table.steps
        if step.fast.curve == "bn254"
    }


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("ratios") / "results.sqlite"


@pytest.fixture(scope="module")
def steps(db):
    """Of a run that took exactly the paper's times."""
    return ratios_of(db)


def test_the_papers_own_times_give_its_ratios(steps):
    assert len(steps) == 1 + 7 + 5
    assert published(steps["primitives", "pairing"]) == 254
    for step in steps.values():
        assert step.measured.ratio == pytest.approx(published(step), rel=0.07), step.slow


def test_its_counts_at_its_unit_times_give_tables_8_and_9_but_for_two_slips(steps):
    for operation in ("setup", "keygen", "encrypt"):
        step = steps["lw11", operation]
        assert step.predicted.ratio == pytest.approx(published(step), rel=0.02)
    assert steps["lw11", "delegate"].predicted.ratio == pytest.approx(56, rel=0.02)
    assert steps["lw11", "decrypt"].predicted.ratio == pytest.approx(340, rel=0.01)


def test_its_counts_give_table_7_at_the_unit_times_that_that_table_implies():
    checks = [c for c in read_paper(CLAIMS).counted if c.subjects[0].scheme == "bgn05"]
    assert len(checks) == 7
    slow = {"g1_mul": 1300, "g1_mul_subgroup": 645, "pairing": 2955}
    slow |= {"gt_pow": 409, "gt_pow_subgroup": 204}
    fast = {"g1_mul": 1, "g2_mul": 2.8, "gt_pow": 6.8, "miller_loop": 8, "final_exp": 5}
    for check in checks:
        for side, counts, unit in zip(check.subjects, check.counts, (slow, fast), strict=True):
            total = sum(evaluate(count, {}) * unit[each] for each, count in counts.items())
            curve = side.curve.replace("bls12_381", "bn254")
            assert total / 1000 == pytest.approx(PRINTED[side.scheme, curve, side.operation])


def test_a_table_shows_the_very_ratio_that_the_verdict_is_on(steps, db):
    with open_results(db) as results:
        claims = judge(results, read_paper(CLAIMS)).claims
        tables = find_ratios(results, results.run().id).tables
    judged = {finding.check: finding.value for claim in claims for finding in claim.findings}
    shown = [step for table in tables for step in table.steps if step.fast.curve == "bls12_381"]
    assert len(shown) == len(steps)
    assert [step.measured.ratio for step in shown] == [judged[step.check] for step in shown]


def test_each_depth_has_its_prediction_but_only_the_papers_a_published_ratio(tmp_path):
    arguments = ["+experiment=composite_vs_prime", "depth=[3,5]"]
    run = write_planned(tmp_path / "deep.sqlite", arguments, as_in_the_paper)
    with open_results(tmp_path / "deep.sqlite") as results:
        tables = [t for t in find_ratios(results, run).tables if "depth" in t.params]
    assert [(t.params["depth"], len(t.steps)) for t in tables] == [(3, 5), (5, 5)] * 2
    shallow, deep = (table.steps[-1] for table in tables[:2])
    assert (published(shallow), published(deep)) == (112, None)
    assert deep.predicted.slow.value == pytest.approx(20 * 1.2763)


def test_without_unit_times_nothing_is_predicted(tmp_path):
    steps = ratios_of(tmp_path / "bare.sqlite", "scheme=homomorphic")
    assert steps["bgn05", "add"].measured.ratio
    assert {step.predicted.ratio for step in steps.values()} == {None}


def test_a_variant_that_the_paper_does_not_describe_is_not_compared(tmp_path):
    steps = ratios_of(tmp_path / "variant.sqlite", "options.lewko12.dimension=10")
    assert {scheme for scheme, _ in steps} == {"primitives", "bgn05"}


def test_the_comparison_ends_with_the_three_ratios_and_says_where_levels_differ(steps, db, capsys):
    assert main(["show", "--db", str(db)]) == 0
    ending = capsys.readouterr().out.partition("Ratios against Guillevic")[2]
    lines = [line.split() for line in ending.splitlines()]
    assert ["pairing", "254x", "257x", "257x", "1.30", "s", "5.05", "ms"] in lines
    assert ending.count(" over ") >= 6
    assert ending.count("Security levels are mixed: 100 bits (bn254); 128 bits") == 3


def test_json_keeps_the_origins_apart(steps, db, capsys):
    assert main(["show", "--db", str(db), "--format", "json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    (step,) = shown["ratios"][0]["steps"]
    assert step["published"] == {"ratio": 254}
    assert [step[key]["slow"]["origin"] for key in ("predicted", "measured")] == [
        "predicted",
        "measured",
    ]
    assert all("levels are mixed" in " ".join(table["notes"]) for table in shown["tables"])
    for flags, origins in (([], 1), (["--published"], 3)):
        assert main(["export", "--db", str(db), *flags]) == 0
        assert len({row["origin"] for row in json.loads(capsys.readouterr().out)}) == origins


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [(": 254", ": fast", "published=fast is not"), ("{depth: 3,", "{depth: x,", "depth=x is not")],
)
def test_a_broken_file_of_claims_warns_and_hides_nothing(
    steps, db, tmp_path, monkeypatch, capsys, old, new, said
):
    (tmp_path / "conf/claims").mkdir(parents=True)
    (tmp_path / "conf/claims/mine.yaml").write_text(CLAIMS.read_text().replace(old, new))
    monkeypatch.chdir(tmp_path)
    assert main(["show", "--db", str(db)]) == 0
    out, err = capsys.readouterr()
    assert said in err
    assert "mine.yaml" in err
    assert "254x" in out


def test_ratios_among_the_figures_are_refused_with_their_new_place(
    steps, db, tmp_path, monkeypatch, capsys
):
    (tmp_path / "conf/published").mkdir(parents=True)
    (tmp_path / "conf/published/mine.yaml").write_text("citation: Doe\nunit_times: primitives\n")
    monkeypatch.chdir(tmp_path)
    for verb, status in ((["show"], 0), (["reproduce", "--no-measure"], 2)):
        assert main([*verb, "--db", str(db)]) == status
        said = "belong in conf/claims/mine.yaml (conf/published/mine.yaml)"
        assert capsys.readouterr().err.count(said) == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[{pairing: 1}, {pairing: 1}]", "[{pairing: 1}]", "the counts of each row of a ratio"),
        ("[{pairing: 1}, {pairing: 1}]", "[{paring: 1}, {pairing: 1}]", "Did you mean pairing?"),
        ("7 * depth", "7 * dept", "Did you mean depth?"),
        ("{operation: multiply}", "{operation: multiply, metric: memory}", "only a time"),
        ("7 * depth", "7 *", "is not a formula"),
        ("unit_times: primitives", "", "Add `unit_times:`"),
        ("unit_times: primitives", "unit_times: primitive", "Did you mean primitives?"),
        ("{bls12_381: bn254}", "{bls12_381: bn245}", "Did you mean bn254?"),
    ],
)
def test_a_mistake_in_the_counts_is_an_error_with_its_line(tmp_path, old, new, said):
    (path := tmp_path / "mine.yaml").write_text(CLAIMS.read_text().replace(old, new))
    with pytest.raises(UsageError, match=r"mine.yaml, line \d+") as raised:
        plan_papers([read_paper(path)], [], builtin_catalog())
    assert said in str(raised.value)


def test_paper_composite_measures_one_partner_for_every_figure_of_its_paper():
    catalog = builtin_catalog()
    plan = make_plan(["+experiment=paper_composite"], catalog)
    assert plan.skipped == []
    reported = defaultdict(list)
    for job in plan.jobs:
        for case in job.cases:
            for name, params in case.reports.items():
                reported[job.scheme, name].append((job.curve, params))
    for figure in FIGURES:
        named = named_case(figure, catalog.schemes[figure.scheme].snapshot())
        partners = [o for o in reported[figure.scheme, figure.operation] if named.admits(*o)]
        assert [named.unstated(*ours) for ours in partners] == [[]], figure.operation.origin


def test_the_experiment_curves_covers_every_listed_curve():
    plan = make_plan(["+experiment=curves"], builtin_catalog())
    assert sorted(job.curve for job in plan.jobs) == sorted(builtin_catalog().curves)
