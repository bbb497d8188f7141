"""The machines that measure, and which of them are alike enough to share a run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from db.digests import digest
from runner.measure.order import Located

# The facts that decide how fast one pinned job runs. Names, memory and core counts may differ.
_SPEED_FACTS = ("cpu", "cpu_model", "core_kind", "cpu_features", "governor", "arithmetic")


@dataclass(frozen=True)
class Site:
    """A host with its software. The rounds of a case are pooled only within one."""

    host: dict[str, Any]
    software: str = ""  # a digest, or empty for the driver's own

    @cached_property
    def key(self) -> str:
        return digest([self.host, self.software])


@dataclass(eq=False)
class Node:
    site: Site
    cpus: list[int | None]  # to which jobs may be pinned
    slots: int  # the most jobs at once
    memory: int | None  # that was free as the run began
    id: str = ""  # in a Ray cluster
    machine: str = ""  # nodes that share one share its CPUs and memory
    software: dict[str, Any] = field(default_factory=dict)
    load: float | None = None
    schemes: dict[str, Located] = field(default_factory=dict)  # once they are built there
    died: bool = False

    @property
    def name(self) -> str:
        return str(self.site.host["name"])

    @cached_property
    def _traits(self) -> dict[str, Any]:
        return {fact: self.site.host.get(fact) for fact in _SPEED_FACTS} | self.software

    @cached_property
    def kind(self) -> str:
        """Equal for nodes whose times can be compared."""
        return digest(self._traits)[:12]

    def differences(self, other: "Node") -> Iterator[str]:
        for name, value in self._traits.items():
            if value != other._traits.get(name):
                yield name.replace("_", " ").replace("cpu", "CPU")

    def listed(self) -> dict[str, Any]:
        """As a run's environment holds it."""
        return {
            "host": self.site.host,
            "software": self.software,
            "kind": self.kind,
            "slots": self.slots,
            "load": self.load,
            "died": self.died,
        }


def name_apart(nodes: Sequence[Node], addresses: Mapping[str, str]) -> None:
    """Machines that share a name get their addresses too, or they would pass for one host."""
    machines = Counter(name for name, _ in {(node.name, node.machine) for node in nodes})
    for node in nodes:
        if machines[node.name] > 1:
            named = node.site.host | {"name": f"{node.name}@{addresses[node.id]}"}
            node.site = replace(node.site, host=named)


def largest_kind(nodes: Sequence[Node], preferred: Sequence[str] = ()) -> list[Node]:
    """The nodes of the first preferred kind that is there, or else of the one with most slots."""
    slots: Counter[str] = Counter()
    for node in nodes:
        slots[node.kind] += node.slots
    present = [kind for kind in preferred if kind in slots]
    kind = present[0] if present else max(slots, key=slots.__getitem__, default=None)
    return [node for node in nodes if node.kind == kind]


def former_sites(nodes: Sequence[Node], listings: Sequence[list[dict[str, Any]]]) -> list[Site]:
    """Of the nodes of their kind that served beside these in earlier runs, and are gone now."""
    hosts = [node.site.host for node in nodes]
    gone: dict[str, Site] = {}
    for listing in listings:
        alike = [each["host"] for each in listing if each["kind"] == nodes[0].kind]
        if any(host in hosts for host in alike):
            sites = (replace(nodes[0].site, host=host) for host in alike if host not in hosts)
            gone |= {site.key: site for site in sites}
    return list(gone.values())
