"""Results files as other programs, other versions and other file systems see them."""

import multiprocessing
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil

from db import merging
from runner.execute.recorder import Recorder
from runner.stats import summarize_case
from runner.terminal import tell
from tests.support.results import HOST, measure, plan, plugins

FORMAT_0001 = Path(__file__).parents[1] / "db" / "format_0001.sql"


def merge(sources, target):
    return merging.merge(sources, target, summarize_case, tell)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def in_child(function, *arguments):
    child = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    child.start()
    return child


def write_format_0001(path):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(FORMAT_0001.read_text())
    return path


def mount(monkeypatch, *mounts, options="rw"):
    """Each is a folder and its kind of file system. The root is a local disk."""
    listed = [
        SimpleNamespace(mountpoint=str(at), fstype=kind, opts=options)
        for at, kind in [("/", "ext4"), *mounts]
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)


@contextmanager
def reading(path):
    """As another program does, with a query that it has not read to its end."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        connection.execute("SELECT * FROM runs").fetchall()
        yield


def write_commits(path, jobs, commits, **options):
    planned = plan(path, jobs, **options)
    recorder = Recorder(
        planned, command=[], host=HOST, environment={}, plugins=plugins(planned), commits=commits
    )
    for index, each in enumerate(jobs):
        measure(recorder, index, each)
    recorder.finish("finished")
