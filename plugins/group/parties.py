"""The central instance and the members, as the workload and the checks both use them."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from runner.sdk import Set, Wire
from runner.sdk.workload import Call, Caller, unless_refused


class Traits(NamedTuple):
    """Only an adapted scheme can lack one of these."""

    removes: bool = True
    hides_past: bool = True  # from a newcomer
    selects: bool = True  # any of the key holders can be a group
    counts_all: bool = True  # else a member is handed a public key that its storage leaves out


class Delivery(NamedTuple):
    """What reaches one member."""

    to_all: bytes
    to_me: bytes


class Post(NamedTuple):
    """All that one rekey sends."""

    to_all: bytes
    to_each: bytes
    addressees: tuple[int, ...]
    ends: tuple[int, ...]  # of their messages in `to_each`

    def to(self, slot: int) -> Delivery:
        place = bisect_left(self.addressees, slot)
        if self.addressees[place : place + 1] != (slot,):
            return Delivery(self.to_all, b"")
        start = self.ends[place - 1] if place else 0
        return Delivery(self.to_all, self.to_each[start : self.ends[place]])


class Member(NamedTuple):
    slot: int
    secret_key: Any
    prepared: tuple[Any, ...]
    held: Any  # the last epoch that it accepted, and what the scheme keeps
    public: Any  # all that it is given of the public key

    def rewound(self) -> "Member":
        """As an attacker, who does not mind that an epoch is old."""
        return self._replace(held=(0, self.held[1]))


@dataclass(frozen=True)
class Center:
    """One state of the central instance. Each step gives a new one, so any can be returned to."""

    caller: Caller
    traits: Traits
    needs_records: bool
    pk: Any
    msk: Any
    for_keygen: tuple[Any, ...]
    for_rekey: tuple[Any, ...]
    group: Any
    issued: int = 0
    records: tuple[Any, ...] = ()
    registry: Any = None

    @classmethod
    def set_up(cls, caller: Caller, index: object = 0) -> "Center":
        return cls.of(caller, caller.call("setup", *setup_arguments(caller), index=index))

    @classmethod
    def of(cls, caller: Caller, keys: tuple[Any, Any]) -> "Center":
        pk, msk = keys
        traits = Traits(*caller.call("traits", pk)) if caller.has("traits") else Traits()
        prepared = caller.prepare("keygen", pk, msk), caller.prepare("rekey", pk)
        needs_records = caller.call("needs_records")
        return cls(caller, traits, needs_records, pk, msk, *prepared, caller.call("empty_group"))

    def keygen_arguments(self, slot: int) -> tuple[Any, ...]:
        return self.pk, *self.for_keygen, self.msk, slot

    def keygen(self, slot: int) -> tuple[Any, Any]:
        """The member's secret key, and the center's record of it."""
        made = self.caller.call("keygen", *self.keygen_arguments(slot), index=("slot", slot))
        return made[0], made[1]

    def member(self, slot: int, secret_key: Any) -> Member:
        (public,) = self.caller.prepare("excerpt", self.pk, slot) or (self.pk,)
        prepared = self.caller.prepare("receive", public, secret_key, slot)
        held = self.caller.call("first_held", secret_key)
        return Member(slot, secret_key, prepared, held, public)

    def registered(self, issued: int, records: Iterable[Any]) -> "Center":
        kept = tuple(records) if self.needs_records else ()
        registry = self.caller.call("registry", self.pk, issued, kept)
        return replace(self, issued=issued, records=kept, registry=registry)

    def deploy(self, count: int, wanted: Iterable[int]) -> tuple["Center", dict[int, Member]]:
        """Hands out the next slots. A key that is not `wanted` is made only for its record."""
        slots, keep = range(self.issued + 1, self.issued + count + 1), set(wanted)
        members, records = {}, list(self.records)
        for slot in slots if self.needs_records else sorted(keep):
            secret_key, record = self.keygen(slot)
            records.append(record)
            if slot in keep:
                members[slot] = self.member(slot, secret_key)
        return self.registered(slots[-1], records), members

    def renewed(self, leaver: int, index: object, call: Call | None = None) -> "Center":
        """Some schemes change their public key before each join or leave. A join has leaver 0."""
        if not self.caller.has("renew"):
            return self
        state = self.pk, self.msk, self.registry, self.group
        pk, msk, group = (call or self.caller.call)("renew", *state, leaver, index=index)
        return replace(self, pk=pk, msk=msk, group=group)

    def rekey_arguments(self, subject: Set | int) -> tuple[Any, ...]:
        return self.pk, *self.for_rekey, self.registry, self.group, subject

    def after(self, event: str, result: tuple[Any, ...]) -> "Epoch":
        group, key, *post = result
        return Epoch(event, replace(self, group=group), key, Post(*post))

    def rekey(
        self, event: str, subject: Set | int, index: object, call: Call | None = None
    ) -> "Epoch":
        arguments = self.rekey_arguments(subject)
        return self.after(event, (call or self.caller.call)(event, *arguments, index=index))

    def create(self, slots: Iterable[int], index: object = 0) -> "Epoch":
        chosen = list(slots)
        return self.rekey("create", Set(max(chosen, default=1), chosen), index)

    def join(self, index: object = 0, call: Call | None = None) -> tuple["Epoch", Member]:
        """The newcomer's key is made between the two steps, and is no part of them."""
        slot = self.issued + 1
        center, members = self.renewed(0, index, call).deploy(1, [slot])
        return center.rekey("join", slot, index, call), members[slot]

    def leave(self, slot: int, index: object = 0, call: Call | None = None) -> "Epoch":
        return self.renewed(slot, index, call).rekey("leave", slot, index, call)

    def receive_arguments(self, member: Member, delivery: Delivery) -> tuple[Any, ...]:
        own = member.secret_key, member.held, member.slot
        return member.public, *member.prepared, *own, *map(Wire, delivery)

    def receive(self, event: str, member: Member, delivery: Delivery) -> tuple[bytes, Member]:
        arguments = self.receive_arguments(member, delivery)
        key, held = self.caller.call(f"receive_{event}", *arguments)
        return key, member._replace(held=held)


class Epoch(NamedTuple):
    event: str  # that began it
    center: Center
    key: bytes
    post: Post

    def receive(self, member: Member) -> tuple[bytes, Member]:
        return self.center.receive(self.event, member, self.post.to(member.slot))

    def attempt(self, member: Member, delivery: Delivery) -> bytes | None:
        """The key that these bytes give, or None if they are refused."""
        return unless_refused(lambda: self.center.receive(self.event, member, delivery)[0])

    def opens_to(self, outsider: Member, insiders: Iterable[int]) -> bool:
        """Whether it gets the key as itself, from a member's message, or in that member's name."""
        outsider = outsider.rewound()
        attempts = [(outsider, outsider.slot)]
        for slot in insiders:
            attempts += [(outsider, slot), (self.center.member(slot, outsider.secret_key), slot)]
        return any(self.attempt(who, self.post.to(slot)) == self.key for who, slot in attempts)


def setup_arguments(caller: Caller) -> tuple[Any, ...]:
    """There is a slot for one newcomer."""
    return caller.params["n"] + 1, caller.options
