"""A committee as a discrete-event model. Every node has one core, and every link one speed."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import accumulate
from random import Random
from statistics import fmean
from typing import TypeAlias

from simpy import Environment, Event

from .model import Layout, Outcome, Service

Process: TypeAlias = Generator[Event, None, None]

_OWN_STAGES = ("deserialize", "verify_ciphertext", "share")
STAGES_OF_EACH_SHARE = ("deserialize_share", "verify_share")
_LAST_STAGES = ("verify_shares", "combine")
_LEAST_DRAWS = 2048


@dataclass(frozen=True)
class Costs:
    """A scheme as the model sees it."""

    seconds: Mapping[str, Sequence[float]]  # samples of each stage that it has, for one call
    request_size: int
    share_size: int
    reply_size: int


class _Durations:
    """Sums of samples drawn at random, in a time that does not grow with their number."""

    def __init__(self, samples: Sequence[float], most: int, random: Random) -> None:
        self._draws = max(_LEAST_DRAWS, 2 * most)
        self._sums = [0.0, *accumulate(random.choices(samples, k=self._draws + most))]
        self._random = random.random

    def total(self, calls: int) -> float:
        first = int(self._random() * self._draws)
        return self._sums[first + calls] - self._sums[first]


@dataclass
class _Link:
    """One direction of one host's link, which carries one message at a time."""

    bandwidth: float
    free: float = 0.0

    def carry(self, now: float, size: int) -> float:
        """When the last byte is through."""
        self.free = max(now, self.free) + size / self.bandwidth
        return self.free


@dataclass
class _Inbox:
    """The shares for one request that have reached one site, with or without that request."""

    senders: list[int] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    waiting: list[Callable[[], None]] = field(default_factory=list)


@dataclass
class _Task:
    """A request at one node."""

    number: int
    inboxes: dict[int, _Inbox]  # by site
    service: Service
    missing: int  # good shares
    read: int = 0  # of the inbox


class Simulation:
    def __init__(self, layout: Layout, costs: Costs, random: Random) -> None:
        self.layout = layout
        self.costs = costs
        self.durations = {
            stage: _Durations(samples, layout.n, random) for stage, samples in costs.seconds.items()
        }

    def run(self, send_times: Sequence[float]) -> list[Outcome]:
        """One request at each of these ascending times, into an idle committee."""
        world = _World(self)
        outcomes = [Outcome(sent, world.new_services()) for sent in send_times]
        world.clock.process(world.client(outcomes))
        world.clock.run()
        return outcomes

    def capacity(self, outcomes: Sequence[Outcome]) -> float:
        """Requests a second at which the busiest core or link is never idle."""
        layout, costs = self.layout, self.costs
        by_node = zip(*(outcome.services for outcome in outcomes), strict=True)
        checks = max(fmean(service.checked for service in services) for services in by_node)
        core = sum(
            fmean(samples) * (checks if stage in STAGES_OF_EACH_SHARE else 1)
            for stage, samples in costs.seconds.items()
        )
        heaviest_link = max(
            layout.n * costs.request_size,
            layout.correct * costs.reply_size,
            (layout.n - 1) * costs.share_size + costs.reply_size,
        )
        return 1 / max(core, heaviest_link / layout.bandwidth)


class _World:
    """The client, the nodes and the wires of one run."""

    def __init__(self, simulation: Simulation) -> None:
        self.layout = layout = simulation.layout
        self.costs = simulation.costs
        self.durations = simulation.durations
        self.clock = Environment()
        sites = layout.sites
        self._sites = sorted(set(sites))
        active = layout.n if layout.bad_shares else layout.correct
        self._nodes = [_Node(self, number, sites[number]) for number in range(active)]
        self._from_client, self._to_client = _Link(layout.bandwidth), _Link(layout.bandwidth)

    def new_services(self) -> list[Service]:
        return [Service() for _ in range(self.layout.correct)]

    def _at(self, time: float, action: Callable[[], None]) -> None:
        due = self.clock.timeout(max(time - self.clock.now, 0))
        due.callbacks.append(lambda _: action())

    def client(self, outcomes: Sequence[Outcome]) -> Process:
        layout, size = self.layout, self.costs.request_size
        for number, outcome in enumerate(outcomes):
            yield self.clock.timeout(max(outcome.sent - self.clock.now, 0))
            inboxes = {site: _Inbox() for site in self._sites}
            # It cannot know who is faulty, so all get a copy.
            copies = [self._from_client.carry(outcome.sent, size) for _ in range(layout.n)]
            for node, left in zip(self._nodes, copies, strict=False):
                service = outcome.services[node.number] if node.is_correct else Service()
                service.arrived = left + layout.delay(layout.client, node.site)
                task = _Task(number, inboxes, service, layout.threshold - 1)
                self._at(service.arrived, partial(node.resume, task))

    def broadcast(self, node: "_Node", task: _Task) -> None:
        """One event a site stands for the n messages, or a request would take n^2 events."""
        left = node.link.carry(self.clock.now, (self.layout.n - 1) * self.costs.share_size)
        for site, inbox in task.inboxes.items():
            arrival = left + self.layout.delay(node.site, site)
            self._at(arrival, partial(self._deliver, node.number, inbox))

    def _deliver(self, sender: int, inbox: _Inbox) -> None:
        inbox.senders.append(sender)
        inbox.times.append(self.clock.now)
        while inbox.waiting:
            inbox.waiting.pop()()

    def reply(self, node: "_Node", service: Service) -> None:
        size, layout = self.costs.reply_size, self.layout

        def receive() -> None:
            service.answered = self._to_client.carry(self.clock.now, size)

        first_byte = node.link.carry(self.clock.now, size) - size / layout.bandwidth
        self._at(first_byte + layout.delay(node.site, layout.client), receive)


class _Node:
    """Works on the oldest request that can go on, and finishes a step that it has begun."""

    def __init__(self, world: _World, number: int, site: int) -> None:
        self._world = world
        self.number = number
        self.site = site
        self.is_correct = number < world.layout.correct
        self.link = _Link(world.layout.bandwidth)
        self._ready: list[tuple[int, _Task]] = []
        self._idle: Event | None = None
        world.clock.process(self._work())

    def resume(self, task: _Task) -> None:
        heappush(self._ready, (task.number, task))
        if self._idle is not None:
            self._idle.succeed()
            self._idle = None

    def _work(self) -> Process:
        world, clock = self._world, self._world.clock
        while True:
            if not self._ready:
                self._idle = clock.event()
                yield self._idle
            _, task = heappop(self._ready)
            service, inbox = task.service, task.inboxes[self.site]
            if not service.work:
                service.started = clock.now
                yield self._spend(service, _OWN_STAGES)
                world.broadcast(self, task)
            else:
                yield self._spend(service, STAGES_OF_EACH_SHARE, self._read(task, inbox))
            if not self.is_correct:
                continue
            if not task.missing:
                yield self._spend(service, _LAST_STAGES)
                service.finished = clock.now
                world.reply(self, service)
            elif task.read < len(inbox.senders):
                self.resume(task)
            else:
                inbox.waiting.append(partial(self.resume, task))

    def _read(self, task: _Task, inbox: _Inbox) -> int:
        """Takes what has arrived, in order, until nothing is missing. Returns how many shares."""
        service, correct = task.service, self._world.layout.correct
        taken = 0
        for position in range(task.read, len(inbox.senders)):
            task.read = position + 1
            if (sender := inbox.senders[position]) != self.number:
                taken += 1
                if sender < correct:
                    task.missing -= 1
                    service.early += inbox.times[position] < service.arrived
                    if not task.missing:
                        break
        service.checked += taken
        return taken

    def _spend(self, service: Service, stages: Sequence[str], calls: int = 1) -> Event:
        durations, total = self._world.durations, 0.0
        for stage in stages:
            if stage in durations:
                seconds = durations[stage].total(calls)
                service.work[stage] = service.work.get(stage, 0.0) + seconds
                total += seconds
        return self._world.clock.timeout(total)
