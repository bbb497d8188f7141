"""How a member's keys reach its own process."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from runner.sdk.workload import Caller

from ..committee import Committee
from ..establishment import keys_for
from ..keys import DealtKeys, Keys


@dataclass(frozen=True)
class Handout:
    member: int
    written: Mapping[str, bytes] | None  # by object, if there is a dealer

    def open(self, caller: Caller) -> Keys:
        """With silent setup a member has nobody to wait for, and repeats it from the seed."""
        return (
            keys_for(caller)
            if self.written is None
            else _Received(caller, self.member, self.written)
        )


def hand_out(committee: Committee, member: int) -> Handout:
    keys = committee.keys
    if not isinstance(keys, DealtKeys):
        return Handout(member, None)
    held = {
        "public_key": keys.public_key,
        "verification_key": keys.verification_key,
        "secret_key": keys.secret_key(member),
    }
    return Handout(member, {kind: committee.write(kind, key) for kind, key in held.items()})


class _Received(DealtKeys):
    """The public keys, and no secret but one member's."""

    def __init__(self, caller: Caller, member: int, written: Mapping[str, bytes]) -> None:
        super().__init__(caller)
        self._member = member
        self._read = {kind: caller.decode(kind, data) for kind, data in written.items()}

    @property
    def public_key(self) -> Any:
        return self._read["public_key"]

    @property
    def verification_key(self) -> Any:
        return self._read["verification_key"]

    def secret_key(self, member: int) -> Any:
        if member != self._member:
            raise LookupError(f"member {self._member} does not hold the key of member {member}")
        return self._read["secret_key"]
