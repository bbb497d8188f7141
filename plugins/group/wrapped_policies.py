"""Wrapped attribute-based schemes: every member holds all attributes, and a rekey has the policy.

A scheme that revokes renews attributes before each join and leave. Any other reaches all key
holders, future ones too.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from plugins.abe import parties as abe
from plugins.abe.policies import case_of, encode, smallest_cut
from runner.sdk import Refused, from_bytes, require, to_bytes
from runner.sdk.plugin import OperationTable

from .members import Members
from .parties import Traits
from .wrapped import Card, GroupState, Meter, Wrapped


@dataclass
class _Broadcast:
    notices: list[bytes]
    policy: bytes
    ciphertext: bytes


class _Case(NamedTuple):
    """It travels with the public key, as a plain tuple."""

    universe: tuple[str, ...]
    renewed: tuple[str, ...]  # as few attributes as the policy fails without
    policy: Any


def _user(slot: int) -> str:
    return f"member {slot}"


class Policies(Wrapped):
    def __init__(self, table: OperationTable, scheme: Card) -> None:
        super().__init__(table, scheme)
        self._revokes = "revoke" in table.operations()
        if self._revokes:
            self.operations = (*self.operations, "renew")

    @cached_property
    def _theirs(self) -> abe.Traits:
        return abe.Traits(**dict.fromkeys(self.untimed().call("traits"), True))

    def abilities(self) -> Traits:
        return Traits(removes=self._revokes, hides_past=self._revokes, selects=False)

    def needs_records(self, meter: Meter) -> bool:
        return self._revokes

    def parallel_groups_log2(self, meter: Meter, pk: Any) -> float:
        return abe.log2_parallel_groups(len(_Case(*pk[0]).universe), self._theirs)

    def setup(self, meter: Meter, slots: int, options: dict[str, Any]) -> Any:
        universe, tree = case_of(options)
        policy = self.untimed().decode("access_policy", encode(tree))
        pk, msk = meter.call("setup", universe, options)
        return ((tuple(universe), tuple(smallest_cut(tree)), policy), pk), msk

    def prepare_keygen(self, meter: Meter, pk: Any, msk: Any) -> Any:
        return meter.call("prepare_keygen", pk[1], msk, list(_Case(*pk[0]).universe))

    def prepare_rekey(self, meter: Meter, pk: Any) -> Any:
        return meter.call("prepare_encrypt", pk[1], list(_Case(*pk[0]).universe))

    def prepare_receive(self, meter: Meter, pk: Any, sk: Any, slot: int) -> Any:
        return meter.call("prepare_decrypt", sk)

    def keygen(self, meter: Meter, pk: Any, *rest: Any) -> Any:
        *secrets, slot = rest
        require(slot >= 1, "no such slot")
        sk = meter.call("keygen", pk[1], *secrets, _user(slot), list(_Case(*pk[0]).universe))
        return sk, meter.call("enrol", pk[1], _user(slot)) if self._revokes else None

    def stored(self, meter: Meter, pk: Any, sk: Any, held: Any) -> int:
        return len(meter.encode("secret_key", sk if held is None else held))

    def renew(self, meter: Meter, pk: Any, msk: Any, registry: Any, group: Any, leaver: int) -> Any:
        """A newcomer's key is made afterwards, and so fits no earlier version."""
        (case, theirs), (_, holders), before = pk, registry, GroupState(*group)
        remaining = [holders[slot - 1] for slot in Members(before.members) if slot != leaver]
        notices = list(before.notices)
        for attribute in _Case(*case).renewed:
            theirs, msk, notice, _ = meter.call("revoke", theirs, msk, attribute, remaining)
            notices.append(meter.encode("notice", notice))
        return (case, theirs), msk, tuple(before._replace(notices=tuple(notices)))

    def send(self, meter: Meter, keys: Sequence[Any], group: GroupState, message: bytes) -> bytes:
        (case, pk), *prepared = keys
        policy = _Case(*case).policy
        ciphertext = meter.call("encrypt", pk, *prepared, policy, message)
        named = b"" if self._theirs.hides_policy else meter.encode("access_policy", policy)
        parts = list(group.notices), named, meter.encode("ciphertext", ciphertext)
        return to_bytes(_Broadcast(*parts))

    def open(self, meter: Meter, *arguments: Any) -> tuple[bytes, Any]:
        """What a member holds is its key with the latest tokens."""
        (case, _), *prepared, sk, held, _, sent = arguments
        received = from_bytes(_Broadcast, sent)
        require(self._revokes or not received.notices, "the scheme has no notices")
        for data in received.notices:
            notice = meter.decode("notice", data)
            # A newcomer needs no token, and a leaver is welcome to try without one.
            with suppress(Refused):
                held = meter.call("refresh", sk if held is None else held, notice)
        # Where the policy is hidden, the scheme is never shown this argument.
        hidden = self._theirs.hides_policy
        policy = _Case(*case).policy if hidden else meter.decode("access_policy", received.policy)
        key, ciphertext = (
            sk if held is None else held,
            meter.decode("ciphertext", received.ciphertext),
        )
        return meter.call("decrypt", *prepared, key, policy, ciphertext), held
