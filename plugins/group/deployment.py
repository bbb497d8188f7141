"""The deployment phase: what is timed and correct before there is a group."""

from dataclasses import replace
from functools import cached_property
from math import log2
from typing import Any

from runner.sdk.keys import measure_key
from runner.sdk.trials import FEW_CALLS, measure_once, measure_size
from runner.sdk.workload import Bench, Trial, expect

from .parties import Center, Epoch, Member, setup_arguments

_WITNESSES = 4
_LONE_GROUPS = 16


def _lone_group(center: Center, slot: int, record: Any) -> Epoch:
    """The cheapest way to try one key. The earlier slots' records are never read."""
    return center.registered(slot, [record] * slot).create([slot], "probe")


class Deployment:
    """One setup and the keys of n members. A few, drawn from the seed, are the witnesses."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.n: int = bench.params["n"]
        self._keys: tuple[Any, Any] | None = None

    @cached_property
    def _deployed(self) -> tuple[Center, dict[int, Member]]:
        bench, rng = self._bench, self._bench.rng("keygen")
        drawn: dict[int, None] = {}
        while len(drawn) < min(_WITNESSES, self.n):
            drawn[1 + rng.below(self.n)] = None
        center = Center.of(bench, self._keys) if self._keys else Center.set_up(bench)
        center, members = center.deploy(self.n, drawn)
        return center, {slot: members[slot] for slot in drawn}

    @property
    def center(self) -> Center:
        return self._deployed[0]

    @property
    def witnesses(self) -> list[Member]:
        return list(self._deployed[1].values())

    @cached_property
    def first_epoch(self) -> Epoch:
        return self.center.create(range(1, self.n + 1), "first")

    def measure(self) -> None:
        bench = self._bench
        measure_once(bench, "setup", setup_arguments(bench), self._verify_setup, keep=self._adopt)
        center = self.center
        measure_once(bench, "prepare_keygen", (center.pk, center.msk), self._verify_for_keygen)
        measure_once(bench, "prepare_rekey", (center.pk,), self._verify_for_rekey)
        bench.time("prepare_receive", self._prepare_receive_trial, most=FEW_CALLS)
        bench.time("keygen", self._keygen_trial)

        secret_key = bench.encode("secret_key", self.witnesses[0].secret_key)
        measure_size(bench, "public_key", center.pk)
        measure_key(bench, "secret_key", self.witnesses[0].secret_key)
        bench.report("keygen", "unicast_messages", "", [1], exact=True)
        bench.report("keygen", "unicast_bytes", "B", [len(secret_key)], exact=True)
        bench.report("setup", "parallel_groups_log2", "bit", [self._parallel_groups()], exact=True)

    def _parallel_groups(self) -> float:
        if self.center.traits.selects:
            return self.n + log2(1 - 0.5**self.n)  # every set but the empty one
        return float(self._bench.call("parallel_groups_log2", self.center.pk))

    def _expect_key(self, epoch: Epoch, member: Member, otherwise: str) -> None:
        expect(epoch.attempt(member, epoch.post.to(member.slot)) == epoch.key, otherwise)

    def _adopt(self, keys: tuple[Any, Any]) -> None:
        self._keys = keys

    def _verify_setup(self, keys: tuple[Any, Any]) -> None:
        center, members = Center.of(self._bench, keys).deploy(1, [1])
        self._expect_key(center.create([1]), members[1], "a setup's keys do not work")

    def _verify_new_key(self, slot: int, secret_key: Any, record: Any) -> None:
        center = self.center
        is_bound_to_record = center.needs_records and center.traits.selects
        epoch = _lone_group(center, slot, record) if is_bound_to_record else self.first_epoch
        self._expect_key(epoch, center.member(slot, secret_key), "a new key does not work")

    def _keygen_trial(self, index: int) -> Trial:
        slot = 1 + index % (min(self.n, _LONE_GROUPS) if self.center.needs_records else self.n)
        return Trial(
            self.center.keygen_arguments(slot), lambda made: self._verify_new_key(slot, *made)
        )

    def _verify_for_keygen(self, prepared: Any) -> None:
        self._verify_new_key(1, *replace(self.center, for_keygen=(prepared,)).keygen(1))

    def _verify_for_rekey(self, prepared: Any) -> None:
        epoch = replace(self.center, for_rekey=(prepared,)).create(range(1, self.n + 1))
        self._expect_key(epoch, self.witnesses[0], "what prepare made gives another key")

    def _prepare_receive_trial(self, index: int) -> Trial:
        witness = self.witnesses[index % len(self.witnesses)]

        def verify(prepared: Any) -> None:
            member = witness._replace(prepared=(prepared,))
            self._expect_key(self.first_epoch, member, "what prepare made gives another key")

        return Trial((witness.public, witness.secret_key, witness.slot), verify)
