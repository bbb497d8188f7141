import json
import subprocess
import sys
from collections import Counter
from dataclasses import asdict

import pytest

from runner.catalog.discovery import load_catalog
from runner.jobs import Job
from runner.paths import BUILTIN_CONF
from runner.spec.plan import make_plan


def placed(plan):
    return sorted((job.scheme, job.curve) for job in plan.jobs)


def test_cases_that_share_a_setup_share_a_job(plan):
    jobs = plan("scheme=paired", "n=[10,20]", "subset=[1,2,3]").jobs
    assert [[(c.params["n"], c.params["subset"]) for c in job.cases] for job in jobs] == [
        [(20, 1), (20, 2), (20, 3)],
        [(10, 1), (10, 2), (10, 3)],
    ]


def test_family_without_a_setup_is_one_job(plan):
    (job,) = plan("scheme=curveless", "n=[4,7]").jobs
    assert len(job.cases) == 2


def test_each_measurement_is_reported_once_across_jobs(plan):
    jobs = plan("scheme=paired", "n=[10,20]", "subset=[1,2,3]", "message_size=[1,2]").jobs
    reports = [report for job in jobs for case in job.cases for report in case.reports.items()]
    assert Counter(name for name, _ in reports) == {
        "keygen": 1,
        "setup": 2,
        "encrypt": 12,
        "header": 6,
        "serialize_header": 6,
        "deserialize_header": 6,
    }
    assert ("header", {"n": 20, "subset": 3}) in reports


def test_operation_is_reported_only_when_its_optional_parameter_is_set(plan):
    (without,) = plan("scheme=paired").jobs[0].cases
    (traced,) = plan("scheme=paired", "traitors=3").jobs[0].cases
    assert "trace" not in without.reports and "traitors" not in without.params
    assert traced.reports["trace"] == {"n": 1000, "traitors": 3}


def test_options_split_jobs_and_label_every_row(plan):
    jobs = plan("scheme=paired", "options.Paired.row-length=[2,3]").jobs
    assert [job.options for job in jobs] == [{"row_length": 2}, {"row_length": 3}]
    assert jobs[1].cases[0].params["row_length"] == 3
    assert jobs[1].cases[0].reports["keygen"] == {"row_length": 3}


def test_option_with_a_default_is_always_set(plan):
    assert plan("scheme=picky", "subset=all").jobs[0].options == {"groups": "plain"}


def test_scheme_ignores_the_parameters_of_other_families(plan):
    made = plan("scheme=basics", "n=[10,20]", "curve=[bn254,p256]", "options.paired.row_length=2")
    assert placed(made) == [("basics", "bn254"), ("basics", "p256")]
    assert made.jobs[0].cases[0].params == {}
    assert made.notes == [
        "no chosen scheme uses n",
        "no chosen scheme uses options.paired.row_length",
    ]


def test_scheme_runs_on_the_listed_curves_that_it_supports(plan):
    made = plan("scheme=[paired,plain_one,curveless]", "curve=[bn254,p256]")
    assert placed(made) == [
        ("curveless", None),
        ("paired", "bn254"),
        ("plain_one", "bn254"),
        ("plain_one", "p256"),
    ]
    assert made.skipped == made.notes == []


def test_scheme_with_none_of_the_curves_is_skipped_once_for_each_point(plan):
    skipped = plan("scheme=[paired,plain_one]", "curve=[p256,p384]", "n=[10,20]").skipped
    assert [(each.scheme, each.params["n"]) for each in skipped] == [("paired", 10), ("paired", 20)]
    assert "not on p256 or p384" in skipped[0].reason


def test_security_moves_a_scheme_to_its_first_strong_curve_or_skips_it(plan):
    made = plan("scheme=cast", "subset=all", "security=128")
    assert placed(made) == [("paired", "bls12_381"), ("plain_one", "p256")]
    assert [each.reason for each in made.skipped] == [
        "reaches 100 bits on bn254, below security=128"
    ]


def test_security_filters_the_listed_curves(plan):
    made = plan("scheme=plain_one", "curve=[bn254,p256]", "security=128")
    assert placed(made) == [("plain_one", "p256")]


def test_impossible_point_is_skipped_when_others_can_run(plan):
    made = plan("scheme=paired", "subset=50", "n=[10,100]")
    assert [job.cases[0].params["n"] for job in made.jobs] == [100]
    assert [each.reason for each in made.skipped] == ["subset=50 is more than n=10"]


def test_impossible_value_is_an_error_though_another_family_could_run(refusal):
    assert "subset=50 is more than n=10" in refusal("scheme=[basics,paired]", "subset=50", "n=10")
    assert "traitors=11 must be at most n=10" in refusal("scheme=paired", "traitors=11", "n=10")


def test_point_outside_the_card_is_skipped_with_its_reason(plan):
    made = plan("scheme=picky", "n=[10,20k]", "subset=[5,all]")
    assert [case.params["subset"] for job in made.jobs for case in job.cases] == [10]
    assert {each.reason for each in made.skipped} == {
        "needs subset to be n=10, not 5: it cannot revoke",
        "needs n to be at most 10k, not 20000",
    }


def test_spec_with_no_runnable_case_is_an_error(refusal):
    assert "no case can run: picky needs subset to be n=1000" in refusal("scheme=picky")


def test_estimates_come_from_the_cards_operations_and_memory(plan):
    (job,) = plan("scheme=paired", "n=1M", "subset=[100k,200k]", "message_size=1MiB").jobs
    assert job.expected_seconds == pytest.approx(1 + 10 + 1 + 2)
    assert job.expected_memory == 700 * 10**6 + 109 * 2**20


def test_jobs_and_specs_survive_json(plan):
    made = plan("scheme=[cast,quorum]", "label=é", "subset=all")
    assert [Job.from_json(json.loads(json.dumps(asdict(job)))) for job in made.jobs] == made.jobs
    assert json.loads(json.dumps(made.specs)) == made.specs


def test_too_large_a_grid_is_refused_before_it_is_expanded(refusal):
    axes = [f"{key}=range(1,1001)" for key in ("n", "subset", "message_size")]
    assert "1,000,000,000 cases, more than 100,000" in refusal("-m", "scheme=paired", *axes)


@pytest.mark.parametrize(
    "path", sorted(BUILTIN_CONF.glob("experiment/*.yaml")), ids=lambda p: p.stem
)
def test_builtin_experiment_is_described_and_uses_all_its_keys(path, tmp_path):
    made = make_plan([f"+experiment={path.stem}"], load_catalog(tmp_path))
    assert made.description
    assert made.notes == []


def test_video_streaming_skips_nothing_and_fits_in_two_gibibytes(tmp_path):
    made = make_plan(["+experiment=video_streaming"], load_catalog(tmp_path))
    jobs = Counter(job.scheme for job in made.jobs)
    assert (jobs["elgamal"], jobs["bgw05_general"], jobs["primitives"]) == (4, 7, 3)
    assert made.skipped == []
    assert max(job.expected_memory for job in made.jobs) < 2 * 2**30


def test_planning_loads_no_heavy_library():
    code = (
        "import sys\n"
        "from runner.catalog.discovery import load_catalog\n"
        "from runner.spec.plan import make_plan\n"
        "make_plan(['+experiment=video_streaming'], load_catalog())\n"
        "print(*{'ray', 'dash', 'sqlalchemy', 'numpy'} & set(sys.modules))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=BUILTIN_CONF.parent)
    assert loaded.split() == []
