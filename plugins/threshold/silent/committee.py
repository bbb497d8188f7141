"""The keys of a committee that forms without a dealer."""

from collections.abc import Callable
from functools import cached_property

from runner.sdk import Rng, Set
from runner.sdk.checks import sizes_of
from runner.sdk.workload import Bench, Caller, expect

from ..keys import Keys, Terms
from .keys import UniverseKeys, is_addressed
from .setup import SilentSetup
from .users import Universe, Users


class SilentKeys(UniverseKeys):
    """One set of users serves a job. Each `subset` is another universe on the same hints."""

    def __init__(self, caller: Caller, index: object = 0) -> None:
        super().__init__(caller, index)
        self._universe: Universe | None = None

    @cached_property
    def users(self) -> Users:
        return Users(self.caller, self.index)

    def _draw(self, size: int, rng: Rng) -> list[int]:
        return list(Set.draw(self.users.n, size, [], [], rng))

    @property
    def universe(self) -> Universe:
        caller = self.caller
        size = caller.params["n" if is_addressed(caller) else "subset"]
        if self._universe is None or len(self._universe.members) != size:
            self._universe = self.users.universe(self._draw(size, caller.rng("preprocess")))
            self.prepared.clear()
        return self._universe

    def terms(self, rng: Rng) -> Terms:
        params = self.caller.params
        if is_addressed(self.caller):
            return Terms(self._draw(params["subset"], rng), params["threshold"])
        return Terms(self.universe.members, params["threshold"])

    def measure(self, bench: Bench, verify: Callable[[Keys], None]) -> None:
        SilentSetup(bench, self, verify).measure()

    def round_trip(self) -> None:
        caller, users, universe = self.caller, self.users, self.universe
        members, member = universe.members, universe.members[0]
        old, (key, fresh) = users.hint(member), users.keygen(member, "again")
        expect(users.accepts(member, fresh), "a valid hint is refused")
        expect(not users.culprits(members, users.hints(members)), "a batch refuses a valid hint")
        replaced = users.admit(users.dismiss(universe, member, old), member, fresh)
        is_same = users.are_same(replaced, users.rekey(universe, member, old, fresh))
        expect(is_same, "a new key differs from leaving and joining again")
        if caller.has("derive"):
            derived = caller.encode("crs", caller.call("derive", users.crs))
            expect(derived == caller.encode("crs", users.crs), "the powers give another string")
        if caller.has("advance"):
            caller.call("advance", *caller.prepare("advance", users.crs), key, 2)

    def sizes(self) -> dict[str, int]:
        users, key = self.users, self.verification_key
        return sizes_of(self.caller, crs=users.crs, hint=users.hint(1), verification_key=key)
