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
            pools = _joining(pools, joined)
    return _with_successors(pools, hosts)


def _with_successors(pools: dict[int, int], hosts: Mapping[int, Facts]) -> dict[int, int]:
    """Early files lack a CPU's model. Such a host is the later one that agrees in all else.

    If those are of several models, nothing tells which it was, and it stays apart.
    """
    modelled = {host: facts for host, facts in hosts.items() if "cpu_model" in facts}
    for early in {pools[host] for host in hosts.keys() - modelled.keys()}:
        members = [facts for host, facts in hosts.items() if pools[host] == early]
        later = [
            host
            for host, facts in modelled.items()
            if any(not differing_facts(facts, member) for member in members)
        ]
        if len({str(hosts[host]["cpu_model"]) for host in later}) == 1:
            pools = _joining(pools, {early, *(pools[host] for host in later)})
    return pools


def _joining(pools: dict[int, int], joined: set[int]) -> dict[int, int]:
    return {host: min(joined) if pool in joined else pool for host, pool in pools.items()}


def differing_facts(first: Facts, second: Facts) -> list[str]:
    """A level of arithmetic or a CPU's model that was not recorded is not known to differ."""
    return [
        fact
        for fact in first | second
        if first.get(fact) != second.get(fact)
        and (fact not in ("arithmetic", "cpu_model") or (fact in first and fact in second))
    ]
