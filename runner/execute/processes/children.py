"""Starts the lean processes in which plugins run."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from runner.paths import native_folder

_HEAP_SHIM = "libpairbench_heap.so"
_PATIENCE = 30.0  # seconds; the kernel takes some to free a large setup


def heap_shim_problem() -> str | None:
    """Why heap memory cannot be counted, if it cannot."""
    if not (native_folder() / "lib" / _HEAP_SHIM).exists():
        return "needs glibc"
    # Whatever the user preloads, such as a sanitizer, may need to own malloc.
    return "off while LD_PRELOAD is set" if os.environ.get("LD_PRELOAD") else None


def _environment() -> dict[str, str]:
    environment = os.environ | {"PYTHONMALLOC": "malloc", "PYTHONHASHSEED": "0"}
    if heap_shim_problem() is None:
        # By name, because LD_PRELOAD splits a path at its spaces.
        search = [str(native_folder() / "lib"), environment.get("LD_LIBRARY_PATH", "")]
        environment |= {"LD_PRELOAD": _HEAP_SHIM, "LD_LIBRARY_PATH": ":".join(filter(None, search))}
    return environment


class _ForkServer:
    """Our end of `runner.measure.fork_server`."""

    def __init__(self, module: str, kind: object) -> None:
        self.kind = kind
        self.socket, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "runner.measure", module, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env=_environment(),
                start_new_session=True,
            )

    def dismiss(self) -> None:
        """Returns once it has ended all that is below it."""
        with self.socket, suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)
            self.socket.settimeout(_PATIENCE)
            while self.socket.recv(16):
                pass

    def bury(self) -> str:
        """Its last words."""
        self.process.kill()
        return last_words(self.process.communicate()[1])


_idle: list[_ForkServer] = []
_idle_lock = threading.Lock()


def _server_for(module: str, round_number: int) -> _ForkServer:
    """Forks of one fork server share its address layout, and so a part of its luck.

    A case's rounds must differ as separate processes do, so each serves one round number only.
    """
    folder = Path().stat()  # it has no name once it is deleted
    kind = module, round_number, folder.st_dev, folder.st_ino, _environment()
    with _idle_lock:
        server = _idle.pop() if _idle else None
    if server and server.kind == kind and server.process.poll() is None:
        return server
    if server:
        server.dismiss()
        server.bury()
    return _ForkServer(module, kind)


class Child:
    """A process that runs `main(channel)` of a module. `select` can wait for its end."""

    def __init__(
        self, module: str, round_number: int, channel: int, stdin: int, output: int
    ) -> None:
        self._server = _server_for(module, round_number)
        self._code: int | None = None
        self.complaint = ""  # of a fork server that failed
        with suppress(ConnectionError):  # `wait` tells how it ended
            socket.send_fds(self._server.socket, [b"+"], [channel, stdin, output])

    def fileno(self) -> int:
        return self._server.socket.fileno()

    def wait(self, timeout: float | None = None) -> int | None:
        """Its exit code, once all that it started has ended too. None if that takes longer."""
        if self._code is None:
            self._server.socket.settimeout(timeout)
            try:
                answer = self._server.socket.recv(16)
            except (TimeoutError, BlockingIOError):
                return None
            except ConnectionError:
                answer = b""
            if answer:
                self._code = int(answer)
                with _idle_lock:
                    _idle.append(self._server)
            else:
                self._dismiss()
        return self._code

    def end(self) -> None:
        if self.wait(0) is None:
            self._dismiss()

    def _dismiss(self) -> None:
        self._server.dismiss()
        # For what a fork server leaves if it is killed itself.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._server.process.pid, signal.SIGKILL)
        self.complaint = self._server.bury()
        self._code = self._server.process.returncode or -signal.SIGTERM


def last_words(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]
