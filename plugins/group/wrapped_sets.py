"""Wrapped schemes that address a set: each rekey goes to the members, and names them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from runner.sdk import Set, Wire, from_bytes, require, to_bytes

from .members import Members
from .parties import Traits
from .wrapped import GroupState, Meter, Wrapped


@dataclass
class _Broadcast:
    recipient_set: bytes
    ciphertext: bytes


class NumberedSets(Wrapped):
    """A member is the user with its slot's number. The public key goes with the count of slots."""

    @cached_property
    def _revokes(self) -> bool:
        declares = "traits" in self.table.operations()
        revokes = bool(self.untimed().call("traits")[0]) if declares else True
        return revokes and "subset" not in self.scheme.pinned

    def abilities(self) -> Traits:
        """One that can address only all of its users also reaches the slots that are yet unused."""
        return Traits(self._revokes, self._revokes, self._revokes)

    def user(self, slot: int) -> Any:
        return slot

    def audience(self, slots: int, members: Members) -> Any:
        return Set(slots, list(members)) if self.abilities().selects else Set.all(slots)

    def capacity(self, slots: int, options: dict[str, Any]) -> int:
        return slots

    def parallel_groups_log2(self, meter: Meter, pk: Any) -> float:
        """It is asked only if the scheme cannot choose among the key holders."""
        return 0.0

    def setup(self, meter: Meter, slots: int, options: dict[str, Any]) -> Any:
        pk, msk = meter.call("setup", self.capacity(slots, options), options)
        return (slots, pk), msk

    def prepare_keygen(self, meter: Meter, pk: Any, msk: Any) -> Any:
        return meter.call("prepare_keygen", pk[1], msk)

    def prepare_rekey(self, meter: Meter, pk: Any) -> Any:
        return meter.call("prepare_encrypt", pk[1])

    def prepare_excerpt(self, meter: Meter, pk: Any, slot: int) -> Any:
        return pk[0], meter.call("prepare_excerpt", pk[1], self.user(slot))

    def prepare_receive(self, meter: Meter, pk: Any, sk: Any, slot: int) -> Any:
        return meter.call("prepare_decrypt", pk[1], sk, self.user(slot))

    def keygen(self, meter: Meter, pk: Any, *rest: Any) -> Any:
        *secrets, slot = rest
        require(slot >= 1, "no such slot")
        return meter.call("keygen", pk[1], *secrets, self.user(slot)), None

    @property
    def _public_part(self) -> str | None:
        """The object that a member is known to read."""
        if "prepare_excerpt" in self.table.operations():
            return "excerpt"
        return "public_key" if "decrypt_needs_public_key" in self.scheme.terms else None

    def traits(self, meter: Meter, pk: Any) -> tuple[bool, ...]:
        return tuple(self.abilities()._replace(counts_all=self._public_part is not None))

    def stored(self, meter: Meter, pk: Any, sk: Any, held: None) -> int:
        public = meter.encode(self._public_part, pk[1]) if self._public_part else b""
        return len(meter.encode("secret_key", sk)) + len(public)

    def send(self, meter: Meter, keys: Sequence[Any], group: GroupState, message: bytes) -> bytes:
        (slots, pk), *prepared = keys
        audience = self.audience(slots, Members(group.members))
        ciphertext = meter.call("encrypt", pk, *prepared, audience, message)
        parts = meter.encode("recipient_set", audience), meter.encode("ciphertext", ciphertext)
        return to_bytes(_Broadcast(*parts))

    def open(self, meter: Meter, *arguments: Any) -> tuple[bytes, Any]:
        (_, pk), *secrets, _, slot, sent = arguments
        received = from_bytes(_Broadcast, sent)
        audience = meter.call("deserialize_recipient_set", pk, Wire(received.recipient_set))
        ciphertext = meter.decode("ciphertext", received.ciphertext)
        return meter.call("decrypt", pk, *secrets, self.user(slot), audience, ciphertext), None


@cache
def _address(slot: int) -> str:
    return f"member{slot}@example.org"


class NamedSets(NumberedSets):
    """A member has an address, and setup fixes only the largest set."""

    def user(self, slot: int) -> Any:
        return _address(slot)

    def audience(self, slots: int, members: Members) -> Any:
        return tuple(map(_address, members))

    def abilities(self) -> Traits:
        return Traits()

    def capacity(self, slots: int, options: dict[str, Any]) -> int:
        if "default_m" in self.table.operations():
            slots = self.untimed().call("default_m", slots, slots)
        return int(options.get("m", slots))
