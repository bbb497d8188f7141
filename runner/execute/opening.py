"""Opens the fleet that a plan asks for. Ray is imported only if it is used."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from runner.execute.environment import describe_host
from runner.execute.executors import Executor
from runner.execute.fleet import Fleet, Tell
from runner.execute.nodes import Node, Site
from runner.jobs import Plan
from runner.measure import host


class _WithOwnRay(Fleet):
    def open_executor(self) -> Executor:
        from runner.execute.ray.executor import RayExecutor

        return RayExecutor(self.workers)


@contextmanager
def open_fleet(plan: Plan, tell: Tell) -> Iterator[Fleet]:
    """Raises a `PairbenchError` if no node can measure the plan. It changes no results file."""
    if plan.address is None:
        site = Site(describe_host(plan.arithmetic))
        node = Node(site, host.measuring_cpus(), host.measuring_slots(), host.available_memory())
        kind = Fleet if plan.executor == "local" else _WithOwnRay
        yield _staggered(kind(plan, [node], tell))
        return
    from runner.execute.ray.connection import connected

    with connected(plan.address):
        from runner.execute.ray.cluster import Cluster

        yield _staggered(Cluster(plan, tell))


def _staggered(fleet: Fleet) -> Fleet:
    """Runs that need only some of the cores should not all choose the first."""
    for node in fleet.serving:
        first = random.randrange(len(node.cpus))  # containers' process ids are often equal
        node.cpus = node.cpus[first:] + node.cpus[:first]
    return fleet
