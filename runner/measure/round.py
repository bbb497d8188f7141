"""Runs one order from standard input, and streams JSON lines to its supervisor."""

import gc
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from runner._native import reference_loop
from runner.jobs import Case
from runner.measure import host
from runner.measure.bench import MeasuringBench
from runner.measure.failures import classify
from runner.measure.loading import family_module
from runner.measure.order import Order
from runner.measure.start import enter, load_bench
from runner.reports import CaseReport
from runner.sdk.nodes import Links, Node
from runner.sdk.workload import Workload


class Round:
    def __init__(self, order: Order, channel: int) -> None:
        self._order = order
        self._channel = os.fdopen(channel, "w")
        self._pid = os.getpid()
        self._operation: str | None = None
        self._loaded: tuple[MeasuringBench, Workload] | None = None

    def _send(self, **message: Any) -> None:
        if os.getpid() != self._pid:
            os._exit(0)  # a copy that the plugin forked has returned to us
        print(json.dumps(message, default=vars), file=self._channel, flush=True)

    def _announce(self, operation: str | None) -> None:
        """If this process dies, its supervisor can then say where."""
        self._operation = operation
        self._send(operation=operation)

    def _run_nodes(self, case: int, nodes: Sequence[Node], links: Links) -> list[Any]:
        from runner.measure.rendezvous import read_results, write_wanted  # few jobs need pickle

        if not self._order.job.nodes:
            raise LookupError("family.yaml lists under `nodes:` no choice that this case makes")
        self._send(nodes=write_wanted(case, nodes, links))
        return read_results(sys.stdin.readline())

    def _measure(self, index: int, case: Case) -> CaseReport:
        order = self._order
        if self._loaded is None:
            bench = load_bench(order, self._announce)
            self._loaded = bench, family_module(order.scheme, "workload").WORKLOAD(bench)
            gc.freeze()
        bench, workload = self._loaded
        bench.start(case)
        bench.run_nodes = partial(self._run_nodes, index)
        workload.measure()
        bench.finish()
        return CaseReport(
            index, order.round, "ok", readings=bench.readings, final=bench.needs_one_round
        )

    def run(self) -> None:
        reference = min(reference_loop() for _ in range(3))
        failed = set(self._order.failed)
        for index, case in self._order.cases_to_measure(failed):
            self._announce(None)
            try:
                report = self._measure(index, case)
            except Exception as error:
                failed.add(index)
                status, reason = classify(error, self._order.scheme.roots)
                if status == "out_of_memory" and (limit := self._order.job.memory_limit):
                    reason += f" under limits.memory={limit / 2**20:.0f}MiB"
                report = CaseReport(index, self._order.round, status, reason, self._operation)
            report = replace(report, peak_memory=host.peak_memory(), reference_loop=reference)
            self._send(report=report)


def main(channel: int) -> None:
    order = Order.from_json(json.loads(sys.stdin.readline()))
    if not order.job.nodes:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a plugin that reads would wait for ever
    enter(order)
    Round(order, channel).run()
