"""The authority, the sender and the receivers, as the workload and the checks both use them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from runner.sdk import Rng, Set
from runner.sdk.workload import Caller


class Population:
    """Who exists and how a set of them is named. Here: the users 1..n, in any subset."""

    def __init__(self, caller: Caller) -> None:
        self.n: int = caller.params["n"]
        self.capacity = self.n  # what Setup is told

    def users(self, count: int, rng: Rng) -> list[Any]:
        """Distinct users in random order, as many as there are up to `count`."""
        drawn: dict[int, None] = {}
        while len(drawn) < min(count, self.n):
            drawn[1 + rng.below(self.n)] = None
        return list(drawn)

    def audience(
        self, size: int, including: Sequence[Any], excluding: Sequence[Any], rng: Rng
    ) -> Any:
        return Set.draw(self.n, size, including, excluding, rng)

    def exactly(self, users: Sequence[Any]) -> Any:
        return Set(self.n, users)

    def reaching(self, users: Sequence[Any]) -> Any:
        """The smallest audience that the scheme can address and that holds these users."""
        return self.exactly(users)

    def has_outsider(self, size: int) -> bool:
        return size < self.n


class Receiver(NamedTuple):
    user: Any
    key: Any
    prepared: tuple[Any, ...]
    public: Any  # all that it is given of the public key


class System:
    """One setup. An `index` names a call's randomness."""

    def __init__(self, caller: Caller, keys: tuple[Any, Any]) -> None:
        self._caller = caller
        self.pk, self.msk = keys

    @classmethod
    def set_up(cls, caller: Caller, population: Population, index: object = 0) -> "System":
        return cls(caller, caller.call("setup", population.capacity, caller.options, index=index))

    @cached_property
    def for_keygen(self) -> tuple[Any, ...]:
        return self._caller.prepare("keygen", self.pk, self.msk)

    @cached_property
    def for_encrypt(self) -> tuple[Any, ...]:
        return self._caller.prepare("encrypt", self.pk)

    def keygen_arguments(self, user: Any) -> tuple[Any, ...]:
        return self.pk, *self.for_keygen, self.msk, user

    def encrypt_arguments(self, audience: Any, message: bytes) -> tuple[Any, ...]:
        return self.pk, *self.for_encrypt, audience, message

    def decrypt_arguments(self, by: Receiver, audience: Any, ciphertext: Any) -> tuple[Any, ...]:
        return by.public, *by.prepared, by.key, by.user, audience, ciphertext

    def keygen(self, user: Any, index: object = None) -> Any:
        index = ("user", user) if index is None else index
        return self._caller.call("keygen", *self.keygen_arguments(user), index=index)

    def excerpt(self, user: Any) -> Any:
        """The whole public key, unless the scheme says what this user reads of it."""
        (public,) = self._caller.prepare("excerpt", self.pk, user) or (self.pk,)
        return public

    def receiver(self, user: Any, key: Any = None) -> Receiver:
        """The user with its own key, or with one that it should not have."""
        key = self.keygen(user) if key is None else key
        return self.holding(user, key, self.excerpt(user))

    def holding(self, user: Any, key: Any, public: Any) -> Receiver:
        return Receiver(user, key, self._caller.prepare("decrypt", public, key, user), public)

    def encrypt(self, audience: Any, message: bytes, index: object) -> Any:
        return self._caller.call("encrypt", *self.encrypt_arguments(audience, message), index=index)

    def decrypt(self, by: Receiver, audience: Any, ciphertext: Any) -> bytes:
        message: bytes = self._caller.call(
            "decrypt", *self.decrypt_arguments(by, audience, ciphertext)
        )
        return message
