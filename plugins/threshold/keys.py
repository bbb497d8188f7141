"""Where a committee's keys come from, and which of them each operation receives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from runner.sdk import Rng
from runner.sdk.checks import sizes_of
from runner.sdk.keys import measure_key
from runner.sdk.trials import FEW_CALLS
from runner.sdk.workload import Bench, Caller, Trial

# Anyone may run these. The others are the committee's.
_PUBLIC = ("encrypt", "verify_ciphertext", "verify")


@dataclass(frozen=True)
class Terms:
    """Who may answer a request, and how many must."""

    members: Sequence[int]
    threshold: int


class Keys(ABC):
    """One system's keys, made when they are first needed. It serves all cases of a job."""

    def __init__(self, caller: Caller, index: object = 0) -> None:
        self.caller = caller
        self.index = index  # names the randomness
        self.prepared: dict[str, tuple[Any, ...]] = {}

    @property
    @abstractmethod
    def public_key(self) -> Any: ...

    @property
    @abstractmethod
    def verification_key(self) -> Any: ...

    @abstractmethod
    def secret_key(self, member: int) -> Any: ...

    @abstractmethod
    def measure(self, bench: Bench, verify: Callable[["Keys"], None]) -> None:
        """Times the making of keys, and reports their sizes. `verify` tries out a system."""

    def terms(self, rng: Rng) -> Terms:
        params = self.caller.params
        return Terms(range(1, params["n"] + 1), params["threshold"])

    def key_for(self, operation: str) -> Any:
        return self.public_key if operation in _PUBLIC else self.verification_key

    def prepare_arguments(self, operation: str) -> tuple[Any, ...]:
        return (self.key_for(operation),)

    def prepared_for(self, operation: str) -> tuple[Any, ...]:
        arguments = self.prepare_arguments(operation)  # a new universe forgets what was prepared
        if operation not in self.prepared:
            self.prepared[operation] = self.caller.prepare(operation, *arguments)
        return self.prepared[operation]

    def held(self, operation: str, terms: Terms) -> tuple[Any, ...]:
        """An operation's first arguments: what its party has before any request arrives."""
        return self.key_for(operation), *self.prepared_for(operation)

    def round_trip(self) -> None:
        """For `check`: uses each operation on keys that no request does."""
        return

    def sizes(self) -> dict[str, int]:
        """For `check`: the length of each key that the committee's own objects do not cover."""
        return {}


class DealtKeys(Keys):
    """All keys come from one call of `setup`."""

    def _arguments(self) -> tuple[Any, ...]:
        caller = self.caller
        return caller.params["n"], caller.params["threshold"], caller.options, caller.factors()

    @cached_property
    def _dealt(self) -> Sequence[Any]:
        return tuple(self.caller.call("setup", *self._arguments(), index=self.index))

    @property
    def public_key(self) -> Any:
        return self._dealt[0]

    @property
    def verification_key(self) -> Any:
        return self._dealt[1]

    def secret_key(self, member: int) -> Any:
        return self._dealt[2][member - 1]

    def _published(self) -> dict[str, Any]:
        # Without a check of shares, the verification key is only the numbers n and t.
        checked = self.caller.has("verify_share")
        return {"verification_key": self.verification_key} if checked else {}

    def sizes(self) -> dict[str, int]:
        return sizes_of(self.caller, **self._published())

    def measure(self, bench: Bench, verify: Callable[[Keys], None]) -> None:
        def trial(index: int) -> Trial:
            def adopt(dealt: Sequence[Any]) -> None:
                keys = self if index == self.index else DealtKeys(bench, index)
                keys._dealt = dealt
                if keys is not self:  # all that the job does verifies its own keys
                    verify(keys)

            return Trial(self._arguments(), adopt)

        bench.time_prime_search()
        bench.time("setup", trial, most=FEW_CALLS)
        own = {"public_key": self.public_key, "secret_key": self.secret_key(1)}
        for kind, key in (own | self._published()).items():
            measure_key(bench, kind, key)
