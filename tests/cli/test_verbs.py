import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from runner.cli.main import main
from runner.jobs import Skipped
from runner.reports import CaseReport, Reading
from runner.results.reading import export_rows
from tests.support.results import EFFORT, FAMILY, card, job, measure, start, timed, write_run

HOSTILE = "=[bold]x[/] :smile: \x1b[31m\x9b\r"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my results.sqlite"


@pytest.fixture
def run(path, capsys, monkeypatch):
    def run(*arguments, columns=80):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.delenv("FORCE_COLOR", raising=False)
        assert main([*arguments, "--db", str(path)]) == 0
        return capsys.readouterr().out

    return run


def winners(run, operation):
    tables = json.loads(run("show", "--format", "json"))["tables"]
    return [
        [row["scheme"] for row in table["rows"] if row["operation"] == operation and row["best"]]
        for table in tables
    ]


def write_troubled_run(path):
    jobs = [job("alpha"), job("beta", curve="p256"), job("gamma")]
    cards = [card("beta", language="python", caveats=[{"kind": "broken", "note": HOSTILE}])]
    skipped = [Skipped("alpha", "bn254", {"n": 1}, "n is under 2")]
    recorder = start(path, jobs, cards=cards, skipped=skipped, description=HOSTILE)
    measure(recorder, 0, jobs[0], extra=timed("prepare", {"n": 1000, "for": "encrypt"}, 0.5))
    measure(recorder, 1, jobs[1], seconds=20e-6)
    fast = timed("encrypt", jobs[2].cases[0].params, 7e-9)
    recorder.record(2, CaseReport(0, 0, "ok", readings=fast), concurrent_jobs=1)
    recorder.record(2, CaseReport(0, 1, "wrong", HOSTILE, "decrypt"), concurrent_jobs=1)
    recorder.finish("finished")


def test_the_best_is_chosen_within_each_group_and_close_rivals_tie(path, run):
    times = {10: {"a": 1.0, "b": 1.005, "c": 1.2}, 20: {"a": 2.0, "b": 3.0, "c": 1.5}}
    write_run(
        path,
        [job(name, n) for n in (20, 10) for name in "abc"],
        seconds=lambda job: times[job.cases[0].params["n"]][job.scheme],
        size=lambda job: 96 if job.scheme == "b" else 97,
    )
    assert winners(run, "encrypt") == [["a", "b"], ["c"]]
    assert winners(run, "header") == [["b"], ["b"]]


def test_scattered_rounds_tie_however_far_apart_the_medians(path, run):
    jobs = [job("a"), job("b")]
    recorder = start(path, jobs)
    for index, values in enumerate([[1] * 4 + [3, 4], [2] * 6]):
        for number, value in enumerate(values):
            readings = [Reading("setup", "time", "s", {"n": 1000}, [value])]
            recorder.record(
                index, CaseReport(0, number, "ok", readings=readings), concurrent_jobs=1
            )
    recorder.finish("finished")
    assert winners(run, "setup") == [["a", "b"]]


def test_one_process_needs_a_wider_gap_and_says_so_once(path, run):
    jobs = [job(name, effort=replace(EFFORT, rounds=1)) for name in "abc"]
    write_run(path, jobs, seconds=lambda job: {"a": 1.0, "b": 1.3, "c": 1.6}[job.scheme])
    assert winners(run, "encrypt") == [["a", "b"]]
    assert run("show").count("one_process:") == 1


def test_every_case_of_a_job_shows_the_setup_that_they_share(path, run):
    write_run(path, [job(name, subsets=(1, 2)) for name in "ab"])
    assert winners(run, "setup") == [["a", "b"], ["a", "b"]]


def test_an_option_is_a_rival_of_the_default_and_lends_it_no_number(path, run):
    cards = [card("alpha", options={"width": {"kind": "count"}})]
    jobs = [job(), job(options={"width": 4})]
    write_run(path, jobs, seconds=lambda job: 2 if job.options else 1, cards=cards)
    text = run("show")
    assert re.search(r"alpha bn254( +\*1.00 s){3}", text)
    assert re.search(r"alpha bn254 width=4( +2.00 s){3}", text)


@pytest.mark.parametrize("columns", [60, 80])
def test_the_comparison_tells_all_that_bears_on_it_within_the_width(path, run, columns):
    write_troubled_run(path)
    *lines, command = run("show", columns=columns).splitlines()
    assert max(map(len, lines)) <= columns
    assert shlex.split(command)[-2:] == ["--db", str(path)]
    text = " ".join(" ".join(lines).split())
    for expected in (
        "for encrypt",
        "498 ms",
        "*20.0 us",
        "(python)",
        "beta is marked broken",
        "100 bits (bn254); 128 bits (p256)",
        "gamma bn254 n=1k subset=100: wrong in decrypt: =[bold]x[/] :smile:",
        "alpha bn254 n=1: n is under 2",
    ):
        assert expected in text
    assert " ns" not in text
    assert text.isascii() and text.isprintable()


@pytest.mark.parametrize("columns", [60, 80])
def test_many_operations_on_few_curves_get_a_line_each(path, run, columns):
    names = [f"operation_number_{index}" for index in range(25)]
    jobs = [job(curve=f"curve_{index}") for index in range(9)]
    recorder = start(path, jobs, cards=[card("alpha", family_info=FAMILY | {"headline": names})])
    readings = [reading for name in names for reading in timed(name, {}, 0.1234)]
    for index in range(len(jobs)):
        recorder.record(index, CaseReport(0, 0, "ok", readings=readings), concurrent_jobs=1)
    recorder.finish("finished")
    text = run("show", columns=columns)
    assert text.count("*123 ms") == 25 * 9
    assert all(f"\n{name} " in text for name in names)


def test_a_workload_at_which_every_case_failed_names_them(path, run):
    recorder = start(path, [job(), job(n=10)])
    measure(recorder, 0, job())
    recorder.record(1, CaseReport(0, 0, "crashed", "signal 11", "setup"), concurrent_jobs=1)
    recorder.finish("finished")
    assert re.search(r"n=10 subset=\d+\n(.*\n)?alpha bn254: failed: crashed\n\n", run("show"))


def test_csv_has_a_column_for_each_parameter_and_no_formula(path, run):
    write_troubled_run(path)
    rows = list(csv.DictReader(io.StringIO(run("export", "--format", "csv"))))
    assert [float(row["value"]) if row["value"] else None for row in rows] == [
        row["value"] for row in export_rows(path)
    ]
    assert {row["for"] for row in rows} == {"", "encrypt"}
    [failed] = [row for row in rows if row["status"] == "wrong"]
    assert failed["reason"].startswith("'=") and failed["reason"].isprintable()


def test_export_picks_the_latest_run_or_those_asked_for(path, run, tmp_path):
    write_run(path, [job()])
    write_run(path, [job()])

    def runs(*arguments):
        return {row["run"] for row in json.loads(run("export", *arguments))}

    assert (runs(), runs("--run", "1"), runs("--all")) == ({2}, {1}, {1, 2})
    assert run("export", "--output", str(tmp_path / "new" / "rows.json")) == ""
    assert json.loads((tmp_path / "new" / "rows.json").read_text()) == export_rows(path)


def test_runs_lists_each_run_with_its_outcome(path, run):
    write_troubled_run(path)
    [listed] = json.loads(run("runs", "--format", "json"))
    assert (listed["id"], listed["cases"]) == (1, {"ok": 2, "skipped": 1, "wrong": 1})
    assert "2 ok, 1 skipped, 1 wrong" in run("runs")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["show", "--run", "9" * 30], "has no run 999"),
        (["export", "--run", "1", "--all"], "not allowed with"),
        (["export", "--output", "results.sqlite"], "the results file itself"),
        (["export", "--output", "."], "--output"),
        (["runs", "--db", "missing.sqlite"], "no results file missing.sqlite"),
        (["show", "--db", "."], "is a folder"),
    ],
)
def test_a_mistake_gets_one_error_and_changes_nothing(
    tmp_path, monkeypatch, capsys, arguments, complaint
):
    monkeypatch.chdir(tmp_path)
    write_run("results.sqlite", [job()])
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert main(arguments) == 2
    assert complaint in capsys.readouterr().err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("verb", ["show", "export"])
def test_a_reader_that_stops_early_causes_no_error(path, verb):
    write_troubled_run(path)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "runner", verb, "--db", str(path)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("verb", ["runs", "show", "export", "dashboard"])
def test_help_loads_no_heavy_library(verb):
    command = [sys.executable, "-X", "importtime", "-m", "runner", verb, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--db" in done.stdout
    assert not re.search(r"\b(sqlalchemy|dash|fastapi)\b", done.stderr)
