"""What is timed and what is correct when a message is encrypted to a path of names."""

from functools import cached_property
from typing import Any

from runner.sdk import Wire
from runner.sdk.keys import measure_key
from runner.sdk.trials import measure_once, measure_preparation, measure_size, writing
from runner.sdk.workload import Bench, Trial, Workload, expect, expect_refusal

from .parties import Holder, Path, System, random_path

_PROBE = b"probe"


def _expect_access(system: System, holder: Holder, what: str) -> None:
    opened = holder.decrypt(holder.path, system.encrypt(holder.path, _PROBE))
    expect(opened == _PROBE, f"{what} gives another message")


class Case:
    """Keys are made for fresh paths. Messages go to one holder, whose key has the full depth."""

    def __init__(self, bench: Bench, system: System) -> None:
        self._bench = bench
        self._system = system
        self._depth: int = bench.params["depth"]
        self._path = self._draw_path(0)

    @cached_property
    def _holder(self) -> Holder:
        return self._system.keygen(self._path)

    def measure(self) -> None:
        bench = self._bench
        self._measure_preparations()
        bench.time("keygen", self._keygen_trial)
        bench.time("delegate", self._delegate_trial)
        bench.time("encrypt", self._encrypt_trial)
        bench.time("decrypt", self._decrypt_trial)
        bench.time("serialize_ciphertext", self._serialize_trial)
        bench.time("deserialize_ciphertext", self._deserialize_trial)

        _, ciphertext = self._send(0)
        measure_size(bench, "header", ciphertext)
        measure_size(bench, "ciphertext", ciphertext)
        measure_key(bench, "secret_key", self._holder.key)
        # Decrypt gets no public key.
        bench.size("receiver_storage", lambda: len(bench.encode("secret_key", self._holder.key)))

        sibling = [*self._path[:-1], "sibling"]
        theirs = self._system.encrypt(sibling, _PROBE)
        expect_refusal(lambda: self._holder.decrypt(sibling, theirs), "a sibling's key decrypts")

    def _draw_path(self, index: int) -> Path:
        return random_path(self._depth, self._bench.rng("keygen", index))

    def _draw_message(self, index: int) -> bytes:
        return self._bench.rng("encrypt", index).bytes(self._bench.params["message_size"])

    def _send(self, index: int) -> tuple[bytes, Any]:
        message = self._draw_message(index)
        return message, self._system.encrypt(self._path, message, index)

    def _expect_message(self, message: bytes, ciphertext: Any) -> None:
        opened = self._holder.decrypt(self._path, ciphertext)
        expect(opened == message, "the key's holder got another message")

    def _measure_preparations(self) -> None:
        bench, system, path = self._bench, self._system, self._path

        def new_key(by: System) -> bytes:
            return bench.encode("secret_key", by.keygen(path).key)

        def sent(by: System) -> bytes:
            return bench.encode("ciphertext", by.encrypt(path, self._draw_message(0), 0))

        def opened(by: Holder) -> bytes:
            return by.decrypt(path, self._send(0)[1])

        def delegated(by: Holder) -> bytes:
            return bench.encode("secret_key", by.delegate([*path, "child"]).key)

        measure_preparation(bench, system, "keygen", (system.pk, system.msk), new_key)
        measure_preparation(bench, system, "encrypt", (system.pk,), sent)
        holder = self._holder
        measure_preparation(bench, holder, "decrypt", (holder.key,), opened)
        measure_preparation(bench, holder, "delegate", (system.pk, holder.key), delegated)

    def _new_key_trial(self, arguments: tuple[Any, ...], path: Path, what: str) -> Trial:
        system = self._system
        return Trial(arguments, lambda key: _expect_access(system, Holder(system, path, key), what))

    def _keygen_trial(self, index: int) -> Trial:
        path = self._draw_path(index)
        return self._new_key_trial(self._system.keygen_arguments(path), path, "a new key")

    def _delegate_trial(self, index: int) -> Trial:
        child = self._path + random_path(1, self._bench.rng("delegate", index))
        return self._new_key_trial(self._holder.delegate_arguments(child), child, "a delegated key")

    def _encrypt_trial(self, index: int) -> Trial:
        message = self._draw_message(index)
        return Trial(
            self._system.encrypt_arguments(self._path, message),
            lambda ciphertext: self._expect_message(message, ciphertext),
            3 * len(message),
        )

    def _decrypt_trial(self, index: int) -> Trial:
        message, ciphertext = self._send(index)
        return Trial(
            self._holder.decrypt_arguments(self._path, ciphertext),
            lambda opened: expect(opened == message, "the key's holder got another message"),
            3 * len(message),
        )

    def _serialize_trial(self, index: int) -> Trial:
        message, ciphertext = self._send(index)
        data = self._bench.encode("ciphertext", ciphertext)
        # Reading, below, shows that such bytes decrypt.
        return writing("ciphertext", ciphertext, data, 4 * len(message))

    def _deserialize_trial(self, index: int) -> Trial:
        message, ciphertext = self._send(index)
        return Trial(
            (Wire(self._bench.encode("ciphertext", ciphertext)),),
            lambda read: self._expect_message(message, read),
            4 * len(message),
        )


class Hierarchy(Workload):
    @cached_property
    def system(self) -> System:
        return System.set_up(self.bench)

    def measure(self) -> None:
        bench = self.bench
        if bench.params.get("prime_search"):
            bench.time_prime_search()
        arguments = bench.factors(), bench.options
        measure_once(bench, "setup", arguments, self._verify_setup, keep=self._adopt)
        measure_key(bench, "public_key", self.system.pk)
        measure_size(bench, "master_key", self.system.msk)
        Case(bench, self.system).measure()

    def _adopt(self, keys: tuple[Any, Any]) -> None:
        self.system = System(self.bench, keys)

    def _verify_setup(self, keys: tuple[Any, Any]) -> None:
        system = System(self.bench, keys)
        _expect_access(system, system.keygen(["probe"]), "a setup's key")


WORKLOAD = Hierarchy
