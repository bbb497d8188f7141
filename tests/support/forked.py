"""Runs a command in a fork of a process that has done its imports: they are most of a quick run."""

import os
import sys
from contextlib import chdir
from multiprocessing import forkserver, get_context
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from runner.cli.main import main


def run_forked(arguments, cwd):
    forkserver.set_forkserver_preload(["tests.support.preloaded"])
    with chdir(Path(__file__).parents[2]):  # in a test's folder it would pass for a stray process
        forkserver.ensure_running()
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        given = arguments, cwd, dict(os.environ), outputs
        process = get_context("forkserver").Process(target=_run, args=given)
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        return CompletedProcess(arguments, process.exitcode, *map(Path.read_text, outputs))


def _run(arguments, cwd, environment, outputs):
    os.chdir(cwd)
    sys.path.insert(0, str(Path.cwd()))  # as `python -m` does
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, output in enumerate(outputs, 1):
        with output.open("w") as file:
            os.dup2(file.fileno(), descriptor)
    sys.exit(main(list(map(os.fspath, arguments))))
