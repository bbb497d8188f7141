"""Where orders run: in Ray tasks, or in threads of the driver."""

import queue
import threading
from typing import Literal, NamedTuple, Protocol

from runner.execute.nodes import Node
from runner.execute.processes.supervisor import run_order
from runner.measure.order import Order
from runner.reports import CaseReport


class Event(NamedTuple):
    """A report from the order in a slot, or without one that order's end."""

    slot: int
    report: CaseReport | None = None
    error: str | None = None  # why it ended before it had reported every case
    # What ended it, unless the job did. A node is "gone" if it died before the order began.
    death: Literal["worker", "node", "gone"] | None = None


class Executor(Protocol):
    def start(self, slot: int, order: Order, node: Node) -> None: ...

    def next_event(self, timeout: float) -> Event | None: ...

    def close(self) -> None:
        """May leave processes running: the driver ends them."""


class LocalExecutor:
    def __init__(self) -> None:
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._closed = False

    def start(self, slot: int, order: Order, node: Node) -> None:
        threading.Thread(target=self._run, args=(slot, order), daemon=True).start()

    def _run(self, slot: int, order: Order) -> None:
        try:
            for report in run_order(order):
                if self._closed:
                    return
                self._events.put(Event(slot, report))
        except Exception as error:
            self._events.put(Event(slot, error=f"its supervisor failed: {error}"))
        else:
            self._events.put(Event(slot))

    def next_event(self, timeout: float) -> Event | None:
        try:
            return self._events.get(timeout=timeout)
        except queue.Empty:
            return None

    def close(self) -> None:
        self._closed = True
