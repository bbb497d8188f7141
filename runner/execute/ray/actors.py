"""Runs a workload's nodes: each is a process, whose messages a Ray actor relays to the others."""

import os
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import ray

from runner.execute.processes.children import Child, last_words
from runner.execute.ray.placement import on_node
from runner.measure.failures import describe_exit
from runner.measure.order import Order
from runner.measure.post import Parcel
from runner.measure.rendezvous import Ending, Wanted


class _Relay:
    """`run` reads from the process in one thread, while `deliver` writes to it in another."""

    def __init__(self) -> None:
        self._ours, self._theirs = Pipe()

    def start(self, *setup: Any) -> None:
        self._output = tempfile.TemporaryFile()  # noqa: SIM115, as it lasts as long as the actor
        with Path(os.devnull).open() as stdin:
            descriptors = self._theirs.fileno(), stdin.fileno(), self._output.fileno()
            self._child = Child("runner.measure.node", 0, *descriptors)
        self._theirs.close()
        self.deliver(setup)

    def deliver(self, message: object) -> None:
        with suppress(OSError):  # a node that has ended takes no more
            self._ours.send(message)

    def run(self, peers: list[Any]) -> Ending:
        try:
            while isinstance(sent := self._ours.recv(), Parcel):
                peers[sent.receiver].deliver.remote(sent)
            return Ending(*sent)
        except (EOFError, OSError):
            ended = describe_exit(self._child.wait() or 0)
            self._output.seek(0)
            said = last_words(self._output.read())
            return Ending("crashed", f"{ended}: {said}" if said else ended)
        finally:
            self._child.end()


def run_nodes(order: Order, wanted: Wanted, deadline: float) -> list[Ending] | None:
    """Each node's ending, or only the first failure. None if they still run at the deadline."""
    order = replace(order, cases=[wanted.case], cpu=None)
    # A node stands for another machine. Its job has the host to itself, so no core is reserved.
    options: dict[str, Any] = {"num_cpus": 0, "concurrency_groups": {"reading": 1}}
    # All stay on the job's host, which has their plugin and one clock.
    here = on_node(ray.get_runtime_context().get_node_id())
    relay: Any = ray.remote(**options, scheduling_strategy=here)(_Relay)
    actors = [relay.remote() for _ in wanted.nodes]
    try:
        starts = [
            actor.start.remote(order, address, wanted.links, node)
            for address, (actor, node) in enumerate(zip(actors, wanted.nodes, strict=True))
        ]
        # No message may reach a process before its order does.
        ray.get(starts, timeout=max(deadline - time.monotonic(), 0))
        return _endings(actors, deadline)
    except ray.exceptions.GetTimeoutError:
        return None
    except ray.exceptions.RayError as error:
        return [Ending("crashed", f"a node's Ray actor failed: {type(error).__name__}")]
    finally:
        for actor in actors:
            ray.kill(actor)


def _endings(actors: list[Any], deadline: float) -> list[Ending] | None:
    running = {
        actor.run.options(concurrency_group="reading").remote(actors): address
        for address, actor in enumerate(actors)
    }
    endings: dict[int, Ending] = {}
    while running:
        ready, _ = ray.wait(list(running), timeout=max(deadline - time.monotonic(), 0))
        if not ready:
            return None
        address = running.pop(ready[0])
        endings[address] = ending = ray.get(ready[0])
        if ending.status != "ok":
            return [Ending(ending.status, f"node {address}: {ending.reason}")]
        if address == 0:
            for actor in actors[1:]:
                actor.deliver.remote(None)
    return [endings[address] for address in range(len(actors))]
