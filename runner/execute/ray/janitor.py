"""Cleans up after a driver that is killed outright. Ray's agents would linger for a minute."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from runner.execute.processes.signals import end_all


@contextmanager
def cleaned_up_if_killed(folder: Path) -> Iterator[None]:
    """Removes the run's private folder, and ends the processes that have it as their HOME."""
    command = [sys.executable, "-P", "-m", __name__, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as janitor:
        try:
            yield
        finally:
            janitor.kill()


def _living_in(folder: str) -> list[psutil.Process]:
    """With their descendants, which a plugin may have given another environment."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get("HOME") == folder:
                found += [process, *process.children(recursive=True)]
    return found


def _wait_and_clean(folder: str) -> None:
    sys.stdin.read()  # until the driver's end of the pipe closes
    end_all(lambda: _living_in(folder), patience=1)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _wait_and_clean(sys.argv[1])
