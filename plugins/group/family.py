"""Group encryption for schemes in Python: the counterpart of family.hpp.

A scheme is a class with the types and methods that family.hpp describes. Its `setup` may have a
parameter named `options`. A member's first `held`, and `change.kept` at creation, are None.
"""

from dataclasses import dataclass, make_dataclass
from typing import Any

from runner.sdk import Plugin, Rng, from_bytes, require, seal, to_bytes, unseal
from runner.sdk.plugin import takes

from .members import Members
from .rekey import (
    EPOCH_BYTES,
    KEY_BYTES,
    Inbox,
    Nothing,
    Outbox,
    Rekey,
    Sealed,
    last_opened,
    later_epoch,
)

__all__ = ["Inbox", "Nothing", "Outbox", "Rekey", "Sealed", "group_plugin"]

_NONCE_BYTES = 12


def _encrypt(key: bytes, sender: int, count: int, message: bytes) -> bytes:
    nonce = sender.to_bytes(4) + count.to_bytes(8)
    return nonce + seal(key + nonce, message)


def _decrypt(key: bytes, ciphertext: bytes) -> bytes:
    return unseal(key + ciphertext[:_NONCE_BYTES], ciphertext[_NONCE_BYTES:])


@dataclass
class _FirstGroup:
    """Before creation there is nothing that a scheme could have kept."""

    epoch: int = 0
    key: bytes = b""
    members: Members = Members()  # noqa: RUF009 (it is frozen)


class _Managed:
    """What `prepare` made, if the scheme has it, follows pk. So arguments count from the end."""

    def __init__(self, scheme: Any) -> None:
        self.scheme = scheme
        self.record, self.kept, self.held = (
            getattr(scheme, name, Nothing) for name in ("Record", "Kept", "Held")
        )
        self.registry_type = make_dataclass(
            "Registry",
            [("issued", int), ("records", list[self.record])],  # type: ignore[name-defined]
        )
        self.group_type = make_dataclass(
            "Group", [("epoch", int), ("key", bytes), ("members", Members), ("kept", self.kept)]
        )
        self.setup_takes_options = takes(scheme.setup, "options")

    def needs_records(self) -> bool:
        return self.record is not Nothing

    def setup(self, slots: int, options: dict[str, Any], rng: Rng) -> Any:
        require(slots >= 1, "there must be a slot")
        return self.scheme.setup(slots, *([options] if self.setup_takes_options else []), rng)

    def keygen(self, pk: Any, *rest: Any, rng: Rng) -> tuple[Any, bytes]:
        _check_slot(pk, rest[-1])
        made = self.scheme.keygen(pk, *rest, rng)
        return (made[0], to_bytes(made[1])) if self.needs_records() else (made, b"")

    def registry(self, pk: Any, issued: int, records: list[bytes]) -> Any:
        _check_slot(pk, issued)
        require(len(records) == issued * self.needs_records(), "a member's record is missing")
        return self.registry_type(issued, [from_bytes(self.record, each) for each in records])

    def empty_group(self) -> Any:
        return _FirstGroup()

    def first_held(self, sk: Any) -> Any:
        return 0, Nothing() if self.held is Nothing else None

    def create(self, *arguments: Any, rng: Rng) -> Any:
        *public, registry, before, S = arguments
        members = Members.founding(S, registry.issued)
        return self._rekey(public, registry, before, members, 0, 0, rng)

    def join(self, *arguments: Any, rng: Rng) -> Any:
        *public, registry, before, i = arguments
        members = before.members.joined_by(i, registry.issued)
        return self._rekey(public, registry, before, members, i, 0, rng)

    def leave(self, *arguments: Any, rng: Rng) -> Any:
        *public, registry, before, i = arguments
        return self._rekey(public, registry, before, before.members.left_by(i), 0, i, rng)

    def _rekey(
        self,
        public: list[Any],
        registry: Any,
        before: Any,
        members: Members,
        newcomer: int,
        leaver: int,
        rng: Rng,
    ) -> Any:
        epoch, key, out = before.epoch + 1, rng.bytes(KEY_BYTES), Outbox()
        kept = before.kept if newcomer or leaver else None
        numbered = epoch.to_bytes(EPOCH_BYTES)
        change = Rekey(numbered, key, members, newcomer, leaver, registry.records, kept)
        kept = self.scheme.rekey(*public, change, out, rng)
        after = self.group_type(epoch, key, members, Nothing() if self.kept is Nothing else kept)
        return after, key, out.to_all, bytes(out.to_each), tuple(out.addressees), tuple(out.ends)

    def receive(self, pk: Any, *rest: Any) -> Any:
        *prepared, sk, (last, held), i, to_all, to_me = rest
        last_opened.set((b"", b""))
        if self.held is Nothing:
            key = self.scheme.receive(sk, *prepared, i, Inbox(to_all, to_me))
        else:
            key, held = self.scheme.receive(sk, *prepared, held, i, Inbox(to_all, to_me))
        epoch, opened = last_opened.get()
        return key, (later_epoch(last, epoch) if key == opened else last, held)

    def center_storage(self, *stored: Any) -> int:
        return sum(len(to_bytes(each)) for each in stored if each is not None)

    def member_storage(self, pk: Any, sk: Any, state: Any) -> int:
        return self.center_storage(sk, state[1]) + EPOCH_BYTES


def _check_slot(pk: Any, i: int) -> None:
    require(i >= 1, "no such slot")
    require(i <= getattr(pk, "slots", i), "no slot is free")


def group_plugin(scheme: Any) -> Plugin:
    managed, plugin = _Managed(scheme), Plugin()
    for name, kind in (
        ("public_key", scheme.PublicKey),
        ("master_key", scheme.MasterKey),
        ("secret_key", scheme.SecretKey),
        ("registry", managed.registry_type),
        ("group", managed.group_type),
        ("first_group", _FirstGroup),
        ("held", managed.held),
    ):
        plugin.object(name, kind)
    plugin.methods(managed, "needs_records", "setup", "keygen", "registry", "empty_group")
    plugin.methods(managed, "first_held", "create", "join", "leave")
    plugin.methods(managed, "center_storage", "member_storage")
    for event in ("create", "join", "leave"):
        plugin.operation(f"receive_{event}", managed.receive)
    plugin.operation("encrypt", _encrypt)
    plugin.operation("decrypt", _decrypt)
    plugin.methods(scheme, "prepare_keygen", prepare_rekey="prepare")
    if hasattr(scheme, "prepare_receive"):
        plugin.operation("prepare_receive", lambda _pk, sk, _i: scheme.prepare_receive(sk))
    return plugin
