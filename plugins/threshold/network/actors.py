"""A committee of real processes. Node 0 is the client, and the members follow in order."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from runner.sdk.nodes import Links, Message, Node, Post
from runner.sdk.workload import Bench, Wrong, expect

from ..committee import Committee, Request
from ..member import Member
from .keys import Handout, hand_out
from .model import Layout, Outcome, Service, stage_of

_CLIENT = 0
_NUMBER_BYTES = 2  # a message starts with the number of its request
_MOST_BYTES = 64 << 20  # of all requests together
_PATIENCE = 120.0  # seconds without any reply, beyond the network's own, that mean a stall


@dataclass(frozen=True)
class _Role:
    committee_type: type[Committee]
    keys: Handout
    batch: bool
    is_correct: bool
    bad_share: bytes | None  # what a faulty member sends, unless it is silent


@dataclass(frozen=True)
class _Errand:
    requests: list[bytes]
    n: int
    replies: int
    patience: float


@dataclass(frozen=True)
class _Replies:
    sent: float
    times: dict[int, float]  # by node
    answers: set[bytes]
    overdue: list[float]  # how long after its time each reply was seen


def run_actors(bench: Bench, committee: Committee, layout: Layout, *, batch: bool) -> list[Outcome]:
    """One request at a time. The first only warms up the processes and their connections."""
    affordable = max(1, _MOST_BYTES // max(1, bench.params.get("message_size", 1)))
    count = 1 + min(bench.effort.samples, affordable)
    requests = [committee.request(_index(number)) for number in range(count)]
    written = list(map(committee.write_request, requests))
    sites = [layout.client, *layout.sites]
    links = Links([[layout.delay(a, b) for b in sites] for a in sites], layout.bandwidth)
    underway = 3 * max(map(max, links.delay)) + 2 * layout.n * len(written[0]) / layout.bandwidth
    errand = _Errand(written, layout.n, layout.correct, _PATIENCE + underway)

    nodes = [Node(_client, errand)]
    for place, member in enumerate(requests[0].terms.members):
        is_correct, bad_share = place < layout.correct, None
        if layout.bad_shares and not is_correct:  # well formed, so that only its check tells
            bad_share = committee.write(
                "share", committee.share(committee.another(requests[0]), member)
            )
        role = _Role(type(committee), hand_out(committee, member), batch, is_correct, bad_share)
        nodes.append(Node(_member, role))
    seen, *served = bench.run_nodes(nodes, links)

    outcomes = []
    for number, (request, replies) in enumerate(zip(requests, seen, strict=True)):
        for answer in replies.answers:
            committee.expect_answer(request, answer)
        services = [served[node - 1][number] for node in replies.times]
        for service, answered in zip(services, replies.times.values(), strict=True):
            service.answered = answered
        # Nothing else is under way, so a request that is not begun at once was held up too.
        overdue = fmean(replies.overdue) + fmean(each.started - each.arrived for each in services)
        outcomes.append(Outcome(replies.sent, services, overdue))
    return outcomes[1:]


def _index(number: int) -> object:
    return "network", number


def _numbered(number: int, data: bytes) -> bytes:
    return number.to_bytes(_NUMBER_BYTES) + data


def _unnumbered(data: bytes) -> tuple[int, bytes]:
    return int.from_bytes(data[:_NUMBER_BYTES]), data[_NUMBER_BYTES:]


def _client(bench: Bench, post: Post, errand: _Errand) -> list[_Replies]:
    for _ in range(errand.n):
        post.receive()  # a member says that it is ready
    seen = []
    for number, request in enumerate(errand.requests):
        data = _numbered(number, request)
        replies = _Replies(time.monotonic(), {}, set(), [])
        for node in range(1, errand.n + 1):
            post.send(node, data)
        while len(replies.times) < errand.replies:
            if (reply := post.receive(errand.patience)) is None:
                raise Wrong(f"a request got only {len(replies.times)} of {errand.replies} replies")
            replies.times[reply.sender] = time.monotonic()
            replies.overdue.append(replies.times[reply.sender] - reply.arrived)
            replies.answers.add(reply.data)
        seen.append(replies)
    return seen


def _member(bench: Bench, post: Post, role: _Role) -> dict[int, Service]:
    server = _Server(bench, post, role)
    post.send(_CLIENT, b"")
    while message := post.receive():
        if role.is_correct or role.bad_share is not None:
            server.handle(message)
    return server.services


class _Server:
    """One member, to which requests and shares come in any order."""

    def __init__(self, bench: Bench, post: Post, role: _Role) -> None:
        self._bench = bench
        self._post = post
        self._role = role
        self._committee = role.committee_type(bench, role.keys.open(bench))
        self._number = -1  # of the latest request
        self._member: Member | None = None  # while that request is open
        self._members: Sequence[int] = ()
        self._needed = 0
        self._unchecked: dict[int, bytes] = {}
        self._early: dict[int, dict[int, bytes]] = defaultdict(dict)  # by request and node
        self.services: dict[int, Service] = {}

    def handle(self, message: Message) -> None:
        number, data = _unnumbered(message.data)
        if message.sender == _CLIENT:
            self._begin(number, data, message.arrived)
        elif number > self._number:
            self._early[number][message.sender] = data
        elif number == self._number:
            self._take(message.sender, data)

    def _call(self, operation: str, *arguments: Any, index: object = None) -> Any:
        result, seconds = self._bench.clock(operation, *arguments, index=index)
        work, stage = self.services[self._number].work, stage_of(operation)
        work[stage] = work.get(stage, 0.0) + seconds
        return result

    def _begin(self, number: int, data: bytes, arrived: float) -> None:
        self._number = number
        service = self.services[number] = Service(arrived, time.monotonic())
        terms = self._committee.draft(_index(number), 0).terms
        self._members, self._needed, self._unchecked = terms.members, terms.threshold - 1, {}
        request = Request(_index(number), terms, None, None, [])
        member = Member(self._committee, terms.members[self._post.address - 1], request, self._call)
        member.receive(data)
        share = member.share()
        for node in range(1, len(terms.members) + 1):
            if node != self._post.address:
                self._post.send(node, _numbered(number, self._role.bad_share or share))

        self._member = member if self._role.is_correct else None
        self._answer_if_able()
        for node, early in self._early.pop(number, {}).items():
            service.early += self._take(node, early)

    def _take(self, node: int, data: bytes) -> bool:
        """Whether the share is used."""
        if (member := self._member) is None:
            return False
        self.services[self._number].checked += 1
        sender, kept = self._members[node - 1], True
        if not self._role.batch:
            kept = member.take(sender, data)
        else:
            self._unchecked[sender] = data
            if len(self._unchecked) == self._needed:
                expect(not member.take_all(self._unchecked), "a member refuses a valid share")
        self._answer_if_able()
        return kept

    def _answer_if_able(self) -> None:
        if self._member is not None and self._member.has_quorum:
            answer, self._member = self._member.combine(), None
            self.services[self._number].finished = time.monotonic()
            self._post.send(_CLIENT, answer)
