"""Runs a function in a copy of this process, which a crash or a hang cannot outlive."""

import os
import pickle
import select
import signal
import sys
import time
from collections.abc import Callable
from typing import NoReturn, TypeVar, cast

from runner.measure import process_tree
from runner.measure.failures import describe_exit

T = TypeVar("T")


class Died(Exception):
    """The process gave no answer."""


def in_own_process(function: Callable[[], T], timeout: float) -> T:
    """The result must pickle. `function` should catch what it raises, or the process dies."""
    sys.stdout.flush()
    sys.stderr.flush()
    ours, theirs = os.pipe()
    if (child := os.fork()) == 0:
        os.close(ours)
        _answer(function, theirs)
    os.close(theirs)
    try:
        answer = _read_all(ours, timeout)
    finally:
        os.close(ours)
        os.kill(child, signal.SIGKILL)  # one that has exited keeps its status
        _, status = os.waitpid(child, 0)
    if not answer:
        raise Died(describe_exit(os.waitstatus_to_exitcode(status)))
    return cast(T, pickle.loads(answer))


def _answer(function: Callable[[], object], channel: int) -> NoReturn:
    status = 1
    try:
        process_tree.die_with_parent()
        os.dup2(2, 1)  # a plugin's printing is no part of the report
        answer = pickle.dumps(function())
        sys.stdout.flush()
        with os.fdopen(channel, "wb", closefd=False) as pipe:
            pipe.write(answer)
        status = 0
    finally:
        os._exit(status)


def _read_all(channel: int, timeout: float) -> bytes:
    deadline = time.monotonic() + timeout
    parts = []
    while select.select([channel], [], [], max(0, deadline - time.monotonic()))[0]:
        parts.append(os.read(channel, 1 << 20))
        if not parts[-1]:
            return b"".join(parts)
    raise Died(f"no answer came within {timeout:g} s")
