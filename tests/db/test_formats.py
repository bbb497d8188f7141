"""A file of the released format 0001 opens whole, however many migrations follow it."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

import runner
from db import files, migrations
from db.errors import StoreError
from db.writing import Writer
from runner.cli.main import main
from runner.results.reading import export_rows, open_results
from tests.support.commands import pairbench
from tests.support.confinement import obey_permissions_now
from tests.support.results import job, write_run
from tests.support.stores import contents, execute, in_child, merge, mount, write_format_0001

TABLES = "hosts", "cards", "runs", "cases", "run_cases", "rounds", "measurements", "samples"
RUNS = 5
# Every other table refers to one of these, so none can be rebuilt with foreign keys on.
REBUILDING = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"


def upgrade():
    for table in ("runs", "cases", "measurements"):
        with op.batch_alter_table(table, recreate="always") as batch:
            batch.add_column(sa.Column("added", sa.Text))
    {ending}
"""


@pytest.fixture
def old(tmp_path):
    return write_format_0001(tmp_path / "archive" / "old.sqlite")


@pytest.fixture
def original(tmp_path):
    return write_format_0001(tmp_path / "original.sqlite")


def add_migration(tmp_path, monkeypatch, ending=""):
    folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
    script = REBUILDING.format(head=files.REVISION, ending=ending)
    (folder / "versions" / "9000_rebuilding.py").write_text(script)
    monkeypatch.setattr(migrations, "FOLDER", folder)
    monkeypatch.setattr(files, "REVISION", "9000")


@pytest.fixture(params=["this version", "a later version"])
def version(request, tmp_path, monkeypatch):
    if request.param == "a later version":
        add_migration(tmp_path, monkeypatch)


def assert_exports_all_of(original, rows):
    stored = execute(
        original,
        "SELECT run_id, scheme, curve, operation, metric, measurements.params, origin,"
        " measurements.status, value, ci_low, ci_high FROM measurements"
        " JOIN cases ON cases.id = case_id JOIN cards ON cards.id = card_id"
        " WHERE metric != 'reference_loop' ORDER BY measurements.id",
    )
    keys = "run", "scheme", "curve", "operation", "metric", "params", "origin", "status", "value"
    exported = [[row[key] for key in (*keys, "ci_low", "ci_high")] for row in rows]
    assert {row[6] for row in stored} == {"measured", "simulated"}
    for row in stored:
        assert [*row[:5], json.loads(row[5]), *row[6:]] in exported


def assert_keeps_every_cell(original, path):
    for table in TABLES:
        columns = ", ".join(row[1] for row in execute(original, f"PRAGMA table_info({table})"))
        query = f"SELECT {columns} FROM {table}"
        assert set() < set(execute(original, query)) <= set(execute(path, query))
    assert execute(path, "PRAGMA foreign_key_check") == []


def test_reading_gives_every_row_and_changes_nothing(old, original, version):
    before = contents(old.parent)
    assert_exports_all_of(original, runner.load_rows(old, "all"))
    assert len(runner.load_frame(old, "all")) == len(export_rows(old, "all"))
    assert contents(old.parent) == before


def test_it_is_read_where_neither_file_nor_folder_can_be_written(old, original, version):
    def read():
        obey_permissions_now()
        with pytest.raises(PermissionError):
            (old.parent / "log").touch()
        assert_exports_all_of(original, export_rows(old, "all"))
        merge([old], original.with_name("merged.sqlite"))

    old.chmod(0o444)
    old.parent.chmod(0o555)
    child = in_child(read)
    child.join()
    assert child.exitcode == 0


@pytest.mark.parametrize(
    "command",
    ["runs", "show --run 1", "show --run 4", "show --run 5", "compare 1 2", "export --all"],
)
def test_each_verb_reads_it_and_changes_nothing(old, command, capsys):
    before = contents(old.parent)
    assert main([*command.split(), "--db", str(old)]) == 0
    assert ("sg02" if command.endswith("4") else "elgamal") in capsys.readouterr().out
    assert contents(old.parent) == before


def test_its_schemes_are_ranked_by_the_rows_that_their_family_had_then(old, capsys):
    keys = [
        "scheme=elgamal",
        "n=4",
        "subset=2",
        "--no-measure",
        "--db",
        str(old),
        "--format",
        "json",
    ]
    assert main(["recommend", *keys]) == 0
    assert [each["scheme"] for each in json.loads(capsys.readouterr().out)["ranking"]] == [
        "elgamal"
    ]


def test_merging_from_it_copies_every_row(old, original, version, tmp_path):
    before = contents(old.parent)
    merge([old], tmp_path / "new.sqlite")
    assert_exports_all_of(original, export_rows(tmp_path / "new.sqlite", "all"))
    assert contents(old.parent) == before


def test_merging_into_it_keeps_every_cell(old, original, version, tmp_path):
    write_run(tmp_path / "new.sqlite", [job()])
    merged = merge([original, tmp_path / "new.sqlite"], old)
    assert [run.outcome for file in merged for run in file.runs] == ["present"] * RUNS + ["new"]
    assert_keeps_every_cell(original, old)
    assert len(export_rows(old, RUNS + 1)) == 7


@pytest.mark.parametrize("kind", ["ext4", "nfs"])
def test_a_run_upgrades_it_and_keeps_every_cell(old, original, version, monkeypatch, kind):
    mount(monkeypatch, (old.parent, kind))
    assert write_run(old, [job()], resume=True) == RUNS + 1
    assert execute(old, "SELECT version_num FROM alembic_version") == [(files.REVISION,)]
    assert_keeps_every_cell(original, old)
    assert_exports_all_of(original, export_rows(old, "all"))


def test_foreign_keys_hold_again_after_an_upgrade(old, version):
    with closing(Writer(old, print)) as writer:
        with writer.transaction():
            pass
        with pytest.raises(StoreError, match="FOREIGN KEY"), writer.transaction() as store:
            store.link_case(RUNS + 1, 0, 1)


@pytest.mark.parametrize("kind", ["ext4", "nfs"])
def test_a_kill_during_an_upgrade_loses_nothing(old, original, tmp_path, monkeypatch, kind):
    mount(monkeypatch, (old.parent, kind))
    # The filler is more than SQLite's cache holds, so the unfinished upgrade reaches the disk.
    spill = "op.execute('CREATE TABLE filler AS SELECT zeroblob(4000000)')"

    def upgrade():
        add_migration(tmp_path, monkeypatch, f"{spill}; import os; os.kill(os.getpid(), 9)")
        write_run(old, [])

    child = in_child(upgrade)
    child.join()
    assert child.exitcode == -signal.SIGKILL
    left = {file: held for file, held in contents(old.parent).items() if "-shm" not in file.name}
    assert sum(map(len, left.values())) > 2_000_000
    assert_exports_all_of(original, export_rows(old, "all"))
    assert left.items() <= contents(old.parent).items()
    write_run(old, [job()])
    assert_keeps_every_cell(original, old)


def test_results_that_a_killed_run_left_in_its_log_are_read(old, tmp_path):
    def die():
        connection = sqlite3.connect(old, isolation_level=None)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("UPDATE runs SET description = 'logged'")
        os.kill(os.getpid(), signal.SIGKILL)

    in_child(die).join()
    old.with_name("old.sqlite-shm").unlink()
    before = contents(old.parent)
    with open_results(old) as results:
        assert results.run().description == "logged"
    assert contents(old.parent) == before


def test_a_copy_whose_only_run_stayed_in_the_log_is_refused(old):
    for statement in ("DELETE FROM runs", "PRAGMA journal_mode = WAL"):
        execute(old, statement)
    with pytest.raises(StoreError, match="damaged"):
        export_rows(old, "all")


def test_resuming_it_measures_the_new_build_beside_the_old_rows(old, original, tmp_path):
    keys = "scheme=elgamal", "n=4", "subset=2", "profile=quick", "executor=local"
    said = pairbench(*keys, f"db={old}", "resume=true", cwd=tmp_path).stderr
    assert "every case is measured anew" in said
    assert {row["run"] for row in export_rows(old)} == {RUNS + 1}
    assert_keeps_every_cell(original, old)


def test_a_resumed_run_says_why_it_keeps_nothing(tmp_path, capsys):
    path = tmp_path / "r.sqlite"
    for jobs in ([job()], [job()], [job(n=2000)], [job("beta", curve="p256")]):
        write_run(path, jobs, resume=True)
    assert capsys.readouterr().err == ""
    write_run(path, [job(curve="bls12_381")], resume=True)
    assert "were measured with curve=bn254. They stay" in capsys.readouterr().err
