import os
import resource
import shutil
import signal

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from db import files
from db.errors import StoreError
from db.files import check_writable
from db.migrations import alembic_config
from db.models import Base
from runner.results.reading import export_rows, open_results
from tests.support.results import job, measure, report, start, write_run
from tests.support.stores import contents, execute, in_child


def test_migrations_build_what_the_models_describe(tmp_path):
    write_run(tmp_path / "r.sqlite", [])
    engine = create_engine(f"sqlite:///{tmp_path}/r.sqlite")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
    engine.dispose()
    assert ScriptDirectory.from_config(alembic_config()).get_current_head() == files.REVISION


def text_file(path):
    path.write_text("n,time\n" * 100)


def one_byte(path):
    path.write_text("\n")


def foreign(path):
    execute(path, "CREATE TABLE runs (id)")


def foreign_in_wal_mode(path):
    foreign(path)
    execute(path, "PRAGMA journal_mode = WAL")


def newer(path):
    write_run(path, [job()])
    execute(path, "UPDATE alembic_version SET version_num = '9999'")


def halved(path):
    write_run(path, [job()])
    os.truncate(path, path.stat().st_size // 2)


def one_byte_short(path):
    write_run(path, [job()])
    os.truncate(path, path.stat().st_size - 1)


def folder(path):
    path.mkdir()


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (text_file, "not a pairbench results file"),
        (one_byte, "not a pairbench results file"),
        (foreign, "not a pairbench results file"),
        (foreign_in_wal_mode, "not a pairbench results file"),
        (newer, "newer pairbench"),
        (halved, "truncated"),
        (one_byte_short, "truncated"),
        (folder, "is a folder"),
    ],
)
def test_a_file_that_is_not_a_sound_one_of_ours_is_refused_untouched(tmp_path, make, complaint):
    path = tmp_path / "r.sqlite"
    make(path)
    before = contents(tmp_path)
    for use in (check_writable, export_rows, lambda path: start(path, [job()])):
        with pytest.raises(StoreError, match=complaint):
            use(path)
    assert contents(tmp_path) == before


def test_reading_or_checking_a_missing_file_creates_nothing(tmp_path):
    path = tmp_path / "new" / "r.sqlite"
    check_writable(path)
    with open_results(path) as results:
        assert results.runs == []
    assert list(tmp_path.iterdir()) == []


def test_a_path_below_a_file_is_refused(tmp_path):
    (tmp_path / "notes").write_text("")
    with pytest.raises(StoreError, match="is a file"):
        check_writable(tmp_path / "notes" / "r.sqlite")


@pytest.mark.parametrize("name", ["my results/été (2).sqlite", "a?b#c%20.sqlite", ":memory:"])
def test_any_name_means_that_very_file(tmp_path, monkeypatch, name):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_run(f"~/{name}", [job()])
    assert list(contents(tmp_path)) == [tmp_path / name]
    assert export_rows(tmp_path / name)


def test_an_empty_file_becomes_a_results_file(tmp_path):
    path = tmp_path / "r.sqlite"
    path.touch()
    assert write_run(path, [job()]) == 1


@pytest.mark.parametrize("shared", [False, True], ids=["alone", "while another run writes"])
def test_a_copy_of_the_file_alone_opens_and_is_left_as_it_is(tmp_path, shared):
    path, copy = tmp_path / "r.sqlite", tmp_path / "copy" / "r.sqlite"
    other = start(path, [job("beta")]) if shared else None
    recorder = start(path, [job()])
    measure(recorder, 0, job())
    recorder.finish("interrupted")
    copy.parent.mkdir()
    shutil.copy(path, copy)
    copy.chmod(0o444)
    copy.parent.chmod(0o555)
    before = contents(copy.parent)
    assert len(export_rows(copy)) == 7
    assert contents(copy.parent) == before
    if other:
        other.finish("finished")


def test_runs_that_start_together_share_a_new_file(tmp_path):
    path = tmp_path / "r.sqlite"
    children = [in_child(write_run, path, [job(name)]) for name in ("alpha", "beta", "gamma")]
    while any(child.is_alive() for child in children):
        with open_results(path) as results:
            assert len(results.runs) <= 3
    assert [child.exitcode for child in children] == [0, 0, 0]
    rows = export_rows(path, "all")
    assert len(rows) == 21
    assert {row["rounds"] for row in rows if row["metric"] == "time"} == {6}


def test_a_killed_driver_loses_no_round_and_its_run_is_not_running(tmp_path):
    path = tmp_path / "r.sqlite"

    def die():
        recorder = start(path, [job()])
        recorder.record(0, report(job()), concurrent_jobs=1)
        os.kill(os.getpid(), signal.SIGKILL)

    in_child(die).join()
    with open_results(path) as results:
        assert results.run().state == "died"
    resumed = start(path, [job()], resume=True)
    assert resumed.rounds_done(0, 0) == {0}
    resumed.finish("finished")


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ("driver_pid = driver_pid", "running"),
        ("driver_started = driver_started - 60", "died"),
        ("driver_machine = 'elsewhere'", "running"),
        ("driver_machine = 'elsewhere', updated_at = '2020-01-01 00:00:00'", "died"),
    ],
)
def test_a_run_is_running_only_while_its_own_driver_may_live(tmp_path, change, state):
    path = tmp_path / "r.sqlite"
    recorder = start(path, [job()])
    execute(path, f"UPDATE runs SET {change}")
    with open_results(path) as results:
        assert results.run().state == state
    recorder.finish("finished")


def test_a_file_that_cannot_grow_gives_a_store_error_and_stays_sound(tmp_path):
    path = tmp_path / "r.sqlite"
    write_run(path, [job()])

    def fill():
        limit = path.stat().st_size + 100_000
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        with pytest.raises(StoreError, match="disk"):
            write_run(path, [job(n=n) for n in range(100, 200)])

    child = in_child(fill)
    child.join()
    assert child.exitcode == 0
    assert len(export_rows(path, 1)) == 7
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
