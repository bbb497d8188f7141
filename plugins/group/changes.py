"""The operational phase: creating a group, one join and one leave, for the center and a member."""

from collections import defaultdict
from functools import cache, cached_property, partial
from typing import NamedTuple

from runner.sdk import Set
from runner.sdk.trials import MOST_KEPT_BYTES
from runner.sdk.workload import Bench, Call, Trial, expect

from .deployment import Deployment
from .parties import Center, Delivery, Epoch, Member, Post
from .rekey import KEY_BYTES

# Where a rekey takes longer than this, members make do with the messages that timing it left.
_COSTLY_REKEY = 0.003
_BYTES_A_MEMBER = 1000  # a generous guess at what a rekey's result holds


class _Received(NamedTuple):
    """One sample's input for a member."""

    member: Member
    delivery: Delivery
    key: bytes


class Changes:
    """Every sample of a join or a leave starts from the same group of n."""

    def __init__(self, bench: Bench, deployment: Deployment) -> None:
        self._bench = bench
        self._deployment = deployment
        self._n = deployment.n
        self._inputs: dict[str, list[_Received]] = defaultdict(list)
        self._kept_bytes = 0
        self._epochs_of_keys: dict[bytes, tuple[str, int]] = {}
        self._firsts: dict[str, Epoch] = {}

    @property
    def _before(self) -> Epoch:
        return self._deployment.first_epoch

    @cached_property
    def _members(self) -> list[Member]:
        """The witnesses, once they have received the first epoch."""
        return [self._before.receive(witness)[1] for witness in self._deployment.witnesses]

    @cached_property
    def _everyone(self) -> Set:
        return Set.all(self._n)

    @cached_property
    def _admitting(self) -> tuple[Center, Member]:
        center, members = self._before.center.deploy(1, [self._n + 1])
        return center, members[self._n + 1]

    def measure(self) -> None:
        bench = self._bench
        self._verify_foreign_key()
        for event in ("create", "join", "leave"):
            if event == "leave" and (reason := self._why_nobody_leaves()):
                bench.skip("leave", reason)
                bench.skip("receive_leave", reason)
                continue
            if event != "create" and bench.has("renew"):
                bench.time_calls(event, partial(self._perform, event))
            else:
                bench.time(event, partial(self._rekey_trial, event))
            if not self._inputs[event]:  # another case has reported it
                continue
            self._report_traffic(self._firsts[event])
            most = len(self._inputs[event]) if bench.is_costly(event, _COSTLY_REKEY) else None
            bench.time(f"receive_{event}", partial(self._receive_trial, event), most=most)
            self._inputs[event].clear()
            self._kept_bytes = 0
        self._report_storage()

    def _why_nobody_leaves(self) -> str | None:
        if not self._before.center.traits.removes:
            return "the scheme cannot remove a member"
        return "the last member cannot leave" if self._n == 1 else None

    def _leaver(self, index: int) -> Member:
        return self._members[index % len(self._members)]

    def _request(self, event: str, index: int) -> tuple[Center, Set | int]:
        if event == "create":
            return self._deployment.center, self._everyone
        if event == "join":
            return self._admitting[0], self._n + 1
        return self._before.center, self._leaver(index).slot

    def _rekey_trial(self, event: str, index: int) -> Trial:
        center, subject = self._request(event, index)
        newcomer = self._admitting[1] if event == "join" else None
        return Trial(
            center.rekey_arguments(subject),
            lambda result: self._verify(center.after(event, result), index, newcomer),
            _BYTES_A_MEMBER * self._n,
        )

    def _perform(self, event: str, index: int, call: Call) -> None:
        """With the step that renews the public key, if the scheme has one."""
        if event == "join" and self._bench.has("renew"):
            epoch, newcomer = self._before.center.join(index, call)
            self._verify(epoch, index, newcomer)
        elif event == "leave":
            self._verify(self._before.center.leave(self._leaver(index).slot, index, call), index)
        else:
            center, subject = self._request(event, index)
            self._verify(center.rekey(event, subject, index, call), index)

    def _verify(self, epoch: Epoch, index: int, newcomer: Member | None = None) -> None:
        event, post = epoch.event, epoch.post
        expect(len(epoch.key) == KEY_BYTES, "the group key has another length")
        first_use = self._epochs_of_keys.setdefault(epoch.key, (event, index))
        expect(first_use == (event, index) and epoch.key != self._before.key, "a group key repeats")
        size = self._n + {"create": 0, "join": 1, "leave": -1}[event]
        expect(bool(post.to_all) or len(post.addressees) >= size, "a member gets no message")

        members = self._deployment.witnesses if event == "create" else self._members
        if event == "leave":
            leaver = self._leaver(index)
            members = [member for member in members if member is not leaver]
            expect(not epoch.opens_to(leaver, [members[0].slot]), "a leaver gets the new key")
        for member in [members[index % len(members)], *([newcomer] if newcomer else [])]:
            expect(epoch.receive(member)[0] == epoch.key, f"member {member.slot} gets another key")
        if newcomer and epoch.center.traits.hides_past:
            reads_past = self._before.opens_to(newcomer, [members[0].slot])
            expect(not reads_past, "a newcomer gets the key from before it joined")
        self._firsts.setdefault(event, epoch)
        self._keep(epoch, members, index)

    def _keep(self, epoch: Epoch, members: list[Member], index: int) -> None:
        """First for a member that did not verify it, whose work could still be in the cache."""
        inputs = self._inputs[epoch.event]
        costly = self._bench.is_costly(epoch.event, _COSTLY_REKEY)
        for turn in range(len(members) if costly else 1):
            member = members[(index + turn + 1) % len(members)]
            if self._kept_bytes < MOST_KEPT_BYTES:
                inputs.append(_Received(member, epoch.post.to(member.slot), epoch.key))
                self._kept_bytes += sum(map(len, inputs[-1].delivery))

    def _input(self, event: str, index: int) -> _Received:
        inputs = self._inputs[event]
        if index < len(inputs):
            return inputs[index]
        # Beyond all indices that timing the rekey has used.
        self._kept_bytes = 0
        self._perform(event, len(self._epochs_of_keys), self._bench.call)
        return inputs.pop()

    def _receive_trial(self, event: str, index: int) -> Trial:
        member, delivery, key = self._input(event, index)
        return Trial(
            self._before.center.receive_arguments(member, delivery),
            lambda result: expect(result[0] == key, f"member {member.slot} gets another key"),
            sum(map(len, delivery)),
        )

    def _verify_foreign_key(self) -> None:
        """Where nobody can be shut out, this is the only wrong party."""
        center, slot = self._before.center, self._members[0].slot
        if not center.traits.hides_past:
            foreign, _ = Center.set_up(self._bench, "foreign").keygen(slot)
            opens = self._before.opens_to(center.member(slot, foreign), [])
            expect(not opens, "a key from another setup gets the group key")

    def _report_traffic(self, epoch: Epoch) -> None:
        post = epoch.post
        for metric, unit, value in (
            ("unicast_messages", "", len(post.addressees)),
            ("unicast_bytes", "B", len(post.to_each)),
            ("broadcast_messages", "", int(bool(post.to_all))),
            ("broadcast_bytes", "B", len(post.to_all)),
        ):
            self._bench.report(epoch.event, metric, unit, [value], exact=True)
        self._bench.size(f"{epoch.event}_message", partial(self._longest_delivery, post))
        self._bench.size(f"{epoch.event}_traffic", lambda: len(post.to_all) + len(post.to_each))

    def _longest_delivery(self, post: Post) -> int:
        return max(sum(map(len, post.to(member.slot))) for member in self._members)

    def _member_storage(self) -> int:
        center, member = self._before.center, self._members[0]
        size: int = self._bench.call(
            "member_storage", member.public, member.secret_key, member.held
        )
        if not center.traits.counts_all and self._reads_public_key():
            size += len(self._bench.encode("public_key", center.pk))
        return size + KEY_BYTES

    def _reads_public_key(self) -> bool:
        """Whether a member fails with the public key of another setup."""
        witness, foreign = self._deployment.witnesses[0], Center.set_up(self._bench, "foreign")
        try:
            misled = foreign.member(witness.slot, witness.secret_key)
            return self._before.receive(misled)[0] != self._before.key
        except Exception:  # no scheme has to fail tidily on a wrong public key
            return True

    def _report_storage(self) -> None:
        bench, center = self._bench, self._before.center
        posts = [epoch.post for epoch in self._firsts.values()]
        of_member = cache(self._member_storage)
        of_center = center.pk, center.msk, center.registry, center.group
        bench.size("member_permanent", of_member)
        bench.size("receiver_storage", of_member)
        bench.size("center_permanent", lambda: bench.call("center_storage", *of_center))
        bench.size("member_temporary", lambda: max(map(self._longest_delivery, posts)))
        bench.size("center_temporary", lambda: max(len(p.to_all) + len(p.to_each) for p in posts))
