"""Signals and child processes of the driver."""

import signal
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

import psutil

from runner.measure import process_tree

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class StopRequest:
    """Turns a signal into a flag, so that no write to the results file is cut short.

    With `at_once`, the first also raises KeyboardInterrupt, until `listen` is called.
    """

    def __init__(self, *, at_once: bool = False) -> None:
        self.made = False
        self._at_once = at_once
        # As under nohup, a hang-up that is ignored stays so. Scripts ignore SIGINT unasked.
        self._previous = {
            number: handler
            for number in _STOP_SIGNALS
            if (handler := signal.getsignal(number)) != signal.SIG_IGN or number != signal.SIGHUP
        }

    def __enter__(self) -> "StopRequest":
        self._install()
        return self

    def __exit__(self, *_: object) -> None:
        # A process that is on its way out has no use for a second Ctrl-C.
        for number, handler in self._previous.items():
            signal.signal(number, signal.SIG_IGN if self.made else handler)

    def listen(self) -> None:
        self._at_once = False
        self._install()

    def _install(self) -> None:
        for number in self._previous:
            signal.signal(number, self._handle)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        first, self.made = not self.made, True
        if first and self._at_once:
            raise KeyboardInterrupt


@contextmanager
def leaving_no_process() -> Iterator[None]:
    """Ends every process that was started inside, however indirectly."""
    process_tree.adopt_orphans()
    driver = psutil.Process()
    earlier = set(driver.children(recursive=True))
    try:
        yield
    finally:
        end_all(lambda: set(driver.children(recursive=True)) - earlier, patience=2)


def end_all(find: Callable[[], Collection[psutil.Process]], *, patience: float) -> None:
    """Looks more than once, as a process can start another before its end reaches it."""
    for _ in range(5):
        if not (found := find()):
            break
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(found, timeout=patience)
