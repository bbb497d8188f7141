"""Runs the product as a user does, in a process of its own."""

import json
import subprocess
import sys
from types import SimpleNamespace

import psutil

from runner.cli.verbs import VERBS
from tests.support.forked import run_forked

QUICK = ("profile=quick", "executor=local")
# `check` forks for every call, which is slow in a large process, and `reproduce` may start Ray.
_LIGHT_VERBS = VERBS.keys() - {"check", "reproduce"}
fast_test = SimpleNamespace(is_running=False)


def pytest_runtest_protocol(item):
    fast_test.is_running = item.get_closest_marker("slow") is None


def start(*arguments, cwd, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([sys.executable, "-m", "runner", *arguments], cwd=cwd, **options)


def pairbench(*arguments, cwd, status=0, **options):
    """A fast test's plain command is forked. All others start a new interpreter."""
    is_plain = "executor=local" in arguments or (arguments and arguments[0] in _LIGHT_VERBS)
    if fast_test.is_running and is_plain and not options:
        run = run_forked(arguments, cwd)
    else:
        with start(*arguments, cwd=cwd, **options) as process:
            stdout, stderr = process.communicate()
        run = subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)
    assert run.returncode == status, run.stdout + run.stderr
    assert "Traceback" not in run.stderr
    return run


def measure(*arguments, cwd, status=0, **options):
    """The export rows of a quick local run."""
    run = pairbench(*QUICK, *arguments, "--format", "json", cwd=cwd, status=status, **options)
    return json.loads(run.stdout)


def only(rows, **wanted):
    """The one row with these fields and parameters."""
    found = [
        row
        for row in rows
        if all((row | row["params"]).get(key) == value for key, value in wanted.items())
    ]
    assert len(found) == 1, (wanted, found)
    return found[0]


def processes_marked(mark):
    """Those that work in the folder `mark`, as everything that a run starts does."""
    return [
        process
        for process in psutil.process_iter(["cwd", "status"])
        if process.info["cwd"] == str(mark) and process.info["status"] != psutil.STATUS_ZOMBIE
    ]
