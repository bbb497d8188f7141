from pathlib import Path

import pytest
import yaml

from runner.spec.describe import config_text, help_text


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["-m", "n=1,000,000"], [10**6]),
        (["-m", "n=1,500"], [1, 500]),
        (["n=7,22,100"], [7, 22, 100]),
        (['n=["7", "1k"]'], [7, 1000]),
        (["n=range(start=5,stop=7)"], [5, 6]),
        (["n=[2^10, 1k,1 500]"], [1000, 1024, 1500]),
        (["n=[1,000, 10,000]"], [1000, 10_000]),
        (["--multirun", "n=range(100,400,100)"], [100, 200, 300]),
        (["-m", "n=choice(1k,2^4)"], [16, 1000]),
        (["N=100"], [100]),
        (["+n=100"], [100]),
        (["++n=100"], [100]),
        (["n=5", "n=100"], [100]),
        (["message_size=64", "n=${message_size}"], [64]),
    ],
    ids=str,
)
def test_n_is_read_as_typed(values, arguments, expected):
    assert values("n", "scheme=paired", *arguments) == expected


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["n=1,500"], "n=1,500 is ambiguous: one number, or a sweep?"),
        (["-m", "n=1.000,5"], "n=1.000 is ambiguous"),
        (["n=[1,000,10,000]"], "n=000"),
        (["n=[1,"], "n=[1, is not a value"),
        (["n={a:1}"], "must be a value or a list"),
        (["n=" + "[" * 2000], "nests deeper"),
        (["-m", "n=range(1,1000000000000)"], "has more than 100,000 values"),
        (["-m", "n=range(1,5,0)"], "n=range(1,5,0)"),
        (["-m", "subset=range(0.1,0.4,0.1)"], "plain integers"),
        (["subset=50", "n=10"], "subset=50 is more than n=10"),
        (["scheme=plain_noe"], "Did you mean plain_one?"),
        (["subest=5"], "Did you mean subset?"),
        (["rounds=5"], "Did you mean profile.rounds?"),
        (["timeout=5"], "Did you mean limits.timeout?"),
        (["+experiment=video_streamin"], "Did you mean video_streaming?"),
        (["+experiment=./absent.yaml"], "is not a file"),
        (["profile=quik"], "Did you mean quick?"),
        (["curve=secp256k1"], "is not a known curve"),
        (["options.paired.rows_length=3"], "Did you mean options.paired.row_length?"),
        (["options.pared.row_length=3"], "Did you mean paired?"),
        (["hydra.run.dir=x"], "not allowed"),
        (["db=${oc.env:HOME}"], "cannot call resolvers or read the environment"),
        (["db="], "db= has no value"),
        (["db=new/"], "db=new/ is a folder"),
        (["description=caf\udce9"], "is not UTF-8"),
        (["db=a\x1b[2J"], "control character"),
        (["limits.memory=4"], "Give it a unit"),
        (["workers=0"], "workers=0"),
        (["resume=maybe"], "true or false"),
        (["seed=1,2"], "Add -m"),
        (["-m", "workers=1,2"], "whole run"),
        (["threshold=ten"], "threshold=ten"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_mistake_is_named_with_its_origin(refusal, arguments, said):
    message = refusal("scheme=paired", *arguments)
    assert said in message
    assert "(command line)" in message
    assert "\x1b" not in message


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "+experiment=video_streaming"),
        (["--n", "100"], "Write n=100."),
        (["--dry-run"], "Write dry_run=true."),
        (["--multirn"], "--multirun"),
        (["n=100", "000"], "000 is not key=value"),
        (["--cfg", "hydra"], "--cfg job"),
        (["--config-dir", "absent"], "is not a folder"),
    ],
    ids=str,
)
def test_wrong_form_shows_the_right_one(refusal, arguments, said):
    assert said in refusal(*arguments)


def test_repeated_value_is_one_case(plan):
    assert len(plan("scheme=paired", "n=[100,100,10,1e2]").jobs) == 2


def test_shares_round_up_exactly(values):
    assert values("subset", "scheme=paired", "n=[100,101]", "subset=7%") == [7, 8]
    assert values("threshold", "scheme=curveless", "n=[6,7]", "threshold=1/3") == [2, 3]


def test_one_recipient_is_not_all_of_them(values):
    assert values("subset", "scheme=paired", "n=50", "subset=[1,100%,all]") == [1, 50]


def test_zero_is_a_size_and_a_count_whose_minimum_it_is(values):
    assert values("message_size", "scheme=paired", "message_size=[0,1 KiB]") == [0, 1024]
    assert values("faulty", "scheme=curveless", "faulty=0,1") == [0, 1]


def test_curves_go_by_their_other_names(plan):
    names = "curve=BLS12-381,bls12381,BN254,P-256,secp256r1,alt_bn128"
    curves = plan("scheme=cast", names).specs[0]["curve"]
    assert curves == ["bls12_381", "bn254", "p256", "bn_snark"]


@pytest.mark.parametrize(
    "arguments", [["scheme=Plain-One,PAIRED"], ["-m", "scheme=plain_one,paired"]]
)
def test_commas_list_schemes_with_or_without_multirun(plan, arguments):
    made = plan(*arguments)
    assert {job.scheme for job in made.jobs} == {"plain_one", "paired"}
    assert len(made.specs) == 1


def test_glob_chooses_among_the_schemes(plan):
    assert plan("-m", "scheme=glob(p*,exclude=picky)").specs[0]["scheme"] == ["paired", "plain_one"]


@pytest.mark.parametrize(
    "text", ["a AND (b Or c)", '2 of (Zürich, "R&D", b)', "[a] or {b}, c=d", '"a" and "b"']
)
def test_text_arrives_intact(values, text):
    assert values("label", "-m", "scheme=curveless", f"label={text}") == [text]


def test_quoted_texts_make_a_list(values):
    assert values("label", "scheme=curveless", """label=['a, b',"ü"]""") == ["a, b", "ü"]


@pytest.mark.parametrize("path", ["my results/été (2).sqlite", "a?b#c%20.sqlite", "a,b[1].db"])
def test_db_path_arrives_intact(plan, path):
    assert plan("scheme=basics", f"db={path}").db == path


def test_settings_reach_the_plan_and_its_jobs(plan):
    made = plan(
        *("scheme=basics", "db=~/r.sqlite", "executor=Local", "workers=3", "resume=yes"),
        *("dry-run=True", "seed=0", "key_loading=on", "profile=precise"),
        "limits={timeout:1.5min,memory:4GiB}",
    )
    (job,) = made.jobs
    assert made.db == str(Path.home() / "r.sqlite")
    assert (made.executor, made.workers, made.resume, made.dry_run) == ("local", 3, True, True)
    assert (job.seed, job.key_loading, job.timeout, job.memory_limit) == (0, True, 90, 4 * 2**30)
    assert (job.effort.name, job.effort.rounds, job.effort.exclusive) == ("precise", 12, True)


def test_printed_config_is_an_experiment_for_the_same_run(catalog, plan, save):
    arguments = [
        *("scheme=paired", "subset=[1/3,12.5%,2]", "options.paired.row_length=2"),
        "profile.samples=1k",
        "cases=[{n:10},{n:[1k,2k], scheme:'plain_one', curve:P-256}]",
    ]
    text = config_text([*arguments, "--cfg", "job"], catalog)
    assert yaml.safe_load(text)["subset"] == ["1/3", "12.5%", 2]
    assert plan(save(text)).jobs == plan(*arguments).jobs
    assert config_text(arguments, catalog) is None


def test_help_lists_the_keys_that_plugins_declare(catalog):
    text = help_text(catalog)
    assert all(key in text for key in ("threshold", "options.paired.row_length", "limits.memory"))
