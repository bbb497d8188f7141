"""What a copy of the results file alone holds, during a run and after a kill."""

import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from db.errors import StoreError
from db.writing import writer
from runner.results import export_row
from runner.results.reading import Selection, export_rows, open_results
from tests.support.results import job, measure, report, start, write_run
from tests.support.stores import execute, in_child, merge, mount, reading
from tests.support.sweeps import Sweep, wait_for

PAGE = 4096
JOBS = [job(n=n) for n in (200, 300, 400)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "r.sqlite"


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(writer, "_CHECKPOINT_SECONDS", 0.05)
    monkeypatch.setattr(writer, "_LOOK_SECONDS", 0.01)


def copy_of(path):
    """By another process, since closing the file would drop this one's locks on it."""
    copy = path.with_name(f"copy of {path.name}")
    in_child(shutil.copyfile, path, copy).join()
    return copy


def finished_in_copy(path):
    with suppress(StoreError), open_results(copy_of(path)) as results:
        return results.run().complete_cases
    return None


def test_results_reach_the_file_within_5_seconds_even_if_readers_use_all_their_time():
    assert writer._CHECKPOINT_SECONDS + writer._LOOK_SECONDS + writer._READERS_SECONDS < 5


def test_a_copy_shows_a_run_from_its_start(path):
    recorder = start(path, JOBS)
    assert finished_in_copy(path) == 0
    recorder.finish("finished")


@pytest.mark.parametrize("kind", ["ext4", "nfs"])
def test_a_copy_after_a_kill_inside_a_long_case_holds_the_cases_before_it(
    path, hasty, monkeypatch, kind
):
    def run():
        recorder = start(path, JOBS)
        for index in (0, 1):
            measure(recorder, index, JOBS[index])
        time.sleep(600)

    mount(monkeypatch, (path.parent, kind))
    child = in_child(run)
    try:
        wait_for(lambda: path.exists() and len(export_rows(path, "all")) > 0)
        wait_for(lambda: finished_in_copy(path) == 2)
    finally:
        os.kill(child.pid, signal.SIGKILL)
        child.join()
    assert export_rows(copy_of(path)) == export_rows(path)
    with open_results(copy_of(path)) as results:
        assert (results.run().state, results.run().complete_cases) == ("died", 2)


def test_a_reader_keeps_its_view_and_keeps_no_result_out_of_the_file(path, hasty):
    recorder = start(path, JOBS)
    measure(recorder, 0, JOBS[0])
    with open_results(path) as held:
        measure(recorder, 1, JOBS[1])
        wait_for(lambda: finished_in_copy(path) == 2)
        assert {row.params["n"] for row in held.rows(Selection())} == {200}
    recorder.finish("finished")


def test_the_file_catches_up_once_another_program_stops_reading(path, hasty, monkeypatch):
    monkeypatch.setattr(writer, "_READERS_SECONDS", 0.05)
    recorder = start(path, JOBS)
    with reading(path):
        measure(recorder, 0, JOBS[0])
        assert finished_in_copy(path) == 0
    wait_for(lambda: finished_in_copy(path) == 1)
    recorder.finish("finished")


def test_a_copy_that_another_programs_query_tore_is_refused_with_ways_that_work(path, monkeypatch):
    monkeypatch.setattr(writer, "_CHECKPOINT_SECONDS", 600)
    monkeypatch.setattr(writer, "_READERS_SECONDS", 0)

    def die():
        recorder = start(path, JOBS)
        for index in (0, 1):
            measure(recorder, index, JOBS[index])
        with reading(path):  # between two commits, neither of which is in the file yet
            recorder.record(2, report(JOBS[2]), concurrent_jobs=1)
            recorder._writer._catch_up()
            os.kill(os.getpid(), signal.SIGKILL)

    in_child(die).join()
    with pytest.raises(StoreError, match=r"(?s)damaged.*-wal.*pairbench merge ORIGINAL"):
        export_rows(copy := copy_of(path))
    shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    merge([path], merged := path.with_name("merged.sqlite"))
    for each in (path, copy, merged):
        with open_results(each) as results:
            assert results.run().complete_cases == 2


def test_a_run_says_once_that_another_program_keeps_results_out_of_the_file(
    path, monkeypatch, capsys
):
    monkeypatch.setattr(writer, "_READERS_SECONDS", 0.05)
    write_run(path, JOBS[:1])
    assert capsys.readouterr().err == ""
    with reading(path):
        write_run(path, JOBS[1:])
    assert capsys.readouterr().err.count("Close that program before you copy") == 1


def moments(path, monkeypatch, rounds):
    """The file before and after those rounds of a running run's second case."""
    monkeypatch.setattr(writer, "_CHECKPOINT_SECONDS", 0)
    recorder = start(path, JOBS)
    measure(recorder, 0, JOBS[0])
    for number in range(rounds.start):
        recorder.record(1, report(JOBS[1], 0, number), concurrent_jobs=1)
    before = copy_of(path).read_bytes()
    for number in rounds:
        recorder.record(1, report(JOBS[1], 0, number), concurrent_jobs=1)
    after = copy_of(path).read_bytes()
    recorder.finish("interrupted")
    return before, after


def seen(path, held):
    """All that a file of these bytes shows, or None if it is refused."""
    path.write_bytes(held)
    try:
        with open_results(path) as results:
            rows = [(export_row(row), raw) for row, raw in results.raw_rows(Selection(1))]
            return results.run().complete_cases, rows
    except StoreError as error:
        if "damaged" not in str(error):
            raise
    return None


@pytest.mark.parametrize("rounds", [range(6), range(5, 6)], ids=["a case", "its last round"])
def test_a_copy_of_two_moments_is_one_of_them_or_is_refused(path, monkeypatch, rounds):
    before, after = moments(path, monkeypatch, rounds)
    copy = path.with_name("torn.sqlite")
    whole = [seen(copy, before), seen(copy, after)]
    assert [cases for cases, _ in whole] == [1, 2]
    changed = [at for at in range(0, len(after), PAGE) if before[at:][:PAGE] != after[at:][:PAGE]]
    torn = [
        seen(copy, mixed)
        for at in changed
        for one, other in ((before, after), (after, before))
        for mixed in (one[:at] + other[at:], one[:at] + other[at:][:PAGE] + one[at + PAGE :])
    ]
    assert None in torn
    assert all(each in (None, *whole) for each in torn)


def test_a_torn_copy_that_sqlite_finds_sound_is_neither_resumed_nor_merged(path, monkeypatch):
    before, after = moments(path, monkeypatch, range(5, 6))
    ((page,),) = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'cases'")
    at = (page - 1) * PAGE
    path.write_bytes(torn := before[:at] + after[at:][:PAGE] + before[at + PAGE :])
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
    for use in (lambda: start(path, JOBS, resume=True), lambda: merge([path], f"{path}.all")):
        with pytest.raises(StoreError, match="damaged"):
            use()
    assert path.read_bytes() == torn


def test_a_file_that_another_program_has_edited_is_not_taken_for_torn(path):
    write_run(path, JOBS)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE runs SET description = 'renamed'")
        connection.execute("DELETE FROM samples WHERE round = 0")
        connection.execute("INSERT INTO hosts VALUES (9, 'digest', 'other', '{}')")
    with open_results(path) as results:
        assert results.run().description == "renamed"


def test_a_user_may_add_columns_and_fill_them(path):
    write_run(path, JOBS)
    execute(path, "ALTER TABLE runs ADD COLUMN note TEXT DEFAULT 'none'")
    execute(path, "ALTER TABLE cases ADD COLUMN stars INTEGER")
    execute(path, "UPDATE cases SET stars = 5")
    execute(path, "UPDATE runs SET note = 'on battery', description = 'renamed'")
    write_run(path, JOBS)
    assert len(export_rows(path, "all")) == 42
    assert execute(path, "SELECT note FROM runs") == [("on battery",), ("none",)]


def test_an_edit_that_the_checksums_miss_names_its_repair_and_a_run_restores_them(path):
    write_run(path, JOBS)
    for runs in (1, 2):
        execute(path, "REPLACE INTO hosts SELECT * FROM hosts")
        with pytest.raises(StoreError, match=r"(?s)table hosts.*run DELETE FROM tallies"):
            export_rows(path)
        execute(path, "DELETE FROM tallies")
        assert len(export_rows(path, "all")) == 21 * runs
        write_run(path, JOBS)


def test_a_checkpoint_that_fails_stops_the_run(path, hasty, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("no room")

    recorder = start(path, JOBS)
    with monkeypatch.context() as patch:
        patch.setattr(writer.Writer, "_checkpoint", fail)
        with pytest.raises(StoreError, match="no room"):
            wait_for(lambda: recorder.record(0, report(JOBS[0]), concurrent_jobs=1))
    recorder.finish("interrupted")


@pytest.mark.slow
@pytest.mark.parametrize("trial", range(20))
def test_a_copy_after_a_kill_at_a_random_moment_lacks_no_case_of_5_seconds_before(tmp_path, trial):
    chance = random.Random(trial)
    with Sweep(tmp_path, jobs=1000, rounds=1) as sweep, (tmp_path / "said").open("w") as said:
        run = sweep.start(stderr=said)
        wait_for(sweep.finished)
        with open_results(sweep.db):  # as a slow page of the dashboard does
            time.sleep(chance.uniform(0, 3))
            finished, ending = sweep.finished(), time.monotonic() + 4.9
            while time.monotonic() < ending:
                sweep.states()
                time.sleep(chance.uniform(0, 0.05))
            assert run.poll() is None
            run.kill()
            run.wait()
        sweep.db = shutil.copyfile(sweep.db, tmp_path / "copy.sqlite")
        assert sweep.states() == ["died"]
        assert finished.items() <= sweep.finished().items()
