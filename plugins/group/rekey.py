"""What a scheme is given when the group key changes, and what it sends. See rekey.hpp."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from runner._native import Reader, Writer
from runner.sdk import Wire, from_bytes, require, seal, to_bytes, unseal

from .members import Members

T = TypeVar("T")

KEY_BYTES = 32
EPOCH_BYTES = 8
_BOX_BYTES = KEY_BYTES + 16

# The epoch and the key of the box that was opened last.
last_opened: ContextVar[tuple[bytes, bytes]] = ContextVar("last_opened")


def later_epoch(last: int, epoch: bytes) -> int:
    """Whoever has left knows the keys of the old epochs, and could send their messages again."""
    number = int.from_bytes(epoch)
    require(number > last, "the epoch is not newer than the last")
    return number


@dataclass
class Nothing:
    """For a party that stores nothing of some kind."""


class Sealed:
    """An epoch's group key, under a secret and the epoch. So one secret may serve every epoch."""

    def __init__(self, epoch: bytes, box: bytes) -> None:
        self.epoch, self.box = epoch, box

    def open(self, secret: bytes) -> bytes:
        key = unseal(secret + self.epoch, self.box)
        last_opened.set((self.epoch, key))
        return key

    def write(self, out: Writer) -> None:
        out.raw(self.epoch + self.box)

    @classmethod
    def read(cls, reader: Reader) -> "Sealed":
        return cls(reader.raw(EPOCH_BYTES), reader.raw(_BOX_BYTES))


class Rekey(NamedTuple):
    epoch: bytes
    key: bytes
    members: Members  # after the change
    newcomer: int  # 0 unless it is a join
    leaver: int  # 0 unless it is a leave
    records: list[Any]
    kept: Any  # from the epoch before; None at creation

    @property
    def is_creation(self) -> bool:
        return not self.newcomer and not self.leaver

    def record(self, i: int) -> Any:
        return self.records[i - 1]

    def sealed(self, secret: bytes) -> Sealed:
        return Sealed(self.epoch, seal(secret + self.epoch, self.key))


@dataclass
class Outbox:
    to_all: bytes = b""
    to_each: bytearray = field(default_factory=bytearray)
    addressees: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    def broadcast(self, message: object) -> None:
        require(not self.to_all, "a rekey has one broadcast")
        self.to_all = to_bytes(message)

    def unicast(self, i: int, message: object, common: bytes = b"") -> None:
        """`common` is a beginning that many messages share, and that was serialized once."""
        require(self.addressees[-1:] < [i], "unicasts go out in ascending order")
        self.to_each += common + to_bytes(message)
        self.addressees.append(i)
        self.ends.append(len(self.to_each))


class Inbox(NamedTuple):
    """What reached one member. Either part may be empty."""

    to_all: Wire
    to_me: Wire

    def broadcast(self, kind: type[T]) -> T:
        return from_bytes(kind, self.to_all)

    def unicast(self, kind: type[T]) -> T:
        return from_bytes(kind, self.to_me)
