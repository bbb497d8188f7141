"""The keys of one universe of users, in the form that a committee works with."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from runner.sdk import Rng, Set
from runner.sdk.workload import Bench, Caller

from ..keys import Keys, Terms
from .users import Universe, Users


@dataclass(frozen=True)
class EpochTerms(Terms):
    epoch: int


def is_addressed(caller: Caller) -> bool:
    """Whether each ciphertext names its own committee among the universe's members."""
    return caller.has("serialize_recipient_set")


class UniverseKeys(Keys):
    """The public key is the paper's encryption key, the verification key its aggregation key."""

    @property
    @abstractmethod
    def users(self) -> Users: ...

    @property
    @abstractmethod
    def universe(self) -> Universe: ...

    @property
    def public_key(self) -> Any:
        return self.universe.encryption_key

    @property
    def verification_key(self) -> Any:
        return self.universe.aggregation_key

    def secret_key(self, member: int) -> Any:
        return self.users.secret_key(member)

    def key_for(self, operation: str) -> Any:
        return self.public_key if operation == "share" else super().key_for(operation)

    def prepare_arguments(self, operation: str) -> tuple[Any, ...]:
        return self.key_for(operation), self.users.crs

    def held(self, operation: str, terms: Terms) -> tuple[Any, ...]:
        caller, crs = self.caller, self.users.crs
        held = super().held(operation, terms)
        if operation in ("combine", "combine_optimistic", "witness"):
            # A ciphertext holds its threshold. That of a signature is for its verifier to say.
            return (*held, crs) if caller.has("encrypt") else (*held, crs, terms.threshold)
        if operation not in ("encrypt", "verify"):
            return held
        held = *held, crs, terms.threshold
        if is_addressed(caller):
            return *held, Set(self.users.n, list(terms.members))
        if caller.has("advance"):
            return *held, terms.epoch if isinstance(terms, EpochTerms) else 0
        return held


class GivenKeys(UniverseKeys):
    """A universe that is being tried out, with some members' secret keys replaced."""

    def __init__(
        self,
        caller: Caller,
        users: Users,
        universe: Universe,
        terms: Terms,
        secret_keys: Mapping[int, Any] | None = None,
    ) -> None:
        super().__init__(caller)
        self._users = users
        self._universe = universe
        self._terms = terms
        self._secret_keys = secret_keys or {}

    @property
    def users(self) -> Users:
        return self._users

    @property
    def universe(self) -> Universe:
        return self._universe

    def secret_key(self, member: int) -> Any:
        if member in self._secret_keys:
            return self._secret_keys[member]
        return super().secret_key(member)

    def terms(self, rng: Rng) -> Terms:
        return self._terms

    def measure(self, bench: Bench, verify: Callable[[Keys], None]) -> None:
        """Whoever made them has timed that."""
