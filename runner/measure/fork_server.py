"""Forks measuring processes one after another, and ends all that a plugin starts, daemons too.

A fork server imports the measuring code once, but never a plugin or a curve. Its socket carries one
request for each process and is answered with that one's exit code. When the socket closes, as it
does if the supervisor is killed, the fork server ends everything below it and then itself.
"""

import gc
import os
import resource
import select
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from runner.measure import process_tree

Program = Callable[[int], None]  # takes the descriptor to talk on
_WAKING = (signal.SIGCHLD, signal.SIGTERM)


class ForkServer:
    def __init__(self, program: Program, supervisor: socket.socket) -> None:
        self._program = program
        self._supervisor = supervisor
        self._signals, self._alarm = socket.socketpair()

    def serve(self) -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        process_tree.adopt_orphans()  # so that no process can hide in a session of its own
        self._alarm.setblocking(False)
        signal.set_wakeup_fd(self._alarm.fileno(), warn_on_full_buffer=False)
        for number in _WAKING:
            signal.signal(number, lambda *_: None)
        gc.freeze()  # or a child's collections would copy every page
        with suppress(ConnectionError):
            while descriptors := self._next_request():
                code = self._run(descriptors)
                if code is None:
                    return
                self._supervisor.sendall(b"%d" % code)

    def _next_request(self) -> list[int]:
        while self._supervisor not in select.select([self._supervisor, self._signals], [], [])[0]:
            if signal.SIGTERM in self._signals.recv(4096):
                return []
        return socket.recv_fds(self._supervisor, 1, 3)[1]

    def _run(self, descriptors: list[int]) -> int | None:
        """The exit code, which is negative for a signal. None if we are told to stop first."""
        server = os.getpid()
        if (child := os.fork()) == 0:
            self._be_child(server, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        code = self._wait_for(child)
        if code is None:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        process_tree.end_descendants()
        return code

    def _wait_for(self, child: int) -> int | None:
        while self._supervisor not in select.select([self._supervisor, self._signals], [], [])[0]:
            if signal.SIGTERM in self._signals.recv(4096):
                break
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == child:
                    return os.waitstatus_to_exitcode(ended[1])
        return None

    def _be_child(self, server: int, channel: int, stdin: int, output: int) -> NoReturn:
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            for number in _WAKING:
                signal.signal(number, signal.SIG_DFL)
            for each in (self._supervisor, self._signals, self._alarm):
                each.close()
            for standard, descriptor in enumerate((stdin, output, output)):
                os.dup2(descriptor, standard)
            os.close(stdin)
            os.close(output)
            process_tree.die_with_parent()
            process_tree.volunteer_for_memory_kills()
            if os.getppid() == server:
                self._program(channel)
            status = 0
        except SystemExit as leaving:
            if isinstance(leaving.code, int | None):
                status = (leaving.code or 0) & 0xFF
            else:
                os.write(2, f"\n{leaving.code}".encode(errors="replace"))
        except BaseException as error:
            os.write(2, f"\n{type(error).__name__}: {error}".encode(errors="replace"))
        finally:
            os._exit(status)  # freeing a large setup piece by piece would only delay the next job
