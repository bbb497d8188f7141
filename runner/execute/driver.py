"""Feeds rounds to an executor and stores what comes back."""

import time
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple, Protocol

from runner.errors import PairbenchError
from runner.execute.executors import Event, Executor
from runner.execute.fleet import Fleet
from runner.execute.nodes import Node
from runner.execute.processes.signals import StopRequest, leaving_no_process
from runner.execute.recorder import Recorder
from runner.execute.rounds import Rounds, Turn
from runner.execute.seating import Seat, Seating
from runner.jobs import Plan
from runner.measure.order import Order
from runner.reports import CaseReport

# Bounds how long a stop request or the progress display waits.
_POLL_SECONDS = 0.2


class Observer(Protocol):
    def failed(self, turn: Turn, report: CaseReport) -> None: ...

    def retried(self, turn: Turn, reason: str) -> None: ...

    def ended(self, turn: Turn, seconds: float, rounds: Rounds) -> None: ...

    def tick(self, rounds: Rounds) -> None: ...


class _Death(NamedTuple):
    node: Node
    at: float


class Driver:
    def __init__(self, plan: Plan, fleet: Fleet, recorder: Recorder, observer: Observer) -> None:
        self._plan = plan
        self._fleet = fleet
        self._recorder = recorder
        self._observer = observer
        self._seating = Seating(plan, fleet.serving, fleet.spare)
        self._rounds = Rounds(plan.jobs, recorder, homes=recorder.homes)
        self._first_deaths: dict[int, _Death] = {}  # by job
        for index, job in enumerate(plan.jobs):
            if job.scheme in fleet.broken:
                self._rounds.drop(index)  # the rounds that it has kept wait for another resume

    def run(self, stop: StopRequest) -> None:
        if not self._rounds.left or stop.made:
            return
        self._observer.tick(self._rounds)
        with leaving_no_process(), closing(self._fleet.open_executor()) as executor:
            stop.listen()  # Ray has put in handlers of its own
            self._fill_slots(executor)
            while self._rounds.running and not stop.made:
                event = executor.next_event(_POLL_SECONDS)
                # Ctrl-C reaches a whole process group, and what it ends has not crashed.
                if event and (not stop.made or (event.report and event.report.status == "ok")):
                    self._handle(event)
                    if event.report is None and not stop.made:
                        self._fill_slots(executor)
                self._observer.tick(self._rounds)
        if self._rounds.left and not self._seating.serving:
            raise PairbenchError(
                "every node that could measure has died",
                f"What finished is in {self._plan.db}. Restart them, and add resume=true.",
            )

    def _fill_slots(self, executor: Executor) -> None:
        declined: set[Node] = set()
        while seat := self._seating.offer(declined):
            if turn := self._rounds.start(seat.slot, self._seating.place(seat.node)):
                self._seating.taken[seat.slot] = seat
                executor.start(seat.slot, self._order(turn, seat), seat.node)
            else:
                declined.add(seat.node)

    def _order(self, turn: Turn, seat: Seat) -> Order:
        job = self._plan.jobs[turn.job]
        failed = [i for i in range(len(job.cases)) if self._recorder.has_failed(turn.job, i)]
        scheme, level = seat.node.schemes[job.scheme], seat.node.site.host.get("arithmetic")
        return Order(job, scheme, turn.round, list(turn.cases), seat.cpu, failed, level)

    def _handle(self, event: Event) -> None:
        turn, node = self._rounds.running[event.slot], self._seating.taken[event.slot].node
        if event.report is not None:
            self._record(turn, event.report, node)
            return
        del self._seating.taken[event.slot]
        if event.death in ("node", "gone") and not node.died:
            self._seating.lose(node)
            self._recorder.list_nodes(self._seating.used)
        reason = f"{event.error} ({node.name})" if node.id else event.error
        if turn.cases and event.death and self._gets_another_try(turn, node, event):
            self._observer.retried(turn, str(reason))
            self._rounds.again(event.slot)
        else:
            reason = f"{reason}, and the job had been run again once" if event.death else reason
            for case in list(turn.cases):
                self._record(turn, CaseReport(case, turn.round, "crashed", reason), node)
            self._observer.ended(*self._rounds.end(event.slot), self._rounds)
        # With no node left, the rounds so far are kept for `resume`.
        if node.died and self._seating.serving and self._seating.is_deserted(node.site.key):
            self._rounds.evacuate(node.site.key, self._recorder.start_over)

    def _gets_another_try(self, turn: Turn, node: Node, event: Event) -> bool:
        """A job survives one death, though that may show several times."""
        if event.death == "gone":
            return True
        first = self._first_deaths.setdefault(turn.job, _Death(node, time.monotonic()))
        # Its rounds ran side by side, or its worker went just before the rest of the node.
        return turn.started <= first.at or (node is first.node and node.died)

    def _record(self, turn: Turn, report: CaseReport, node: Node) -> None:
        turn.cases.remove(report.case)
        if node.kind != self._fleet.serving[0].kind:
            report = _marked_as_from_a_spare(report)
        self._recorder.record(turn.job, report, concurrent_jobs=turn.most_at_once, site=node.site)
        if report.status != "ok":
            self._observer.failed(turn, report)


def _marked_as_from_a_spare(report: CaseReport) -> CaseReport:
    readings = [
        each if each.exact else replace(each, flags=[*each.flags, "other_machine"])
        for each in report.readings
    ]
    return replace(report, readings=readings)
