"""Measures what all of a job's cases share: setup, keys and precomputation."""

from functools import cached_property
from typing import Any

from runner.sdk.keys import measure_key
from runner.sdk.policy import numbered
from runner.sdk.trials import measure_once, measure_preparation, measure_size
from runner.sdk.workload import Bench, Trial, expect

from .parties import Member, System, log2_parallel_groups
from .policies import all_of

_PROBE = b"probe"
_MEMBERS = 4
# For what a party does once, and whose every result takes new tables to verify.
_FEW_CALLS = 3


def user_name(index: int) -> str:
    return f"user {index}"


class Holders:
    """A system, and a few members who hold all of its attributes."""

    def __init__(self, bench: Bench, system: System) -> None:
        self._bench = bench
        self.system = system
        self.kept: dict[int, Member] = {}

    def member(self, index: int) -> Member:
        index %= 1 if self._bench.is_costly("keygen") else _MEMBERS
        if index not in self.kept:
            key = self.system.keygen(user_name(index), self.system.universe, index)
            self.kept[index] = self.system.holding(user_name(index), key)
        return self.kept[index]

    @cached_property
    def probe(self) -> tuple[Any, Any]:
        """A policy and a ciphertext that take every part of a key."""
        policy = self.system.policy(all_of(self.system.universe))
        return policy, self.system.encrypt(policy, _PROBE, "probe")

    def expect_working(self, member: Member, otherwise: str) -> None:
        expect(self.system.decrypt(member, *self.probe) == _PROBE, otherwise)


class Deployment:
    """The attributes are the numbered ones, so that no figure here depends on a policy's names."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.universe = numbered(bench.params["attributes"])

    @cached_property
    def holders(self) -> Holders:
        return Holders(self._bench, System.set_up(self._bench, self.universe))

    def measure(self) -> None:
        """Each step keeps its first result for the next, so that nothing large is made twice."""
        bench = self._bench
        arguments = self.universe, bench.options
        measure_once(
            bench, "setup", arguments, self._verify_setup, keep=self._adopt, most=_FEW_CALLS
        )
        system = self.holders.system
        for served, held, use in (
            ("keygen", (system.pk, system.msk), self._first_key),
            ("encrypt", (system.pk,), self._probe),
        ):
            measure_preparation(bench, system, served, (*held, self.universe), use, _FEW_CALLS)
        bench.time("keygen", self._keygen_trial)
        bench.time("prepare_decrypt", self._prepare_decrypt_trial, most=_FEW_CALLS)

        groups = log2_parallel_groups(len(self.universe), system.traits)
        bench.report("setup", "parallel_groups_log2", "bit", [groups], exact=True)
        measure_key(bench, "public_key", system.pk)
        measure_key(bench, "secret_key", self.holders.member(0).key)
        measure_size(bench, "master_key", system.msk)

    def _adopt(self, keys: tuple[Any, Any]) -> None:
        self.holders = Holders(self._bench, System(self._bench, self.universe, keys))

    def _verify_setup(self, keys: tuple[Any, Any]) -> None:
        holders = Holders(self._bench, System(self._bench, self.universe, keys))
        holders.expect_working(holders.member(0), "a setup's keys do not decrypt")

    def _keygen_trial(self, index: int) -> Trial:
        holders, user = self.holders, user_name(index)

        def verify(key: Any) -> None:
            member = holders.system.holding(user, key)
            holders.expect_working(member, "a new key does not decrypt")
            if index < _MEMBERS:
                holders.kept[index] = member

        return Trial(holders.system.keygen_arguments(user, self.universe), verify)

    def _first_key(self, system: System) -> bytes:
        return self._bench.encode("secret_key", system.keygen(user_name(0), self.universe, 0))

    def _probe(self, system: System) -> bytes:
        policy, _ = self.holders.probe
        return self._bench.encode("ciphertext", system.encrypt(policy, _PROBE, "probe"))

    def _prepare_decrypt_trial(self, index: int) -> Trial:
        member = self.holders.member(index)

        def verify(prepared: Any) -> None:
            again = member._replace(prepared=(prepared,))
            self.holders.expect_working(again, "what prepare made gives a wrong message")

        return Trial((member.key,), verify)
