"""A reference string, and the users who make their own keys under it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from runner.sdk import Set
from runner.sdk.workload import Caller

# All real hints together take time quadratic in n: minutes at a thousand users.
MOST_REAL_USERS = 31


class Universe(NamedTuple):
    members: Sequence[int]  # ascending
    encryption_key: Any
    aggregation_key: Any


class Users:
    """In a large system they are stand-ins, made from the trapdoor, which never leaves this class.

    Stand-ins publish the same bytes as real users. A plugin need not offer them.
    """

    def __init__(self, caller: Caller, index: object, made: Sequence[Any] | None = None) -> None:
        self._caller = caller
        self._index = index
        self.n: int = caller.params["n"]
        made = made or caller.call("setup", self.n, caller.options, index=index)
        self.crs, self._trapdoor = made
        self._are_simulated = self.n > MOST_REAL_USERS and caller.has("simulate_hint")
        self.needs_hints = not (self._are_simulated and caller.has("simulate_universe"))
        self._keys: dict[int, Any] = {}
        self._hints: dict[int, Any] = {}

    def _seed(self, user: int) -> bytes:
        return self._caller.rng("keygen", (self._index, user)).bytes(32)

    def keygen(self, user: int, index: object) -> tuple[Any, Any]:
        """A real secret key and its hint."""
        key, hint = self._caller.call("keygen", self.crs, user, index=(self._index, user, index))
        return key, hint

    def secret_key(self, user: int) -> Any:
        if user not in self._keys and self._are_simulated:
            self._keys[user] = self._caller.call("simulate_key", self.crs, self._seed(user))
        elif user not in self._keys:
            self._keys[user], self._hints[user] = self.keygen(user, "first")
        return self._keys[user]

    def hint(self, user: int) -> Any:
        if user not in self._hints and self._are_simulated:
            arguments = self.crs, self._trapdoor, user, self._seed(user)
            self._hints[user] = self._caller.call("simulate_hint", *arguments)
        elif user not in self._hints:
            self.secret_key(user)
        return self._hints[user]

    def hints(self, members: Sequence[int]) -> list[Any]:
        return [self.hint(member) for member in members]

    @cached_property
    def challenge(self) -> tuple[Any, ...]:
        """A verifier's precomputation."""
        return self._caller.prepare("verify_hint", self.crs)

    @cached_property
    def dummy(self) -> tuple[Any, ...]:
        """The precomputation for any universe."""
        return self._caller.prepare("preprocess", self.crs)

    def accepts(self, user: int, hint: Any) -> bool:
        return self._caller.call("verify_hint", self.crs, *self.challenge, user, hint) is True

    def culprits(self, members: Sequence[int], hints: Sequence[Any]) -> list[int]:
        arguments = self.crs, *self.challenge, Set(self.n, list(members)), hints
        return list(self._caller.call("verify_hints", *arguments))

    def preprocess(self, members: Sequence[int], hints: Sequence[Any]) -> Universe:
        """Of hints that are known to be valid."""
        arguments = self.crs, *self.dummy, Set(self.n, list(members)), hints
        return Universe(members, *self._caller.call("preprocess", *arguments))

    def universe(self, members: Sequence[int]) -> Universe:
        if self.needs_hints:
            return self.preprocess(members, self.hints(members))
        seeds = [self._seed(member) for member in members]
        arguments = self.crs, self._trapdoor, Set(self.n, list(members)), seeds
        return Universe(members, *self._caller.call("simulate_universe", *arguments))

    def changing(self, universe: Universe, member: int, *hints: Any) -> tuple[Any, ...]:
        return self.crs, universe.encryption_key, universe.aggregation_key, member, *hints

    def admit(self, universe: Universe, member: int, hint: Any) -> Universe:
        keys = self._caller.call("admit", *self.changing(universe, member, hint))
        return Universe(sorted([*universe.members, member]), *keys)

    def dismiss(self, universe: Universe, member: int, hint: Any) -> Universe:
        keys = self._caller.call("dismiss", *self.changing(universe, member, hint))
        return Universe([other for other in universe.members if other != member], *keys)

    def rekey(self, universe: Universe, member: int, old: Any, fresh: Any) -> Universe:
        keys = self._caller.call("rekey", *self.changing(universe, member, old, fresh))
        return Universe(universe.members, *keys)

    def are_same(self, first: Universe, second: Universe) -> bool:
        encode = self._caller.encode
        return all(
            encode(kind, first[at]) == encode(kind, second[at])
            for at, kind in ((1, "public_key"), (2, "verification_key"))
        )
