import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from db.files import REVISION
from db.models import RunCase
from db.writing import Transaction
from runner.cli.main import main
from runner.jobs import Skipped
from runner.reports import CaseReport, Reading
from runner.results import Problem, export_row
from runner.results.reading import Selection, export_rows, open_results
from tests.support.confinement import obey_permissions_now
from tests.support.results import FAMILY, HOST, card, job, measure, report, start, write_run
from tests.support.stores import contents, in_child, merge, write_format_0001

JOBS = [job("alpha", subsets=(10, 100)), job("beta", curve="p256")]
SKIPPED = [Skipped("alpha", "bn254", {"n": 1}, "n is under 2")]


@pytest.fixture
def source(tmp_path):
    return tmp_path / "my source.sqlite"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "target.sqlite"


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    path = tmp_path_factory.mktemp("good") / "good.sqlite"
    write_run(path, JOBS[1:])
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {
            name: set(connection.execute(f"SELECT * FROM {name}")) for (name,) in tables.fetchall()
        }


def seen(path, run):
    """All that a reader can learn of a run, but the ids."""
    with open_results(path) as results:
        rows = [
            (
                export_row(row) | {"run": None},
                row.card.model_dump(),
                raw.seed,
                raw.rounds,
                row.by_round,
            )
            for row, raw in results.raw_rows(Selection(run))
        ]
        cases = [Problem.of(case) for case in results.cases(run, ["ok", "skipped", "wrong"])]
        return results.run(run).model_dump() | {"id": None}, sorted(rows, key=repr), cases


def record(recorder, index, numbers, **values):
    for number in numbers:
        recorder.record(index, report(JOBS[index], 0, number, **values), concurrent_jobs=2)


def write_interrupted(path, **options):
    recorder = start(path, JOBS, skipped=SKIPPED, **options)
    measure(recorder, 0, JOBS[0], reference_loop=1e-5, peak_memory=4096)
    record(recorder, 1, [0, 1, 2])
    recorder.finish("interrupted")


def resume(path, **options):
    return write_run(path, JOBS, skipped=SKIPPED, resume=True, **options)


def added(merged):
    return [(run.id, run.outcome, run.cases, run.rounds) for each in merged for run in each.runs]


def encrypt_row(path, run):
    return next(
        r for r in export_rows(path, run) if (r["scheme"], r["operation"]) == ("beta", "encrypt")
    )


def test_a_new_target_holds_every_cell_of_the_source(source, target):
    write_interrupted(source)
    resume(source)
    assert added(merge([source], target)) == [(1, "new", 4, 15), (2, "new", 4, 3)]
    assert dump(target) == dump(source)
    assert [table for table, rows in dump(target).items() if not rows] == ["commits"]


def test_runs_keep_their_hosts_cards_and_resumed_cases_under_new_ids(source, target):
    write_run(target, [job("gamma"), job("beta")], host=HOST | {"name": "other"}, fingerprint="old")
    own = seen(target, 1)
    write_interrupted(source)
    resume(source)
    merge([source], target)
    assert [seen(target, run) for run in (1, 2, 3)] == [own, seen(source, 1), seen(source, 2)]
    assert {row["run"] for row in export_rows(target, 3)} == {2}


def test_repeating_adds_nothing_by_whichever_way_a_run_arrives(source, target, tmp_path):
    write_interrupted(source)
    resume(source)
    write_run(target, JOBS)
    merge([source], target)
    before = dump(target)
    assert (len(before["hosts"]), len(before["cards"])) == (1, 2)
    merge([target], tmp_path / "third.sqlite")
    again = merge([source, source, tmp_path / "third.sqlite"], target)
    assert {each[1:] for each in added(again)} == {("present", 0, 0)}
    assert dump(target) == before


def test_a_run_that_is_still_going_brings_just_the_rest_later(source, target):
    write_run(target, [job("gamma")])
    recorder = start(source, JOBS)
    record(recorder, 1, [0, 1])
    (first,) = merge([source], target)
    assert first.runs[0].unfinished
    assert seen(target, 2) == seen(source, 1)
    measure(recorder, 0, JOBS[0])
    measure(recorder, 1, JOBS[1], seconds=0.02)
    recorder.finish("finished")
    assert added(merge([source], target)) == [(2, "extended", 2, 16)]
    assert seen(target, 2) == seen(source, 1)


def test_a_resumed_source_completes_its_cases_and_an_older_copy_undoes_nothing(source, target):
    cards = [card("beta", family_info=FAMILY | {"mean_time": True})]
    write_interrupted(source, cards=cards)
    older = shutil.copy(source, source.with_name("older.sqlite"))
    merge([source], target)
    resume(source, cards=cards, seconds=lambda _: 0.03)
    assert added(merge([source], target)) == [(1, "present", 0, 0), (2, "new", 4, 3)]
    merge([older], target)
    assert [seen(target, run) for run in (1, 2)] == [seen(source, run) for run in (1, 2)]
    assert encrypt_row(target, 2)["rounds"] == 6


def test_a_merged_case_can_be_resumed(source, target):
    write_interrupted(source)
    merge([source], target)
    resume(target)
    assert len(dump(target)["rounds"]) == 18


def test_copies_that_were_each_resumed_pool_their_rounds_in_either_direction(source, target):
    write_interrupted(source)
    shutil.copy(source, target)
    resume(source, seconds=lambda _: 0.02)
    resume(target, seconds=lambda _: 0.03)
    merge([source], target)
    merge([target], source)
    for path in source, target:
        row = encrypt_row(path, 3)
        assert (row["rounds"], row["samples"]) == (9, 90)
        assert row["value"] == pytest.approx(0.02, rel=0.01)
    before = dump(target)
    merge([source], target)
    assert dump(target) == before


@pytest.mark.parametrize(
    ("last", "status"),
    [
        (CaseReport(0, 2, "wrong", "another key", "encrypt"), "wrong"),
        (
            CaseReport(
                0,
                2,
                "ok",
                readings=[
                    Reading("encrypt", "time", "s", JOBS[1].cases[0].params, [], skip_reason="slow")
                ],
            ),
            "skipped",
        ),
    ],
)
def test_a_later_failure_or_skip_takes_the_value_as_it_does_in_the_source(
    source, target, last, status
):
    recorder = start(source, JOBS)
    record(recorder, 1, [0, 1])
    merge([source], target)
    older = shutil.copy(target, source.with_name("older.sqlite"))
    recorder.record(1, last, concurrent_jobs=1)
    recorder.finish("finished")
    merge([source, older], target)
    assert seen(target, 1) == seen(source, 1)
    assert (encrypt_row(target, 1)["status"], encrypt_row(target, 1)["value"]) == (status, None)


def test_a_flag_or_a_metric_of_a_later_round_arrives_too(source, target):
    recorder = start(source, JOBS)
    latency = Reading("request", "latency", "s", {}, [1.0])
    record(recorder, 1, [0], extra=[latency])
    merge([source], target)
    record(
        recorder, 1, [1], extra=[replace(latency, flags=["late"]), replace(latency, metric="wait")]
    )
    recorder.finish("finished")
    merge([source], target)
    assert seen(target, 1) == seen(source, 1)


def test_a_read_only_source_is_merged_and_left_as_it_is(tmp_path, target):
    source = tmp_path / "archive" / "source.sqlite"
    write_run(source, JOBS)
    stored = source.read_bytes(), source.stat().st_mtime_ns
    source.chmod(0o444)
    source.parent.chmod(0o555)
    try:
        merge([source], target)
    finally:
        source.parent.chmod(0o755)
    assert (source.read_bytes(), source.stat().st_mtime_ns) == stored
    assert list(source.parent.iterdir()) == [source]
    assert seen(target, 1) == seen(source, 1)


def execute(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return spoil


def overwrite_last_page(path):
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (os.remove, "does not exist"),
        (lambda path: os.truncate(path, 0), "is empty"),
        (lambda path: os.truncate(path, path.stat().st_size - 4096), "truncated"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "truncated"),
        (overwrite_last_page, "damaged"),
        (lambda path: path.write_text("scheme,value\n" * 100), "not a pairbench results file"),
        (execute("PRAGMA application_id = 7"), "not a pairbench results file"),
        (execute(f"UPDATE alembic_version SET version_num = '{REVISION}9'"), "newer pairbench"),
        (execute("UPDATE samples SET per_call = '[0.1,'"), "damaged"),
        (execute("DELETE FROM cards"), "damaged"),
        (execute("DELETE FROM run_cases"), "damaged"),
    ],
)
def test_one_bad_source_is_named_and_nothing_is_written(source, target, good, capsys, spoil, said):
    shutil.copy(good, source)
    spoil(source)
    arguments = ["merge", str(good), str(source), "--db"]
    assert main([*arguments, str(target)]) == 2
    assert not target.exists()
    shutil.copy(good, target)
    assert main([*arguments, str(target)]) == 2
    assert target.read_bytes() == good.read_bytes()
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count(f"error: {source} "), printed.err.count(said)) == (
        "",
        2,
        2,
    )


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_file_is_not_merged_into_itself_under_another_name(source, target, good, capsys, link):
    shutil.copy(good, target)
    link(target, source)
    assert main(["merge", str(source), "--db", str(target)]) == 2
    assert "cannot be merged into itself" in capsys.readouterr().err


def test_a_foreign_target_is_left_as_it_is(source, target, good, capsys):
    shutil.copy(good, source)
    target.write_text("notes\n" * 100)
    assert main(["merge", str(source), "--db", str(target)]) == 2
    assert f"{target} is not a pairbench results file" in capsys.readouterr().err
    assert target.read_text() == "notes\n" * 100


@pytest.mark.parametrize("make", [write_format_0001, lambda path: write_run(path, [job("gamma")])])
def test_an_interrupt_leaves_the_target_as_it_was(source, target, monkeypatch, make):
    write_run(source, JOBS)
    make(target)
    before, add_all = contents(target.parent), Transaction.add_all

    def interrupt(store, model, rows):
        add_all(store, model, rows)
        if model is RunCase:  # the links come last
            raise KeyboardInterrupt

    monkeypatch.setattr(Transaction, "add_all", interrupt)
    assert main(["merge", str(source), "--db", str(target)]) == 130
    assert contents(target.parent) == before


def test_a_file_that_merge_made_opens_with_plain_sql_in_a_read_only_folder(good, tmp_path):
    copy = tmp_path / "archive" / "copy.sqlite"
    merge([good], copy)
    copy.chmod(0o444)
    copy.parent.chmod(0o555)

    def read():
        obey_permissions_now()
        assert len(dump(copy)["rounds"]) == 6

    child = in_child(read)
    child.join()
    assert child.exitcode == 0


def test_the_verb_says_which_id_each_run_now_has(source, target, capsys):
    write_run(source, JOBS[1:])
    write_run(target, JOBS[1:])
    assert main(["merge", str(source), "--db", str(target)]) == 0
    assert f"run 1 is run 2 of {target}: new, 1 case and 6 rounds added" in capsys.readouterr().out
    assert main(["merge", str(source), "--db", str(target), "--format", "json"]) == 0
    run = {
        "source_id": 1,
        "id": 2,
        "outcome": "present",
        "unfinished": False,
        "cases": 0,
        "rounds": 0,
    }
    assert json.loads(capsys.readouterr().out) == [{"source": str(source), "runs": [run]}]
