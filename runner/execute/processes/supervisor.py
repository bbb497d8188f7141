"""Runs an order in measuring processes, and answers for every case whatever they do."""

import json
import os
import selectors
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from runner.execute.processes.children import Child, last_words
from runner.measure import host
from runner.measure.failures import describe_exit
from runner.measure.order import Order
from runner.measure.rendezvous import Ending, Wanted, from_line, to_line
from runner.reports import CaseReport, Status

_KEPT_OUTPUT = 2048


# Only an executor with Ray can run the nodes that a workload asks for.
RunNodes = Callable[[Order, Wanted, float], list[Ending] | None]


def run_order(order: Order, run_nodes: RunNodes | None = None) -> Iterator[CaseReport]:
    """One report for each case, as it ends. After a crash a new process takes the other cases."""
    deadline = time.monotonic() + order.job.timeout
    left, failed, job = list(order.cases), list(order.failed), order.job
    while left:
        if len(left) < len(order.cases):
            job = replace(job, timeout=deadline - time.monotonic())
        rest = replace(order, job=job, cases=list(left), failed=list(failed))
        exhausted = False
        with _MeasuringProcess(rest) as process:
            for report in process.reports(deadline, run_nodes):
                left.remove(report.case)
                failed += [] if report.status == "ok" else [report.case]
                yield report
                if exhausted := report.status == "out_of_memory":
                    break  # what it leaked would fail the next case too
            if not left:
                return
            if exhausted:
                continue
            status, reason = process.cause_of_end() or (
                "timeout",
                f"the job outlasted limits.timeout={order.job.timeout:g}s",
            )
        failed.append(left.pop(0))
        yield CaseReport(failed[-1], order.round, status, reason, process.operation)
        while status == "timeout" and left:
            yield CaseReport(left.pop(0), order.round, status, reason)


def _close(*descriptors: int) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


class _MeasuringProcess:
    def __init__(self, order: Order) -> None:
        self.operation: str | None = None
        self._said = b""
        self._kills_before = host.out_of_memory_kills()
        self._order = order
        self._channel, channel = os.pipe()
        stdin, self._stdin = os.pipe()
        self._output, output = os.pipe()
        try:
            self._child = Child("runner.measure.round", order.round, channel, stdin, output)
        except BaseException:
            _close(self._channel, self._stdin, self._output)
            raise
        finally:
            _close(channel, stdin, output)

    def _tell(self, line: str) -> None:
        with suppress(BrokenPipeError), open(self._stdin, "wb", closefd=False) as stdin:
            stdin.write(f"{line}\n".encode())

    def __enter__(self) -> "_MeasuringProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.end()
        _close(self._channel, self._stdin, self._output)

    def reports(self, deadline: float, run_nodes: RunNodes | None) -> Iterator[CaseReport]:
        self._tell(json.dumps(self._order, default=vars))
        for message in self._messages(deadline):
            if "report" in message:
                yield CaseReport.from_json(message["report"])
            elif "nodes" in message:
                assert run_nodes, "a workload asks for nodes, which only executor=ray can run"
                if endings := run_nodes(self._order, from_line(message["nodes"]), deadline):
                    self._tell(to_line(endings))
            else:
                self.operation = message["operation"]

    def _messages(self, deadline: float) -> Iterator[dict[str, Any]]:
        unread, exited = b"", False
        with selectors.DefaultSelector() as selector:
            for source in (self._channel, self._output, self._child):
                selector.register(source, selectors.EVENT_READ)
            while selector.get_map() and (remaining := deadline - time.monotonic()) > 0:
                ready = selector.select(0 if exited else remaining)
                if exited and not ready:
                    return
                for key, _ in ready:
                    if key.fileobj is self._child:
                        selector.unregister(self._child)
                        exited = self._child.wait() is not None
                    elif not (data := os.read(key.fd, 1 << 16)):
                        selector.unregister(key.fd)
                    elif key.fd == self._channel:
                        *lines, unread = (unread + data).split(b"\n")
                        yield from map(json.loads, lines)
                    else:
                        self._said = (self._said + data)[-_KEPT_OUTPUT:]

    def cause_of_end(self) -> tuple[Status, str] | None:
        """None if it still runs."""
        if (code := self._child.wait(0)) is None:
            return None
        said = last_words(self._said) or self._child.complaint
        reason = describe_exit(code) + (f": {said}" if said else "")
        signs = ("MemoryError", "bad_alloc", "annot allocate memory", "annot reallocate memory")
        killed = code == -signal.SIGKILL and host.out_of_memory_kills() != self._kills_before
        if killed or any(sign in said for sign in signs):
            return "out_of_memory", reason
        return "crashed", reason
