"""What a party pays for a universe's keys, from the bytes of the string and of every hint."""

from collections.abc import Sequence
from typing import Any

from runner.sdk import Set, Wire
from runner.sdk.trials import FEW_CALLS
from runner.sdk.workload import Bench, TimedCall, expect

from .users import Universe, Users

# At a thousand users all hints take a minute to make, and another to decode. Each costs the same,
# so beyond this many points the first members stand for all, as for a party that works in batches.
BATCH_POINTS = 1 << 14
# Decoding is the dearest step and has no cost for each batch, so still fewer hints stand for all.
DECODED_POINTS = 1 << 11


class Preprocessing:
    def __init__(self, bench: Bench, users: Users, universe: Universe) -> None:
        self._bench = bench
        self._users = users
        self._universe = universe
        self._batch = universe.members[: max(2, BATCH_POINTS // users.n)]
        self._batches = len(universe.members) / len(self._batch)

    def measure(self) -> None:
        bench, users, members = self._bench, self._users, self._universe.members
        bench.time_calls("verify_hints", self._verify_alone)
        if bench.has("prepare_preprocess"):  # `preprocess` itself relies on no precomputation
            bench.time_calls("prepare_aggregate_hints", self._prepare_alone, most=FEW_CALLS)
        bench.time_calls("aggregate_hints", self._aggregate_alone)
        bench.time_calls("preprocess", self._whole)

        def download() -> int:
            hint = bench.encode("hint", users.hint(members[0]))
            return len(bench.encode("crs", users.crs)) + len(members) * len(hint)

        bench.size("preprocess_download", download)

    def _whole(self, index: int, call: TimedCall) -> None:
        bench, users = self._bench, self._users
        crs = call("deserialize_crs", Wire(bench.encode("crs", users.crs)))
        hints = users.hints(self._batch)
        decoded = hints[: max(1, DECODED_POINTS // users.n)]
        times = len(self._universe.members) / len(decoded)
        for at, hint in enumerate(decoded):
            hints[at] = call("deserialize_hint", Wire(bench.encode("hint", hint)), times=times)

        def prepared(served: str) -> tuple[Any, ...]:
            operation = f"prepare_{served}"
            return (crs, call(operation, crs, index=index)) if bench.has(operation) else (crs,)

        self._verify(index, call, prepared("verify_hint"), hints)
        self._aggregate(call, prepared("preprocess"), hints)

    def _verify_alone(self, index: int, call: TimedCall) -> None:
        users = self._users
        self._verify(index, call, (users.crs, *users.challenge), users.hints(self._batch))

    def _prepare_alone(self, index: int, call: TimedCall) -> None:
        users, first = self._users, self._batch[:1]
        held = users.crs, call("prepare_preprocess", users.crs, index=index)
        keys = self._bench.call("preprocess", *held, Set(users.n, list(first)), users.hints(first))
        is_same = users.are_same(Universe(first, *keys), users.universe(first))
        expect(is_same, "a new precomputation gives other keys")

    def _aggregate_alone(self, _: int, call: TimedCall) -> None:
        users = self._users
        self._aggregate(call, (users.crs, *users.dummy), users.hints(self._batch))

    def _verify(self, index: int, call: TimedCall, held: Sequence[Any], hints: list[Any]) -> None:
        batch = Set(self._users.n, list(self._batch))
        culprits = call("verify_hints", *held, batch, hints, index=index, times=self._batches)
        expect(len(culprits) == 0, "a batch refuses a valid hint")

    def _aggregate(self, call: TimedCall, held: Sequence[Any], hints: list[Any]) -> None:
        users, right, times = self._users, self._universe, 1.0
        if users.needs_hints:  # its keys need not be sums, and all hints are at hand
            hints = hints + users.hints(right.members[len(hints) :])
        elif self._batches > 1:
            right, times = users.universe(self._batch), self._batches
        keys = call("preprocess", *held, Set(users.n, list(right.members)), hints, times=times)
        is_same = users.are_same(Universe(right.members, *keys), right)
        expect(is_same, "the same hints give other keys")
