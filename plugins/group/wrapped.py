"""What is the same for every wrapped scheme: the membership, the epoch and the group key."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from runner.sdk import Rng, Wire, require, to_bytes
from runner.sdk.plugin import OperationTable

from .members import Members
from .parties import Traits
from .rekey import EPOCH_BYTES, KEY_BYTES, later_epoch


class Card(Protocol):
    """What the runner tells of the wrapped scheme."""

    @property
    def family(self) -> str: ...

    @property
    def terms(self) -> Sequence[str]:
        """Its features and requirements."""

    @property
    def pinned(self) -> Sequence[str]:
        """The parameters for which it allows one value."""


class Meter:
    """Calls the wrapped plugin, and adds up what the calls take."""

    def __init__(self, table: OperationTable, watch_heap: bool) -> None:
        self._table = table
        self._watch_heap = watch_heap
        self.wall = self.cpu = 0.0
        self.heap: int | None = None
        self.reseed(bytes(32))

    def reseed(self, seed: bytes) -> None:
        self.rng = Rng(seed)

    def call(self, operation: str, *arguments: Any) -> Any:
        inputs = [(arguments, self.rng.seed())]
        wall, cpu, heap, (result,) = self._table.time_batch(operation, inputs, self._watch_heap)
        self.wall += wall
        self.cpu += cpu
        if heap is not None:
            self.heap = heap + (self.heap or 0)  # each call's result is alive during the next
        return result

    def encode(self, kind: str, value: Any) -> bytes:
        data: bytes = self.call(f"serialize_{kind}", value)
        return data

    def decode(self, kind: str, data: bytes) -> Any:
        return self.call(f"deserialize_{kind}", Wire(data))


class GroupState(NamedTuple):
    """It travels as a plain tuple."""

    epoch: int = 0
    key: bytes = b""
    members: bytes = b""
    notices: tuple[bytes, ...] = ()  # that the next rekey must carry


class Wrapped(ABC):
    """The operations of family.hpp's table, each with a Meter first.

    A public key is the pair of what this class needs to know and the wrapped scheme's key, and a
    registry is the number of slots issued and their records. What `prepare` made follows the key.
    """

    operations: Sequence[str] = (
        *("traits", "needs_records", "parallel_groups_log2", "setup", "keygen", "registry"),
        *("empty_group", "first_held", "center_storage", "member_storage", "serialize_public_key"),
    )

    def __init__(self, table: OperationTable, scheme: Card) -> None:
        self.table = table
        self.scheme = scheme

    def untimed(self) -> Meter:
        """For calls that are no party's work."""
        return Meter(self.table, watch_heap=False)

    @abstractmethod
    def abilities(self) -> Traits: ...

    @abstractmethod
    def send(self, meter: Meter, keys: Sequence[Any], group: GroupState, message: bytes) -> bytes:
        """The broadcast that carries a message to the group's members."""

    @abstractmethod
    def open(self, meter: Meter, *arguments: Any) -> tuple[bytes, Any]:
        """From pk, [prepared], sk, held, slot and the broadcast: the message, and what is held."""

    @abstractmethod
    def stored(self, meter: Meter, pk: Any, sk: Any, held: Any) -> int:
        """The bytes that a member keeps for the wrapped scheme."""

    def traits(self, meter: Meter, pk: Any) -> tuple[bool, ...]:
        return tuple(self.abilities())

    def needs_records(self, meter: Meter) -> bool:
        return False

    def registry(self, meter: Meter, pk: Any, issued: int, records: Sequence[Any]) -> Any:
        return issued, tuple(records)

    def empty_group(self, meter: Meter) -> Any:
        return tuple(GroupState())

    def first_held(self, meter: Meter, sk: Any) -> Any:
        """The last epoch that the member accepted, and what it holds for the wrapped scheme."""
        return 0, None

    def member_storage(self, meter: Meter, pk: Any, sk: Any, state: Any) -> int:
        return self.stored(meter, pk, sk, state[1]) + EPOCH_BYTES

    def serialize_public_key(self, meter: Meter, pk: Any) -> bytes:
        return meter.encode("public_key", pk[1])

    def center_storage(self, meter: Meter, pk: Any, msk: Any, registry: Any, group: Any) -> int:
        issued, records = registry
        objects = [pk[1], msk, *records]
        stored = sum(len(meter.encode(str(self.table.kind_of(each)), each)) for each in objects)
        return stored + len(to_bytes((issued, *group[:3]), tuple[int, int, bytes, bytes]))

    def create(self, meter: Meter, *arguments: Any) -> Any:
        *keys, (issued, _), group, S = arguments
        members = Members.founding(S, issued)
        reaches_only_them = self.abilities().selects or len(S) == issued
        require(reaches_only_them, "the scheme cannot leave out a key holder")
        return self._rekey(meter, keys, GroupState(*group), members)

    def join(self, meter: Meter, *arguments: Any) -> Any:
        *keys, (issued, _), group, i = arguments
        before = GroupState(*group)
        return self._rekey(meter, keys, before, Members(before.members).joined_by(i, issued))

    def leave(self, meter: Meter, *arguments: Any) -> Any:
        *keys, _, group, i = arguments
        require(self.abilities().removes, "the scheme cannot remove a member")
        before = GroupState(*group)
        return self._rekey(meter, keys, before, Members(before.members).left_by(i))

    def _rekey(self, meter: Meter, keys: list[Any], before: GroupState, members: Members) -> Any:
        """The wrapped box has no room for associated data, so the epoch is inside it."""
        after = GroupState(before.epoch + 1, meter.rng.bytes(KEY_BYTES), members.bits)
        message = after.epoch.to_bytes(EPOCH_BYTES) + after.key
        sent = self.send(meter, keys, after._replace(notices=before.notices), message)
        return tuple(after), after.key, sent, b"", (), ()

    def receive(self, meter: Meter, *arguments: Any) -> tuple[bytes, Any]:
        *keys, (last, held), slot, to_all, _ = arguments
        message, held = self.open(meter, *keys, held, slot, to_all)
        require(len(message) == EPOCH_BYTES + KEY_BYTES, "the message is no group key")
        return message[EPOCH_BYTES:], (later_epoch(last, message[:EPOCH_BYTES]), held)
