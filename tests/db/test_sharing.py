"""Runs and readers at one file, on a local disk and on a network file system."""

import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from db import files
from db.errors import StoreError
from db.mounts import is_local
from db.writing import writer
from runner.results.reading import export_rows, open_results
from tests.support.results import job, measure, start, write_run
from tests.support.stores import (
    contents,
    execute,
    in_child,
    merge,
    mount,
    reading,
    write_format_0001,
)

NETWORKS = "nfs", "nfs4", "cifs", "smbfs", "lustre", "gpfs", "ceph", "beegfs", "fuse.sshfs", "9p"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "r.sqlite"


@pytest.fixture
def impatient(monkeypatch):
    """Any wait for a lock is an error."""
    monkeypatch.setattr(files, "BUSY_SECONDS", 0)
    monkeypatch.setattr(writer, "_READERS_SECONDS", 0)


@pytest.mark.parametrize("kind", ["ext4", "nfs"])
@pytest.mark.parametrize("make", [write_format_0001, lambda path: write_run(path, [job()])])
def test_a_run_does_not_wait_for_a_reader(path, impatient, monkeypatch, make, kind):
    mount(monkeypatch, (path.parent, kind))
    make(path)
    with open_results(path) as held:
        added = write_run(path, [job("beta")])
        assert held.run().id == added - 1
    assert len(export_rows(path, added)) == 7


def test_on_a_local_disk_a_run_does_not_wait_for_another_program_that_reads(path, impatient):
    write_run(path, [job()])
    with reading(path):
        assert len(export_rows(path, write_run(path, [job("beta")]))) == 7


def test_threads_that_read_together_each_get_all_rows(path):
    write_run(path, [job(n=n) for n in range(200, 205)])
    os.utime(path, (0, 0))  # so that they share one snapshot
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(export_rows, [path] * 24))
    assert len(found[0]) == 35
    assert found == [found[0]] * 24


def test_a_reader_begins_again_if_a_run_came_while_it_read(path):
    write_run(path, [job()])
    seen = []

    def count_runs(connection):
        seen.extend(connection.execute("SELECT count(*) FROM runs").fetchone())
        if len(seen) == 1:
            in_child(write_run, path, [job("beta")]).join()

    files.look_at(path, count_runs)
    assert seen == [1, 2]


@pytest.mark.parametrize("kind", NETWORKS)
def test_a_network_file_system_gets_a_rollback_journal(path, monkeypatch, kind):
    mount(monkeypatch, (path.parent, kind))
    recorder = start(path, [job()])
    measure(recorder, 0, job())
    assert execute(path, "PRAGMA journal_mode") == [("delete",)]
    assert len(export_rows(path)) == 7
    assert [each for each in path.parent.iterdir() if "-writer-" not in each.name] == [path]
    recorder.finish("finished")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("nfs", "rw,nolock"),
        ("nfs4", "rw,local_lock=all"),
        ("lustre", "rw,localflock"),
        ("cifs", "rw,nobrl"),
        ("fuse.sshfs", "rw"),
        ("unheard_of", "rw"),
    ],
)
def test_where_locks_stay_on_one_machine_no_other_writes_meanwhile(
    path, monkeypatch, kind, options
):
    mount(monkeypatch, (path.parent, kind), options=options)
    write_run(source := path.with_name("source.sqlite"), [job()])
    monkeypatch.setattr(socket, "gethostname", lambda: "ash")
    recorder = start(path, [job()])
    in_child(write_run, path, [job("beta")]).join()
    monkeypatch.setattr(socket, "gethostname", lambda: "birch")
    before = contents(path.parent)
    for write in (lambda: start(path, [job()]), lambda: merge([source], path)):
        with pytest.raises(StoreError, match="is being written from ash"):
            write()
    assert contents(path.parent) == before
    recorder.finish("finished")
    assert write_run(path, [job()]) == 3


@pytest.mark.parametrize(("kind", "options"), [("nfs4", "local_lock=none"), ("lustre", "flock")])
def test_machines_share_a_file_where_locks_reach_them_all(path, monkeypatch, kind, options):
    mount(monkeypatch, (path.parent, kind), options=options)
    recorder = start(path, [job()])
    monkeypatch.setattr(socket, "gethostname", lambda: "birch")
    assert write_run(path, [job("beta")]) == 2
    recorder.finish("finished")


def test_a_killed_run_does_not_keep_its_own_machine_out(path, monkeypatch):
    mount(monkeypatch, (path.parent, "fuse.sshfs"))
    in_child(lambda: start(path, [job()]) and os.kill(os.getpid(), 9)).join()
    assert len(list(path.parent.iterdir())) == 2
    assert write_run(path, [job()], resume=True) == 2
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_moves_to_a_network_leaves_wal_mode_with_all_its_results(tmp_path, monkeypatch):
    local, shared = tmp_path / "local" / "r.sqlite", tmp_path / "shared" / "r.sqlite"
    mount(monkeypatch, (shared.parent, "nfs"))
    monkeypatch.setattr(writer, "_CHECKPOINT_SECONDS", 600)
    recorder = start(local, [job()])
    measure(recorder, 0, job())
    in_child(shutil.copytree, local.parent, shared.parent).join()
    recorder.finish("finished")
    before = contents(shared.parent)
    assert export_rows(shared) == export_rows(local)
    assert contents(shared.parent) == before
    write_run(shared, [job("beta")])
    assert [execute(each, "PRAGMA journal_mode") for each in (local, shared)] == [
        [("wal",)],
        [("delete",)],
    ]
    assert export_rows(shared, 1) == export_rows(local)


def test_the_mount_that_counts_is_the_deepest_and_latest_at_the_real_file(tmp_path, monkeypatch):
    home = tmp_path / "home"
    mount(monkeypatch, (home, "ext4"), (home, "nfs4"), (home / "scratch", "xfs"))
    (tmp_path / "link").symlink_to(home)
    names = "home/new/r", "link/r", "home/scratch/r", "homes/r"
    found = [is_local(files.locate(tmp_path / name)) for name in names]
    assert found == [False, False, True, True]
