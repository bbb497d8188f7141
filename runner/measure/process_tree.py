"""Ties a process's life to its parent's and its children's. Off Linux, most of it does nothing."""

import ctypes
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def adopt_orphans() -> None:
    """Keeps descendants ours when their parents die, so that they can be found and ended."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def end_descendants() -> None:
    """After `adopt_orphans`, in a process that waits for its children nowhere else."""
    with suppress(ChildProcessError):  # none is left
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            if not (living := _children()):
                return
            for child in living:
                os.kill(child, signal.SIGKILL)
            for child in living:
                os.waitpid(child, 0)


def _children() -> list[int]:
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            if int((folder / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(folder.name))
    return found


def volunteer_for_memory_kills() -> None:
    """When memory runs out, the kernel then ends this process before the driver or any other."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
