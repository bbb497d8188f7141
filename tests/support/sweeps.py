"""A small real sweep that can be made to fail, and what must hold after any fault."""

import re
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import product

import psutil

from runner.results.reading import open_results
from tests.support.commands import pairbench, processes_marked, start
from tests.support.plugins import scaffold

ROUNDS = 2
SUBSETS = (2, 3)
# It notes each process that measures a case. The file `fault` is run once, in the last round of
# the second case of n=5, so that some cases are finished by then and others are half done.
_WITNESS = f"""
import os, sys, time
from pathlib import Path

SEEN = set()


def daemon():
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            os.execve("/bin/sleep", ["sleep", "600"], {{}})
        os._exit(0)


def stall():
    Path("stalled").touch()
    time.sleep(600)


def witness(n, subset):
    if (line := f"{{n}} {{subset}}") in SEEN or subset not in {SUBSETS}:
        return
    SEEN.add(line)
    with open("measured", "a") as log:
        print(line, file=log)
    if line == "5 3" and Path("fault").exists():
        if Path("measured").read_text().splitlines().count(line) == {ROUNDS}:
            exec(Path("fault").read_text())


class MineScheme:"""
_PROFILE = """\
defaults: [quick]
warm_up: 0s
shortest_sample: 0.001ms
samples: 2
budget: 10min
"""


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def is_measuring(process):
    """A measuring process is a fork of its fork server."""
    with suppress(psutil.Error):
        return all("runner.measure" in each.cmdline() for each in (process, process.parent()))
    return False


class Sweep:
    def __init__(self, folder, jobs=3, rounds=ROUNDS):
        self.folder = folder
        self.db = folder / "disk" / "results.sqlite"
        self.sizes = range(4, 4 + jobs)
        self._rounds = rounds
        edits = [
            ("\nclass MineScheme:", _WITNESS),
            ("t = rng.scalar()", "witness(pk.n, len(S))\n        t = rng.scalar()"),
        ]
        scaffold(folder, "mine", edits=edits)
        (folder / "conf" / "profile").mkdir(parents=True)
        (folder / "conf" / "profile" / "least.yaml").write_text(f"{_PROFILE}rounds: {rounds}\n")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in processes_marked(self.folder):  # which a failed test has left
            with suppress(psutil.Error):
                process.kill()

    @property
    def planned(self):
        return set(product(self.sizes, SUBSETS, range(self._rounds)))

    def keys(self, executor="local", workers=1):
        grid = f"n={list(self.sizes)}", f"subset={list(SUBSETS)}"
        how = "profile=least", f"executor={executor}", f"workers={workers}", f"db={self.db}"
        return "scheme=mine", *grid, *how

    def arm(self, code):
        (self.folder / "fault").write_text(code)

    def start(self, *keys, executor="local", workers=1, **options):
        keys = *self.keys(executor, workers), *keys
        return start(*keys, cwd=self.folder, start_new_session=True, **options)

    def start_and_stall(self, executor="local"):
        self.arm("daemon(); stall()")
        run = self.start(executor=executor)
        wait_for(lambda: run.poll() is not None or (self.folder / "stalled").exists())
        assert run.poll() is None, run.stderr.read()
        wait_for(lambda: (5, 2) in self.finished())
        return run

    def query(self, statement, *values):
        if not self.db.exists():
            return []
        with closing(sqlite3.connect(f"{self.db.as_uri()}?mode=ro", uri=True, timeout=30)) as link:
            if link.execute("SELECT 1 FROM sqlite_master").fetchone():
                return link.execute(statement, values).fetchall()
        return []

    def rounds(self):
        """The n, subset and number of each stored round of a case that has not failed."""
        return self.query(
            "SELECT json_extract(params, '$.n'), json_extract(params, '$.subset'), number"
            " FROM rounds JOIN cases ON cases.id = case_id WHERE cases.status = 'ok'"
        )

    def finished(self):
        """All the samples of each finished case."""
        found = {}
        for n, subset, *sample in self.query(
            "SELECT json_extract(cases.params, '$.n'), json_extract(cases.params, '$.subset'),"
            " cases.id, measurement_id, value, round, per_call FROM samples"
            " JOIN measurements ON measurements.id = measurement_id"
            " JOIN cases ON cases.id = case_id WHERE complete AND cases.status = 'ok'"
        ):
            found.setdefault((n, subset), set()).add(tuple(sample))
        return found

    def states(self):
        with open_results(self.db) as results:
            return [run.state for run in results.runs]

    def assert_sound(self, said=""):
        """`said` is the run's standard error. Each round that it told of must be in the file."""
        assert "Traceback" not in said, said
        with suppress(AssertionError):
            wait_for(lambda: not processes_marked(self.folder), seconds=20)
        assert not (left := processes_marked(self.folder)), left
        assert "running" not in self.states()
        assert self.query("PRAGMA integrity_check") in ([], [("ok",)])
        assert self.query("PRAGMA foreign_key_check") == []
        stored = self.rounds()
        assert len(stored) == len(set(stored))
        failed = re.findall(r"^\w+: mine \w+ n=(\d+) subset=(\d+)", said, re.MULTILINE)
        told = {
            (int(n), subset, int(number) - 1)
            for n, number in re.findall(r"^\[.* n=(\d+).*, round (\d+): ", said, re.MULTILINE)
            for subset in SUBSETS
            if (n, str(subset)) not in failed
        }
        assert told <= set(stored)

    def assert_resumes(self):
        """It measures the missing rounds and no others, and changes no finished case."""
        missing, finished = self.planned - set(self.rounds()), self.finished()
        (self.folder / "fault").unlink(missing_ok=True)
        (log := self.folder / "measured").write_text("")
        said = pairbench(*self.keys(workers=2), "resume=true", cwd=self.folder).stderr
        assert list(self.db.parent.iterdir()) == [self.db]
        assert Counter(log.read_text().splitlines()) == Counter(f"{n} {k}" for n, k, _ in missing)
        assert sorted(self.rounds()) == sorted(self.planned)
        assert finished.items() <= self.finished().items()
        self.assert_sound(said)
        assert self.states()[-1] == "finished"
