"""Says in one line why a plugin failed."""

import signal
import traceback

from runner._native import Refused, Unavailable
from runner.reports import Status
from runner.sdk.workload import Wrong


class NodeFailure(Exception):
    """What ended one of a workload's nodes, in another process."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def classify(error: BaseException, roots: list[str]) -> tuple[Status, str]:
    if isinstance(error, NodeFailure):
        return error.status, str(error)
    if isinstance(error, Wrong):
        return "wrong", str(error)
    if isinstance(error, Refused):
        return "wrong", f"a valid input was refused: {error}"
    if isinstance(error, Unavailable):
        return "skipped", str(error)
    if isinstance(error, MemoryError):
        return "out_of_memory", "an allocation failed"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith(tuple(roots))
    ]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return "crashed", f"{type(error).__name__}: {error}{place}"


def describe_exit(code: int) -> str:
    """`code` is negative for a signal, as `subprocess` gives it."""
    if code >= 0:
        return f"the process exited with status {code}"
    return f"the process ended with {signal.strsignal(-code) or 'a signal'} (signal {-code})"
