"""How every measuring process begins."""

import gc
import os
import resource
from collections.abc import Callable

from runner.measure import host
from runner.measure.bench import MeasuringBench
from runner.measure.loading import load_table, refuse_edited_files
from runner.measure.order import Order


def enter(order: Order) -> None:
    if order.cpu is not None:
        host.pin(order.cpu)
    if order.arithmetic:
        os.environ["PAIRBENCH_ARITHMETIC"] = order.arithmetic
    if order.job.memory_limit is not None:
        resource.setrlimit(resource.RLIMIT_DATA, (order.job.memory_limit, order.job.memory_limit))
    gc.disable()


def load_bench(order: Order, announce: Callable[[str], None]) -> MeasuringBench:
    refuse_edited_files(order.scheme)
    job = order.job
    table = load_table(order.scheme, job.curve, seed=job.seed, options=job.options)
    return MeasuringBench(table, order, announce)
