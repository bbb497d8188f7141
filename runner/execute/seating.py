"""Which node and CPU the next round gets."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from runner.execute.nodes import Node, largest_kind
from runner.execute.rounds import Place
from runner.jobs import Plan


class Seat(NamedTuple):
    slot: int
    node: Node
    cpu: int | None


def count_workers(plan: Plan, nodes: Sequence[Node]) -> int:
    """The most rounds of the plan that these nodes run at once."""
    exclusive = all(job.effort.exclusive for job in plan.jobs)
    total = 0
    for machine in {node.machine for node in nodes}:
        there = [node for node in nodes if node.machine == machine]
        cpus = [cpu for node in there for cpu in node.cpus]
        cores = len(cpus) if None in cpus else len(set(cpus))
        total += 1 if exclusive else min(cores, sum(node.slots for node in there))
    return min(total, plan.workers or total, sum(job.effort.rounds for job in plan.jobs))


class Seating:
    """Nodes of one kind serve. Spare ones, of other kinds, wait until all of those have died."""

    def __init__(self, plan: Plan, serving: Sequence[Node], spare: Sequence[Node] = ()) -> None:
        self._plan = plan
        self._spare = list(spare)
        self.serving = list(serving)
        self.used = list(serving)  # the dead too
        self.workers = count_workers(plan, serving)
        self.taken: dict[int, Seat] = {}  # by slot

    def offer(self, declined: Collection[Node]) -> Seat | None:
        """On the node that is least busy, so that jobs disturb each other least."""
        if len(self.taken) >= self.workers:
            return None
        busy = Counter(seat.node for seat in self.taken.values())
        pinned = {(seat.node.machine, seat.cpu) for seat in self.taken.values()}
        slot = next(number for number in count() if number not in self.taken)
        for node in sorted(self.serving, key=lambda node: busy[node] / node.slots):
            if busy[node] < node.slots and node not in declined:
                for cpu in node.cpus:
                    if cpu is None or (node.machine, cpu) not in pinned:
                        return Seat(slot, node, cpu)
        return None

    def place(self, node: Node) -> Place:
        most = max(each.memory or 0 for each in self.serving)
        return Place(node.site.key, node.machine, node.memory, most)

    def lose(self, node: Node) -> None:
        node.died = True
        self.serving = [each for each in self.serving if each is not node]
        if not self.serving:
            self.serving = largest_kind(self._spare)
            self._spare = [each for each in self._spare if each not in self.serving]
            self.used += self.serving
        self.workers = count_workers(self._plan, self.serving)

    def is_deserted(self, site: str) -> bool:
        """Whether no round runs there, and none ever will again."""
        nodes = [*self.serving, *(seat.node for seat in self.taken.values())]
        return all(node.site.key != site for node in nodes)
