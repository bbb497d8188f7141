"""Measures what all of a job's cases share: setup, keys and precomputation."""

from functools import cached_property, lru_cache, partial
from typing import Any

from runner.sdk.keys import measure_key
from runner.sdk.trials import FEW_CALLS, measure_once, measure_preparation, measure_size
from runner.sdk.workload import Bench, Trial, expect

from .parties import Population, Receiver, System
from .storage import receiver_storage

# Keys are made for users in blocks. One message to a whole block then verifies them all.
_BLOCK = 32
_PROBE = b"probe"
_CHEAP_KEYGEN = 0.002  # seconds; up to here, cold caches show in a call's time
_LARGE_EXCERPT = 0.005  # seconds to copy it: some megabytes
# The first block's users by their part. Timing keygen makes their keys in this order.
_RECIPIENTS = (0, 2, 3, 4)
_OUTSIDER = 1


class Deployment:
    """The job's one system, with the keys of a few recipients and an outsider."""

    def __init__(self, bench: Bench, population: Population) -> None:
        self._bench = bench
        self.population = population
        self._kept: dict[int, Receiver] = {}
        self._block = lru_cache(maxsize=2)(self._draw_block)
        self._probe = lru_cache(maxsize=2)(self._encrypt_to_part)
        self._latest_probe: tuple[Any, Any] = None, None
        self._first_users = self._block(0)

    @cached_property
    def system(self) -> System:
        return System.set_up(self._bench, self.population)

    def recipients(self) -> list[Any]:
        return [self._first_users[i] for i in _RECIPIENTS if i < len(self._first_users)]

    def outsider(self) -> Any:
        return self._first_users[_OUTSIDER]

    @cached_property
    def has_large_excerpts(self) -> bool:
        """Then only the first recipient is kept, or their copies would outweigh the public key."""
        if not self._bench.has("prepare_excerpt"):
            return False
        _, seconds = self._bench.clock("prepare_excerpt", self.system.pk, self._first_users[0])
        return seconds > _LARGE_EXCERPT

    def receiver(self, user: Any) -> Receiver:
        index = self._first_users.index(user)
        if index in self._kept:
            return self._kept[index]
        return self._keep(index, self.system.receiver(user, self.system.keygen(user, index)))

    def _keep(self, index: int, receiver: Receiver) -> Receiver:
        if index == 0 or not self.has_large_excerpts:
            self._kept[index] = receiver
        return receiver

    @cached_property
    def foreign_key(self) -> Any:
        """The first recipient's key from another setup."""
        other = System.set_up(self._bench, self.population, "foreign")
        return other.keygen(self._first_users[0])

    def measure(self, most_setups: int = FEW_CALLS) -> None:
        """Each step keeps its first result for the next, so that nothing large is made twice."""
        bench, arguments = self._bench, (self.population.capacity, self._bench.options)
        measure_once(
            bench, "setup", arguments, self._verify_setup, keep=self._adopt, most=most_setups
        )
        system = self.system
        measure_preparation(bench, system, "keygen", (system.pk, system.msk), self._first_key)
        measure_preparation(bench, system, "encrypt", (system.pk,), self._first_probe)
        bench.time("keygen", self._keygen_trial)
        first = self.receiver(self._first_users[0])
        verify = partial(self._verify_prepared, first)
        measure_once(bench, "prepare_decrypt", (first.public, first.key, first.user), verify)

        measure_key(bench, "public_key", system.pk)
        measure_size(bench, "master_key", system.msk)
        measure_key(bench, "secret_key", first.key)
        parties = self.population, system, first, self._first_users[1:]
        bench.size("receiver_storage", lambda: receiver_storage(bench, *parties))

    def _draw_block(self, block: int) -> list[Any]:
        return self.population.users(_BLOCK, self._bench.rng("keygen", block))

    def _encrypt_to_part(self, block: int, part: int) -> tuple[Any, Any]:
        """A block has several parts only if it is larger than a set may be."""
        size = self.population.capacity
        audience = self.population.reaching(self._block(block)[part * size : (part + 1) * size])
        if audience != self._latest_probe[0]:
            self._latest_probe = audience, self.system.encrypt(audience, _PROBE, "probe")
        return self._latest_probe

    def _adopt(self, keys: tuple[Any, Any]) -> None:
        self.system = System(self._bench, keys)

    def _verify_setup(self, keys: tuple[Any, Any]) -> None:
        system = System(self._bench, keys)
        receiver = system.receiver(self._first_users[0])
        audience = self.population.reaching([receiver.user])
        opened = system.decrypt(receiver, audience, system.encrypt(audience, _PROBE, "probe"))
        expect(opened == _PROBE, "a setup's keys do not decrypt")

    def _keygen_trial(self, index: int) -> Trial:
        block, place = divmod(index, len(self._first_users))
        user = self._block(block)[place]
        if index and not self._bench.is_costly("keygen", _CHEAP_KEYGEN):
            # An authority issues key after key, while verifying the last one emptied the caches.
            self.system.keygen(self._block(block)[place - 1])

        def verify(key: Any) -> None:
            receiver = self.system.receiver(user, key)
            probe = self._probe(block, place // self.population.capacity)
            opened = self.system.decrypt(receiver, *probe)
            expect(opened == _PROBE, "a new key does not decrypt")
            if index <= max(_RECIPIENTS) and block == 0:
                self._keep(index, receiver)

        return Trial(self.system.keygen_arguments(user), verify)

    def _first_key(self, system: System) -> bytes:
        return self._bench.encode("secret_key", system.keygen(self._first_users[0], 0))

    def _first_probe(self, system: System) -> bytes:
        audience, _ = self._probe(0, 0)
        return self._bench.encode("ciphertext", system.encrypt(audience, _PROBE, "probe"))

    def _verify_prepared(self, receiver: Receiver, prepared: Any) -> None:
        opened = self.system.decrypt(receiver._replace(prepared=(prepared,)), *self._probe(0, 0))
        expect(opened == _PROBE, "what prepare made gives a wrong message")
