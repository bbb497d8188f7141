"""Each way to type a value, with the built-in schemes, on the command line and in a file alike."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.plugins import builtin_catalog
from tests.support.results import job, write_run

FILE = "conf/experiment/mine.yaml"


@pytest.fixture
def loaded():
    return builtin_catalog()


@pytest.fixture
def ways(save):
    """For `key=value; ...`: the arguments and the origin of the last key, typed and then saved."""

    def both(written):
        given = dict(pair.split("=", 1) for pair in written.split("; "))
        keys = given if "scheme" in given else {"scheme": "elgamal"} | given
        yield [f"{key}={text}" for key, text in keys.items()], "(command line)"
        lines = "".join(f"{key}: {text}\n" for key, text in keys.items())
        yield [save(lines)], f"({FILE}, line {len(keys)})"

    return both


def taken(plan, key):
    return sorted(
        {
            (vars(job) | case.params)[key.removeprefix("limits.")]
            for job in plan.jobs
            for case in job.cases
        }
    )


READ = [
    ("n={}", ["1000", "1e3", "1_000", "1k", "1K", "1000.0", "10^3", "10**3"], [1000]),
    ("n={}", ['"1 000"', "1 000", "1\u202f000", "1,000", "\u201c1000\u201d"], [1000]),
    ("n={}", ["1,000,000", "1 000 000"], [10**6]),
    ("n={}", ["1.5M"], [1_500_000]),
    ("n={}", ["2^10"], [1024]),
    ("n={}", ["[1,000, 10,000]", "1,000, 10,000", "1k, 10k"], [1000, 10_000]),
    ("n={}", ['["1","500", "7"]'], [1, 7, 500]),
    ("n={}", ["[100,100,10]"], [10, 100]),
    ("n={}", ["range(100,400,100)", "range(300, 0, -100)", "Range(0.1k,400,1e2)"], [100, 200, 300]),
    ("n=95; subset={}", ["10%", '"10 %"', "10 %", "0.1", "1/10"], [10]),
    ("n=95; subset={}", ["1"], [1]),
    ("n=95; subset={}", ["100%", "all", "${n}"], [95]),
    ("n=100; subset={}", ["7%"], [7]),
    ("scheme=sg02; n=6; threshold={}", ["1/3"], [2]),
    ("message_size={}", ["1KiB", '"1 KiB"', "1kib", "1024B"], [1024]),
    ("message_size={}", ["1KB", "1kB"], [1000]),
    ("message_size={}", ["0"], [0]),
    ("limits.timeout={}", ["90", "90s", "90 secs", "1.5min", "1.5 mins"], [90]),
    ("curve={}", ["BLS12-381", "bls12381", "BLS12\u2013381"], ["bls12_381"]),
    ("curve={}", ["BN254"], ["bn254"]),
    ("curve={}", ["P-256", "secp256r1"], ["p256"]),
    ("curve={}", ["alt_bn128"], ["bn_snark"]),
    ("scheme={}", ["BGW05_General", "bgw05-general", "bgw05\u2011general"], ["bgw05_general"]),
    ("scheme={}", ["\uff53\uff47\uff10\uff12"], ["sg02"]),
    ("scheme={}", ["sg02,bz03", "[SG02, bz03]"], ["bz03", "sg02"]),
    ("scheme=fabeo; policy={}", ["a AND (b Or c)"], ["a and (b or c)"]),
    ("scheme=fabeo; policy={}", ['2 of (Zürich, "R&D", b)'], ['2 of (Zürich, "R&D", b)']),
]


@pytest.mark.parametrize(
    ("keys", "forms", "expected"), READ, ids=[k.format(f[0]) for k, f, _ in READ]
)
def test_each_form_gives_the_clean_value(plan, ways, keys, forms, expected):
    key = keys.split("; ")[-1].removesuffix("={}")
    for form in forms:
        for arguments, origin in ways(keys.format(form)):
            assert taken(plan(*arguments), key) == expected, (form, origin)


REFUSED = {
    "n=1,500": "one number, or a sweep?",
    "n=range(5,1)": "has no value",
    "scheme=bgw05": "Did you mean bgw05_general or bgw05_special?",
    "minimize=" + "+".join(["setup"] * 17): "more than 16 parts",
    "n=1.000": "1, or 1000?",
    "n=010": "starts with a zero",
    "n=0": "is zero",
    "n=-5": "is negative",
    "n=2.5": "not a whole number",
    "n=ten": "not a number",
    "n=true": "not a number",
    "n=.nan": "Write a whole number",
    "n=[]": "has no value",
    "n=": "has no value",
    "n=10^10^10": "Write one exponent",
    "n=1e999999999": "too large",
    "n=2^999999999": "too large",
    "n=range(0.1,0.4,0.1)": "plain integers",
    "subset=12,5%": "Write 12.5% for one number",
    "subset=1.0": "one, or all?",
    "subset=0": "is zero",
    "subset=150%": "more than the whole",
    "n=10; subset=50": "more than n=10",
    "scheme=bgw05_genral": "Did you mean bgw05_general?",
    "subest=5": "Did you mean subset?",
    "curve=bls12_318": "Did you mean bls12_381?",
    "scheme=fabeo; policy=age > 25": "at column 5",
    "scheme=fabeo; policy=a and": "at column 6",
    "scheme=fabeo; policy=3 of (a, b)": "at column 1",
}


@pytest.mark.parametrize(("written", "said"), REFUSED.items(), ids=REFUSED)
def test_refusal_names_the_key_the_value_its_place_and_the_fix(refusal, ways, written, said):
    for arguments, origin in ways(written):
        message = refusal(*arguments)
        assert message.startswith(f"error: {written.split('; ')[-1]} ")
        assert origin in message
        assert said in message


def test_thousands_without_spaces_are_never_read_as_a_list(refusal, ways):
    for arguments, _ in ways("n=[1,000,10,000]"):
        assert "write 1,000 as 1000" in refusal(*arguments)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("n=1,500, 2,500", "n=1,500 is ambiguous"),
        ("n=[1,5k, 2k]", "Write 1.5k"),
        ("subset=[12,5%, 25%]", "Write 12.5%"),
        ("subset=12,5 %, 25 %", "Write 12.5 %"),
        ("subset=0,5", "0.5 with a point"),
        ("cases=[{n: 1,500}]", "n=1,500 is ambiguous"),
    ],
)
def test_comma_that_may_be_in_a_number_splits_no_list(refusal, ways, written, said):
    for arguments, _ in ways(written):
        assert said in refusal(*arguments)


def test_thousands_hold_inside_braces(plan, ways):
    for arguments, _ in ways("cases=[{n: 1,000,000, subset: 2,000}]"):
        made = plan(*arguments)
        assert (taken(made, "n"), taken(made, "subset")) == ([10**6], [2000])
    assert taken(plan("scheme=elgamal", "cases=[{n:1,000,subset:5}]"), "n") == [1000]


def test_every_value_of_a_range_is_checked(refusal, ways):
    for arguments, _ in (*ways("n=range(5)"), *ways("n=range(5,-2,-1)")):
        assert "error: n=" in refusal(*arguments)


def test_multirun_reads_schemes_and_seeds_as_sweeps(plan):
    made = plan("-m", "scheme=sg02,bz03", "seed=range(1,3)")
    assert (taken(made, "scheme"), taken(made, "seed")) == (["bz03", "sg02"], [1, 2])


def test_point_with_too_few_users_is_skipped_and_the_other_runs(plan, ways):
    for arguments, _ in ways("subset=50; n=[10,100]"):
        made = plan(*arguments)
        assert (taken(made, "n"), [each.params["n"] for each in made.skipped]) == ([100], [10])


def test_experiment_goes_by_its_name_or_its_file(plan, refusal, tmp_path, monkeypatch):
    small = "scheme=elgamal", "n=10", "subset=1"
    for argument in (
        "experiment=video_streaming",
        "+experiment=video-streaming",
        "+experiment=video_streaming.yaml",
    ):
        assert plan(argument, *small).experiment == "video_streaming"
    assert "Did you mean video_streaming?" in refusal("+experiment=video_streamin")

    monkeypatch.setenv("HOME", str(tmp_path))
    for name, path in ("mine", "./mine.yaml"), ("é [1,2]", "~/é [1,2].yaml"):
        Path(f"{name}.yaml").write_text("scheme: sg02")
        assert plan(f"+experiment={path}").experiment == name


@pytest.mark.parametrize("path", ["~/r.sqlite", "my results/été (2).sqlite", "a?b#c%20.sqlite"])
def test_results_go_to_the_very_file_that_is_named(plan, ways, tmp_path, monkeypatch, path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (db,) = {plan(*arguments).db for arguments, _ in ways(f"db={path}")}
    write_run(db, [job()])
    assert (tmp_path / path.replace("~", "home")).stat().st_size


@pytest.mark.parametrize("name", ["folder", "notes.txt", "other.db"])
def test_what_is_no_results_file_is_refused_untouched(refusal, ways, name):
    Path("folder").mkdir()
    Path("notes.txt").write_text("mine")
    with closing(sqlite3.connect("other.db")) as connection, connection:
        connection.execute("CREATE TABLE guests (name)")
    for arguments, _ in ways(f"db={name}"):
        assert f"{name} is " in refusal(*arguments)
