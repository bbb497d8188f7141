"""Our side: rounds of the product's own measuring process."""

import sys
from collections import defaultdict
from dataclasses import replace
from functools import partial

from peers.costs import Costs, steady_cost
from peers.suites import Suite
from runner.catalog.index import Catalog
from runner.catalog.locate import locate
from runner.errors import PairbenchError
from runner.execute.processes.supervisor import run_order
from runner.jobs import Case, Effort
from runner.measure.order import Order
from runner.reports import Reading
from runner.spec.plan import make_plan


class Ours:
    def __init__(self, scheme: str, suite: Suite, catalog: Catalog, effort: Effort) -> None:
        keys = [f"scheme={scheme}", f"curve={suite.curve}", *suite.settings]
        (job,) = make_plan(keys, catalog).jobs
        (case,) = job.cases
        wanted = suite.our_operations | {"prepare"}
        reports = {name: params for name, params in case.reports.items() if name in wanted}
        self._job = replace(job, cases=[Case(case.params, reports)], effort=effort)
        compiling = partial(print, f"compiling {scheme}", file=sys.stderr)
        self._located = locate(catalog.scheme(scheme), catalog, compiling)

    def measure(self, number: int, cpu: int | None) -> Costs:
        (report,) = run_order(Order(self._job, self._located, number, [0], cpu))
        if report.status != "ok":
            raise PairbenchError(f"{self._job.scheme} ended as {report.status}: {report.reason}")
        return costs_of(report.readings)


def costs_of(readings: list[Reading]) -> Costs:
    """The preparation for an operation is named `prepare_<operation>`."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(dict)
    for reading in readings:
        suffix = f"_{reading.params['for']}" if reading.operation == "prepare" else ""
        samples[reading.operation + suffix][reading.metric] = reading.values
    return {
        name: steady_cost(metrics["time"], metrics["cpu_time"], metrics["reference_loop"])
        for name, metrics in samples.items()
        if "reference_loop" in metrics
    }
