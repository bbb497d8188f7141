"""Past a limit, input is refused before it is expanded. Below, it is read."""

import tracemalloc
from pathlib import Path

import pytest

from runner.errors import UsageError
from runner.inputs import csv_file, lists, references, text_file, yaml_file
from runner.spec import compose, grids, settings, specs
from runner.spec.profiles import network

RANGE = "range(1,100000)"
KEYS = ["description", "db", "label", "n", "subset", "threshold", "faulty", "seed"]


def numbers(count):
    return ", ".join(map(str, range(1, count + 1)))


TYPED = {
    "range": (["n=range(1,1e18)"], "more than 100,000 values"),
    "grid": ([f"n={RANGE}", f"subset={RANGE}"], "9,999,800,001 cases"),
    "curves": (["n=range(1,60000)", "curve=bn254,bls12_381"], "119,998 cases"),
    "lists": ([f"n=[{numbers(400)}]", f"subset=[{numbers(400)}]"], "160,000 cases"),
    "cases": (["n=range(1,40000)", "cases=[{subset:1},{subset:2},{subset:3}]"], "119,997 cases"),
    "multirun": (["-m", "seed=1,2,3", "n=range(1,40000)"], "119,997 cases"),
    "specs": (["-m", "seed=range(1001)"], "1,001 specs"),
    "ranges": ([f"{key}={RANGE}" for key in KEYS[3:7]], "more than 300,000 values"),
    "rounds": (["profile.rounds=1e9"], "at most 1,000"),
    "samples": (["profile.samples=1e9"], "at most 100,000"),
    "seeds": (["-m", "seed=range(1000)", f"cases=[{'{n:9},' * 100}{{n:9}}]"], "101,000 cases"),
    "repeats": (["n=[" + "'1k'," * 999 + "1k]", "subset=range(1,102)"], "101,000 cases"),
    "brackets": (["n=" + "[" * 100_000], "deeper than 20"),
}
SAVED = {
    "size": ("#" * 2**21, "larger than 1 MiB"),
    "brackets": ("n: " + "[" * 500_000, "deeper than 20"),
    "aliases in aliases": (
        "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60)),
        "counting aliases",
    ),
    "aliases of a long text": (
        f"description: &a {'1,' * 50_000}\nn: [{'*a, ' * 50_000}1]",
        "counting aliases",
    ),
    "bounds": ("max:\n" + "".join(f"  c{i}: 1\n" for i in range(101)), "more than 100 bounds"),
    "unread values": (f"n: {'ten,' * 999}ten\nsubset: range(1,102)", "101,000 cases"),
    "commas": ("n: " + "1," * 200_000, "more than 100,000 values"),
    "references": (
        "".join(f"{key}: {f'${{{KEYS[i + 1]}}}' * 50}\n" for i, key in enumerate(KEYS[:-1])),
        "expands too far",
    ),
}


@pytest.fixture
def refused_unexpanded(plan, refusal, monkeypatch):
    """No grid is made, and the refusal allocates little."""
    plan("scheme=basics", "n=['1']")  # so that no import is counted
    monkeypatch.setattr(grids, "Grid", lambda *fields: pytest.fail("a grid was made"))

    def refused(*arguments):
        tracemalloc.start()
        try:
            message = refusal(*arguments)
            assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
        finally:
            tracemalloc.stop()
        assert len(message) < 500
        return message

    return refused


@pytest.mark.parametrize(("arguments", "said"), TYPED.values(), ids=TYPED)
def test_command_line_past_a_limit_is_refused_unexpanded(refused_unexpanded, arguments, said):
    assert said in refused_unexpanded("scheme=paired", *arguments)


@pytest.mark.parametrize(("lines", "said"), SAVED.values(), ids=SAVED)
def test_file_past_a_limit_is_refused_unexpanded(refused_unexpanded, save, lines, said):
    assert said in refused_unexpanded(save(f"scheme: paired\n{lines}".encode()))


def test_chain_of_files_ends(refusal, save):
    for number in range(compose.MAX_FILES):
        save(f"defaults: [e{number + 1}]", f"experiment/e{number}.yaml")
    assert "more than 32 files" in refusal("+experiment=e0")


def test_files_that_extend_each_other_share_their_limits(refusal, save, monkeypatch):
    monkeypatch.setattr(yaml_file, "MAX_VALUES", 100)
    save(f"n: [{numbers(60)}]", "experiment/parent.yaml")
    said = refusal(save(f"defaults: [parent]\nscheme: paired\nsubset: [{numbers(60)}]"))
    assert "the files together hold more than 100 values" in said
    assert "parent.yaml, line 1" in said


def test_entries_of_cases_are_bounded(plan, refusal, save, monkeypatch):
    monkeypatch.setattr(specs, "MAX_ENTRIES", 2)
    assert plan(save("scheme: paired\ncases: [{n: 1}, {n: 2}]")).jobs
    assert "more than 2 entries" in refusal(save("scheme: paired\ncases: [{}, {}, {}]"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["scheme=cast", "curve=bn254,p256", "n=[10, 1,000, 20]", "subset=100%"],
        ["scheme=[paired,curveless,basics]", "n=range(4,7)", "label=a, b", "threshold=1,2"],
        ["scheme=paired", "subset=${n}", "cases=[{n:[4,5,6]},{n:7,scheme:[picky,plain_one]}]"],
        ["-m", "seed=1,2", "scheme=paired", "security=100,128", "options.paired.row_length=1,2"],
    ],
)
def test_limit_is_on_the_cases_that_a_plan_has(plan, refusal, monkeypatch, arguments):
    made = plan(*arguments)
    cases = sum(len(job.cases) for job in made.jobs) + len(made.skipped)
    monkeypatch.setattr(specs, "MAX_CASES", cases)
    plan(*arguments)
    monkeypatch.setattr(specs, "MAX_CASES", cases - 1)
    monkeypatch.setattr(grids, "Grid", lambda *fields: pytest.fail("a grid was made"))
    assert f"at least {cases} cases" in refusal(*arguments)


@pytest.mark.slow
def test_fifty_thousand_cases_still_plan(plan, save):
    listed = "".join(f"- {{n: {n}}}\n" for n in range(100, 5100))
    made = plan("-m", save(f"scheme: paired\nsubset: range(1,6)\ncases:\n{listed}"), "seed=1,2")
    assert sum(len(job.cases) for job in made.jobs) == 50_000


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n" * 500_000, "more than 20,000 lines"),
        ("a," * 200_000, "more than 5,000 characters"),
        ("\n" * 501 + "a,b", "near the top"),
    ],
    ids=["lines", "length", "header"],
)
def test_csv_past_a_limit_is_refused(tmp_path, text, said):
    (tmp_path / "big.csv").write_text(text)
    with pytest.raises(UsageError, match=said):
        csv_file.read_csv(tmp_path / "big.csv", ["a", "b"])


def test_network_has_a_bounded_number_of_sites(tmp_path):
    sites = "".join(f"  s{number}: {{s0: 1ms}}\n" for number in range(network.MAX_SITES + 1))
    (tmp_path / "big.yaml").write_text(f"round_trip:\n{sites}")
    with pytest.raises(UsageError, match="more than 200 sites"):
        network.read(tmp_path / "big.yaml")


def test_the_manual_states_the_limits_that_hold():
    manual = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text()
    for row, limit in {
        "Size of": f"{text_file.MAX_BYTES >> 20} MiB",
        "Nesting": yaml_file.MAX_DEPTH,
        "Values in a YAML": f"{yaml_file.MAX_VALUES:,}",
        "Files that": compose.MAX_FILES,
        "Entries of": f"{specs.MAX_ENTRIES:,}",
        "Bounds": compose.MAX_BOUNDS,
        "Text that": f"{references.MAX_COPIED:,}",
        "Values of one key": f"{lists.MAX_ITEMS:,}",
        "Values of all": f"{grids.MAX_LISTED:,}",
        "Cases in": f"{specs.MAX_CASES:,}",
        "Specs in": f"{specs.MAX_SPECS:,}",
        "Rounds": f"{settings.MAX_ROUNDS:,}",
        "Lines of": f"{csv_file.MAX_LINES:,}",
    }.items():
        (line,) = (line for line in manual.splitlines() if line.startswith(f"| {row}"))
        assert line.split("|")[2].split(";")[0].strip().startswith(str(limit)), line
