"""Runs orders as Ray tasks: on a cluster, or on an instance that lives for one run."""

import logging
from contextlib import ExitStack
from typing import Any

from runner.errors import PairbenchError
from runner.execute.executors import Event
from runner.execute.nodes import Node
from runner.execute.processes.supervisor import run_order
from runner.execute.ray.janitor import cleaned_up_if_killed
from runner.execute.ray.placement import on_node
from runner.execute.ray.settings import discarding_notices, private_environment, private_folder
from runner.measure import host
from runner.measure.order import Order

# Reports are small. Left alone, Ray would set aside a third of all memory.
_OBJECT_STORE_BYTES = 80 << 20


class RayTasks:
    """On the Ray that this process has joined."""

    def __init__(self) -> None:
        import ray

        from runner.execute.ray.actors import run_nodes

        self._running: dict[Any, int] = {}
        # The driver decides what runs again: Ray would repeat reports, and knows no kinds of node.
        self._run_nodes = run_nodes
        self._task: Any = ray.remote(num_cpus=1, max_retries=0)(run_order)

    def start(self, slot: int, order: Order, node: Node) -> None:
        task = self._task
        if node.id:
            cpus = node.slots if order.job.exclusive else 1  # which keeps other runs' tasks away
            task = task.options(scheduling_strategy=on_node(node.id), num_cpus=cpus)
        self._running[task.remote(order, self._run_nodes)] = slot

    def next_event(self, timeout: float) -> Event | None:
        import ray

        ready: list[Any]
        ready, _ = ray.wait(list(self._running), timeout=timeout)
        if not ready:
            return None
        stream = ready[0]
        # To the back, so that a job which reports without pause keeps no other waiting.
        slot = self._running.pop(stream)
        try:
            report = ray.get(next(stream))
        except StopIteration:
            return Event(slot)
        except ray.exceptions.RayError as error:
            return _failure(slot, error)
        self._running[stream] = slot
        return Event(slot, report)

    def close(self) -> None:
        self._running.clear()


def _failure(slot: int, error: Exception) -> Event:
    from ray import exceptions

    if isinstance(error, exceptions.RayTaskError):
        return Event(slot, error=f"its Ray task failed: {error.cause}")
    if isinstance(error, exceptions.TaskUnschedulableError):
        return Event(slot, error="its node died", death="gone")
    if isinstance(error, exceptions.NodeDiedError | exceptions.ObjectLostError):
        return Event(slot, error="its node died", death="node")
    if isinstance(error, exceptions.OutOfMemoryError):
        return Event(slot, error="Ray ended its worker for want of memory", death="worker")
    return Event(slot, error="its Ray worker died", death="worker")


class RayExecutor(RayTasks):
    """Starts a Ray of its own, which talks to nobody else."""

    def __init__(self, workers: int) -> None:
        with ExitStack() as stack:
            folder = stack.enter_context(private_folder())
            stack.enter_context(private_environment(folder))
            stack.enter_context(cleaned_up_if_killed(folder))
            stack.enter_context(discarding_notices())
            import ray

            stack.callback(ray.shutdown)
            try:
                ray.init(
                    address="local",
                    num_cpus=workers,
                    num_gpus=0,
                    object_store_memory=_OBJECT_STORE_BYTES,
                    include_dashboard=False,
                    log_to_driver=False,
                    logging_level=logging.ERROR,
                    _memory=host.available_memory(),  # Ray overlooks the limits of parent groups
                    _node_ip_address="127.0.0.1",
                    _temp_dir=str(folder),
                )
            except Exception as error:
                fix = "executor=local runs the same jobs without it."
                raise PairbenchError(f"Ray did not start: {error}", fix) from error
            super().__init__()
            self._cleanup = stack.pop_all()

    def close(self) -> None:
        super().close()
        self._cleanup.close()
