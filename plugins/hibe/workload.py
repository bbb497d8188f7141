"""What is timed and what is correct when a message is encrypted to a path of names."""

from functools import cached_property
from typing import Any

from runner.sdk import Wire
from runner.sdk.keys import measure_key
from runner.sdk.workload import Bench, Trial, Workload, expect, expect_refusal

from .parties import Holder, Path, System, random_path

# For what a party does once, and whose every result takes a decryption or more to verify.
_FEW_CALLS = 4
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
        bench.time("prepare_keygen", self._prepare_keygen_trial, most=_FEW_CALLS)
        bench.time("prepare_encrypt", self._prepare_encrypt_trial, most=_FEW_CALLS)
        bench.time("prepare_decrypt", self._prepare_decrypt_trial, most=_FEW_CALLS)
        bench.time("prepare_delegate", self._prepare_delegate_trial, most=_FEW_CALLS)
        bench.time("keygen", self._keygen_trial)
        bench.time("delegate", self._delegate_trial)
        bench.time("encrypt", self._encrypt_trial)
        bench.time("decrypt", self._decrypt_trial)
        bench.time("serialize_ciphertext", self._serialize_trial)
        bench.time("deserialize_ciphertext", self._deserialize_trial)

        _, ciphertext = self._send(0)
        bench.size("header", lambda: len(bench.encode("header", ciphertext)))
        bench.size("ciphertext", lambda: len(bench.encode("ciphertext", ciphertext)))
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

    # What a preparation makes first serves the rest of the case, which verifies it. With the same
    # randomness, what it makes later must give the same result.
    def _prepare_trial(self, party: Any, served: str, index: int, *arguments: Any) -> Trial:
        def verify(prepared: Any) -> None:
            before = self._sample_of(served) if index else None
            setattr(party, f"for_{served}", (prepared,))
            if index:
                expect(self._sample_of(served) == before, f"prepare changes what {served} gives")

        return Trial(arguments, verify)

    def _sample_of(self, operation: str) -> bytes:
        match operation:
            case "keygen":
                return self._bench.encode("secret_key", self._system.keygen(self._path).key)
            case "delegate":
                child = self._holder.delegate([*self._path, "child"])
                return self._bench.encode("secret_key", child.key)
            case "encrypt":
                return self._bench.encode("ciphertext", self._send(0)[1])
        return self._holder.decrypt(self._path, self._send(0)[1])

    def _prepare_keygen_trial(self, index: int) -> Trial:
        system = self._system
        return self._prepare_trial(system, "keygen", index, system.pk, system.msk)

    def _prepare_encrypt_trial(self, index: int) -> Trial:
        return self._prepare_trial(self._system, "encrypt", index, self._system.pk)

    def _prepare_decrypt_trial(self, index: int) -> Trial:
        return self._prepare_trial(self._holder, "decrypt", index, self._holder.key)

    def _prepare_delegate_trial(self, index: int) -> Trial:
        holder = self._holder
        return self._prepare_trial(holder, "delegate", index, self._system.pk, holder.key)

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
        return Trial(
            (ciphertext,),
            lambda written: expect(written == data, "a ciphertext serializes in two ways"),
            4 * len(message),
        )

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
        bench.time("setup", self._setup_trial, most=_FEW_CALLS)
        measure_key(bench, "public_key", self.system.pk)
        bench.size("master_key", lambda: len(bench.encode("master_key", self.system.msk)))
        Case(bench, self.system).measure()

    def _setup_trial(self, index: int) -> Trial:
        def verify(keys: tuple[Any, Any]) -> None:
            system = System(self.bench, keys)
            if index == 0:
                self.system = system  # everything else that the case does verifies this one
            else:
                _expect_access(system, system.keygen(["probe"]), "a setup's key")

        return Trial((self.bench.factors(), self.bench.options), verify)


WORKLOAD = Hierarchy
