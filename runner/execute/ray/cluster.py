"""The nodes of a cluster, made ready for a run. Ray is connected before this is imported."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ray

from runner.catalog.index import Catalog
from runner.errors import PairbenchError, PluginError, UsageError
from runner.execute.environment import describe_software
from runner.execute.executors import Executor
from runner.execute.fleet import Fleet, Tell
from runner.execute.nodes import Node, former_sites, largest_kind, name_apart
from runner.execute.ray import shipment, survey
from runner.execute.ray.executor import RayTasks
from runner.execute.ray.placement import on_node
from runner.execute.resuming import earlier_listings
from runner.jobs import Plan

_SURVEY_SECONDS = 60  # of silence, after which the nodes that have not answered are left out


class Cluster(Fleet):
    def __init__(self, plan: Plan, tell: Tell) -> None:
        super().__init__(plan, [], tell)
        self._address = plan.address
        nodes = self._survey(plan.arithmetic)
        listings = earlier_listings(plan)
        self.serving = serving = largest_kind(nodes, [listing[0]["kind"] for listing in listings])
        self.spare = [node for node in nodes if node not in serving]
        self.former = former_sites(serving, listings)
        tell(f"note: on the cluster at {plan.address}: {_names(serving)}")
        for kind in dict.fromkeys(node.kind for node in self.spare):
            others = [node for node in self.spare if node.kind == kind]
            tell(
                f"note: left idle, so that times compare: {_names(others)}, with another"
                f" {', '.join(others[0].differences(serving[0]))}"
            )

    def _survey(self, arithmetic: str) -> list[Node]:
        members = {
            member["NodeID"]: member
            for member in ray.nodes()  # type: ignore[no-untyped-call]
            if member["Alive"] and member["Resources"].get("CPU", 0) >= 1
        }
        ours, nodes = describe_software(), []
        unfit = {
            key: f"{each['NodeManagerAddress']} did not answer" for key, each in members.items()
        }
        for key, answer in _answers(members, survey.question(arithmetic), _SURVEY_SECONDS):
            survey.check_package(answer, members[key]["NodeManagerAddress"])
            if "unfit" in answer:
                unfit[key] = f"on {answer['name']}, {answer['unfit']}"
            else:
                del unfit[key]
                nodes.append(
                    survey.to_node(answer, key, int(members[key]["Resources"]["CPU"]), ours)
                )
        if not nodes:
            raise UsageError(
                f"no node of the cluster at {self._address} can measure: "
                + min(unfit.values(), default="none offers a CPU"),
                "Add a node that can, or leave executor.address out.",
            )
        for reason in sorted(unfit.values()):
            self._tell(f"note: a node is left out: {reason}")
        name_apart(nodes, {key: each["NodeManagerAddress"] for key, each in members.items()})
        return sorted(nodes, key=lambda node: (node.name, node.id))

    def _build(self, names: list[str], catalog: Catalog) -> dict[str, PluginError]:
        """On spare nodes too, as a compiler must not run beside a measurement later."""
        nodes = {node.id: node for node in (*self.serving, *self.spare)}
        sent = ray.put(shipment.pack(names, catalog))
        unpacked, compiling = [], defaultdict(list)
        for key, missing in _answers(nodes, shipment.unpack, None, sent):
            if isinstance(missing, PluginError):
                raise PluginError(f"the node {nodes[key].name} {missing.message}", missing.fix)
            unpacked.append(key)
            for name in missing:
                compiling[name].append(nodes[key])
        for name, where in sorted(compiling.items()):
            self._tell(f"compiling {name} on {_names(where)}")

        built = dict(_answers(unpacked, shipment.build, None, sent))
        if lost := [node for key, node in nodes.items() if key not in built]:
            self._tell(f"note: lost while the plugins were built: {_names(lost)}")
        self.serving = [node for node in self.serving if node.id in built]
        if not self.serving:
            raise UsageError(f"the cluster at {self._address} lost its nodes", "Restart them.")
        broken = {
            name: PluginError(f"on {node.name}, {error.message}", error.fix)
            for node in reversed(self.serving)
            for name, error in built[node.id].items()
            if isinstance(error, PluginError)
        }
        sound = set(names) - set(broken)
        for key, outcomes in built.items():
            nodes[key].schemes = {
                name: outcomes[name]
                for name in sound
                if not isinstance(outcomes[name], PluginError)
            }
        self.spare = [node for node in self.spare if node.schemes.keys() == sound]
        return broken

    def environment(self) -> dict[str, Any]:
        first = self.serving[0]
        return (
            super().environment()
            | first.software
            | {
                "load": first.load,
                "address": self._address,
                "nodes": [node.listed() for node in self.serving],
            }
        )

    def open_executor(self) -> Executor:
        return RayTasks()


def _answers(
    nodes: Iterable[str], task: Callable[..., Any], patience: float | None, *arguments: Any
) -> Iterator[tuple[str, Any]]:
    """What `task` gives on each node, as it comes. A node that dies or stays silent gives none."""
    remote: Any = ray.remote(num_cpus=0, max_retries=0)(task)
    waiting = {
        remote.options(scheduling_strategy=on_node(key)).remote(*arguments): key for key in nodes
    }
    while waiting and (ready := ray.wait(list(waiting), timeout=patience)[0]):
        key = waiting.pop(ready[0])
        try:
            yield key, ray.get(ready[0])
        except ray.exceptions.RayTaskError as error:
            if not isinstance(error.cause, PluginError):
                raise PairbenchError(f"a node failed to get ready: {error.cause}") from None
            yield key, error.cause
        except ray.exceptions.RayError:
            continue


def _names(nodes: Iterable[Node]) -> str:
    return ", ".join(sorted(node.name for node in nodes))
