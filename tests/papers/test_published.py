import csv
import io
import json

import pytest

from runner.cli.main import main
from runner.reports import CaseReport
from tests.support.results import FAMILY, card, job, start, timed, write_run

HEADER = "scheme,curve,params,operation,value\n"
PARAMETERS = {"n": {"kind": "count"}, "subset": {"kind": "share", "of": "n", "default": "10%"}}
ALPHA = card(
    "alpha",
    family_info=FAMILY | {"parameters": PARAMETERS},
    options={"rows": {"kind": "count"}},
)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Our times are 10 ms, and our headers 96 B."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    jobs = [job(subsets=(100, 500)), job(n=2000, subsets=(200,), options={"rows": 8})]
    write_run(tmp_path / "results.sqlite", jobs, cards=[ALPHA])
    (tmp_path / "conf/published").mkdir(parents=True)

    def run(text, *arguments, status=0):
        data = text if isinstance(text, bytes) else text.encode()
        (tmp_path / "conf/published/mine.csv").write_bytes(data)
        assert main(list(arguments)) == status
        return capsys.readouterr()

    return run


def pairs(run, text):
    return json.loads(run(text, "show", "--published", "--format", "json").out)["pairs"]


def test_the_table_names_both_machines_and_gives_the_ratio(run):
    text = "# citation: Doe, 2020\n# hardware: an abacus\n" + HEADER
    out = run(text + "alpha,bn254,n=1k subset=10%,encrypt,35 ms", "show", "--published").out
    assert all(words in out for words in ("Doe, 2020", "on an abacus", "Ours: on bench"))
    assert ["encrypt", "10.0", "ms", "35.0", "ms", "3.50x"] in map(str.split, out.splitlines())


@pytest.mark.parametrize(
    ("case", "subsets"),
    [
        ("bn254,n=1k subset=50%", [500]),
        ("BN-254,subset=0.1;n=10^3", [100]),
        ("bn254,n=1k subset=any", [100, 500]),
        ("p256,n=1k subset=10%", []),
        ("bn254,n=1k subset=20%", []),
        ("bn254,n=1k subset=10% rows=8", []),
        ("bn254,n=1k subset=10% rows=8|default", [100]),
        ("bn254,n=2k subset=10%", []),
        ("bn254,n=2k subset=10% rows=8", [200]),
    ],
)
def test_a_figure_matches_only_its_own_curve_parameters_and_options(run, case, subsets):
    found = pairs(run, f"{HEADER}alpha,{case},encrypt,20 ms")
    assert [pair["measured"]["params"]["subset"] for pair in found] == subsets
    assert [pair["ratio"] for pair in found] == pytest.approx([2] * len(subsets))


def test_a_parameter_left_out_gives_a_ratio_only_at_its_default(run):
    default, other = pairs(run, HEADER + "alpha,bn254,n=1k,encrypt,20 ms")
    assert default["ratio"] == pytest.approx(2)
    assert other["ratio"] is None
    assert "does not state its subset" in other["no_ratio"]


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["<7 ms,,"], "< 7.00 ms"),
        (["\u22657,ms,"], ">= 7.00 ms"),
        (["50,s,time_above"], "> 50.0 s"),
        (["~1.5 s,,"], "about 1.50 s"),
        (["5-7 ms,,"], "5.00 ms to 7.00 ms"),
        (["5,ms,time_min", "7,ms,time_max"], "5.00 ms to 7.00 ms"),
        (["2,rank,time_rank"], "rank 2"),
    ],
)
def test_an_inexact_figure_is_shown_as_such_and_gives_no_ratio(run, lines, shown):
    text = HEADER.replace("\n", ",unit,metric\n")
    text += "".join(f"alpha,bn254,n=1k,setup,{line}\n" for line in lines)
    assert shown in run(text, "show", "--published").out
    (pair,) = pairs(run, text)
    assert (pair["ratio"], pair["published"]["value"]) == (None, None)


def test_a_figure_of_something_else_gives_no_ratio(run):
    text = HEADER.replace("\n", ",comparable\n") + "alpha,bn254,n=1k subset=100,header,192 B,no"
    (pair,) = pairs(run, text)
    assert (pair["published"]["value"], pair["ratio"]) == (192, None)


def test_precomputation_stands_beside_the_operation_that_it_serves(run, tmp_path):
    recorder = start(tmp_path / "results.sqlite", [job()], cards=[ALPHA])
    params = {"n": 1000, "subset": 100}
    readings = timed("encrypt", params, 0.01) + timed("decrypt", params, 0.01)
    readings += timed("prepare", {"n": 1000, "for": "encrypt"}, 3, number=2.5)
    recorder.record(0, CaseReport(0, 0, "ok", readings=readings), concurrent_jobs=1)
    recorder.finish("finished")
    text = HEADER + "alpha,bn254,n=1k,encrypt,1 s\nalpha,bn254,n=1k,decrypt,1 s"
    assert [[row["value"] for row in pair["prepare"]] for pair in pairs(run, text)] == [[3], []]
    assert "3.00 s" in run(text, "show", "--published").out


def test_repeated_cases_are_all_matched_in_their_stored_order(run, tmp_path):
    path = tmp_path / "results.sqlite"
    write_run(path, [job(subsets=(100, 200, 500))], cards=[ALPHA])
    text = HEADER + "alpha,bn254,n=1k subset=100|500,encrypt,1 s"
    rows = json.loads(run(text, "export", "--published", "--all").out)
    matched = [(row["run"], row["params"]["subset"]) for row in rows if "source" in row]
    assert matched == [(1, 100), (1, 500), (2, 100), (2, 500)]


def test_published_rows_appear_only_when_asked_for(run):
    text = HEADER + "alpha,bn254,n=1k,setup,1.23 ms"
    plain = run(text, "show").out
    assert "Published figures that match this run: 1." in plain
    assert "1.23 ms" not in plain
    measured = json.loads(run(text, "export").out)
    *same, added = json.loads(run(text, "export", "--published").out)
    assert same == measured
    assert (added["origin"], added["value"], added["params"]) == ("published", 0.00123, {"n": 1000})
    *_, last = csv.DictReader(io.StringIO(run(text, "export", "--published", "--format=csv").out))
    assert (last["origin"], last["source"], last["qualifier"]) == ("published", "mine", "exact")


SAVED = {
    "bom": ("# citation: M\u00fcller, 2020\n" + HEADER + "alpha,bn254,n=1k,setup,1.5 s").encode(
        "utf-8-sig"
    ),
    "spreadsheet": (
        '"# citation: M\u00fcller, 2020";;;;\r\n;;;;\r\nScheme;Curve;N;Operation;Value (ms)\r\n'
        "ALPHA;BN254;1k;Setup;1.500,0\r\n;;;;\r\n"
    ).encode("utf-16"),
    "columns": (
        "citation\tscheme\tcurve\tn\toperation\tvalue\tunit\r"
        "M\u00fcller, 2020\talpha\tbn254\t1,000\tsetup\t0.025\tmin\r"
    ).encode("windows-1252"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(run, saved):
    (pair,) = pairs(run, SAVED[saved])
    assert (pair["published"]["citation"], pair["published"]["value"]) == ("M\u00fcller, 2020", 1.5)


@pytest.mark.parametrize(
    ("text", "problem", "line"),
    [
        (HEADER + "alpha,bn254,n=1k,setup,fast", "value=fast is not a number", 2),
        (HEADER + "alpha,bn254,n=1k,setup,1.5", "neither a time nor a size", 2),
        (HEADER + "\nalpha,bn254,n=ten,setup,1 s", "n=ten is not a number", 3),
        (HEADER + "alpha,bn254,n=1k,setup,1,5 s", "6 cells under a header of 5", 2),
        (HEADER + "alpha,bn254,subset=10%,encrypt,1 s", "is a share of n", 2),
        (HEADER + 'alpha,bn254,"n=1k,setup,1 s\n', "not valid CSV", 2),
        ("scheme;operation;value\nalpha;setup;1,234 s", "ambiguous: 1.234, or 1234", 2),
        ("title\nscheme,operation,time\n", "no column value", 2),
    ],
)
def test_a_bad_file_gives_its_line_and_leaves_plain_show_alone(run, text, problem, line):
    error = run(text, "show", "--published", status=2).err
    assert problem in error
    assert f"(conf/published/mine.csv, line {line})" in error
    assert "alpha bn254" in run(text, "show").out


def test_a_misspelt_name_gets_a_warning_and_no_match(run):
    text = HEADER + "alpah,bn254,n=1k,setup,1 s\nalpha,bn254,n=1k subest=5,encrypt,1 s"
    out, err = run(text, "show", "--published")
    assert "No published figure matches" in out
    assert "line 2)\n  Did you mean alpha?" in err
    assert "line 3)\n  Did you mean subset?" in err
