"""Which hosts count as one, so that a cluster's identical nodes do not split a comparison."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Facts: TypeAlias = dict[str, Any]


def listed_nodes(environment: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The nodes that served a run on a cluster. Any other run has none."""
    nodes = environment.get("nodes")
    if not isinstance(nodes, list):
        return []
    return [each for each in nodes if isinstance(each, dict) and isinstance(each.get("host"), dict)]


def pool_hosts(
    hosts: Mapping[int, Facts], environments: Iterable[Mapping[str, Any]]
) -> dict[int, int]:
    """For each host, the first of those that served with it as nodes of one kind."""
    pools = {host: host for host in hosts}
    for nodes in map(listed_nodes, environments):
        for kind in {str(node.get("kind")) for node in nodes}:
            alike = [node["host"] for node in nodes if str(node.get("kind")) == kind]
            joined = {pools[host] for host, facts in hosts.items() if facts in alike}
            pools = {host: min(joined) if pool in joined else pool for host, pool in pools.items()}
    return pools


def differing_facts(first: Facts, second: Facts) -> list[str]:
    """A level of arithmetic that was not recorded is not known to differ."""
    return [
        fact
        for fact in first | second
        if first.get(fact) != second.get(fact)
        and (fact != "arithmetic" or (fact in first and fact in second))
    ]
