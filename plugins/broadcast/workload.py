"""What is timed and what is correct when a message is broadcast."""

from functools import partial
from typing import Any, NamedTuple

from runner.sdk import Wire
from runner.sdk.trials import MOST_KEPT_BYTES, measure_size, reading, writing
from runner.sdk.workload import Bench, Trial, Workload, expect, expect_refusal

from .deployment import Deployment
from .parties import Population, Receiver

# Where Encrypt takes longer than this, later operations make do with the ciphertexts that timing
# it left. If those are few, each serves every receiver.
_COSTLY_ENCRYPTION = 0.003
_FEW_CIPHERTEXTS = 8
_USES_OF_A_RARE_CIPHERTEXT = 4


class Sent(NamedTuple):
    audience: Any
    message: bytes
    ciphertext: Any  # as Encrypt left it: a decoded one has its points normalised already
    data: bytes
    described: bytes  # the set, as it goes on air

    @property
    def size(self) -> int:
        return 8 * len(self.audience) + len(self.message) + 4 * len(self.data) + len(self.described)


class Messages:
    """Measures one case. Each message has its own set, drawn around the users who hold keys."""

    def __init__(self, bench: Bench, deployment: Deployment) -> None:
        self._bench = bench
        self._deployment = deployment
        self._population = deployment.population
        self._system = deployment.system
        self._subset: int = bench.params["subset"]
        self._recipients = deployment.recipients()[: self._subset]
        has_outsider = self._population.has_outsider(self._subset)
        self._outsiders = [deployment.outsider()] if has_outsider else []
        self._sent: dict[int, Sent] = {}
        self._kept_bytes = 0
        self._uses = 1

    def measure(self) -> None:
        bench = self._bench
        bench.time("encrypt", self._encrypt_trial)
        first = self._message(0)
        self._verify_wrong_parties(first)

        most = None
        if bench.is_costly("encrypt", _COSTLY_ENCRYPTION):
            self._uses = _USES_OF_A_RARE_CIPHERTEXT if len(self._sent) < _FEW_CIPHERTEXTS else 1
            most = self._uses * len(self._sent)
        bench.time("decrypt", self._decrypt_trial, most=most)
        bench.time("serialize_ciphertext", self._serialize_trial, most=most)
        bench.time("deserialize_ciphertext", self._deserialize_trial, most=most)
        bench.time("serialize_recipient_set", self._serialize_set_trial)
        bench.time("deserialize_recipient_set", self._deserialize_set_trial)

        measure_size(bench, "header", first.ciphertext)
        bench.size("ciphertext", lambda: len(first.data))
        bench.size("recipient_set", lambda: len(first.described))
        bench.size("on_air", lambda: len(first.data) + len(first.described))

    def _receiver(self, index: int) -> Receiver:
        is_costly = self._bench.is_costly("keygen") or self._deployment.has_large_excerpts
        holders = 1 if is_costly else len(self._recipients)
        return self._deployment.receiver(self._recipients[index % holders])

    def _audience(self, index: int) -> Any:
        rng = self._bench.rng("recipient_set", index)
        return self._population.audience(self._subset, self._recipients, self._outsiders, rng)

    def _draw(self, index: int) -> tuple[Any, bytes]:
        message = self._bench.rng("encrypt", index).bytes(self._bench.params["message_size"])
        return self._audience(index), message

    def _keep(self, index: int, audience: Any, message: bytes, ciphertext: Any) -> Sent:
        encode = self._bench.encode
        on_air = encode("ciphertext", ciphertext), encode("recipient_set", audience)
        sent = Sent(audience, message, ciphertext, *on_air)
        if index == len(self._sent) and self._kept_bytes < MOST_KEPT_BYTES:
            self._sent[index] = sent
            self._kept_bytes += sent.size
        return sent

    def _message(self, index: int) -> Sent:
        """What the timed Encrypt of this index made, or would make."""
        index //= self._uses
        if index in self._sent:
            return self._sent[index]
        audience, message = self._draw(index)
        return self._keep(index, audience, message, self._system.encrypt(audience, message, index))

    def _decoded(self, sent: Sent) -> Any:
        return self._bench.decode("ciphertext", sent.data)

    def _read_set(self, described: bytes) -> Any:
        public = self._receiver(0).public
        return self._bench.call("deserialize_recipient_set", public, Wire(described))

    def _expect_message(self, receiver: Receiver, sent: Sent, ciphertext: Any) -> None:
        opened = self._system.decrypt(receiver, sent.audience, ciphertext)
        expect(opened == sent.message, "a recipient got another message")

    def _verify_wrong_parties(self, sent: Sent) -> None:
        system, ciphertext, first = self._system, self._decoded(sent), self._receiver(0)
        if not self._outsiders:
            foreign = system.holding(first.user, self._deployment.foreign_key, first.public)
            expect_refusal(
                lambda: system.decrypt(foreign, sent.audience, ciphertext),
                "a key from another setup decrypts",
            )
            return
        outsider = self._deployment.receiver(self._outsiders[0])
        posing = system.holding(first.user, outsider.key, first.public)
        expect_refusal(
            lambda: system.decrypt(posing, sent.audience, ciphertext),
            "an outsider decrypts by posing as a recipient",
        )
        # In a recipient's place if need be, or the set's size alone would be refused.
        others = list(sent.audience)[: self._population.capacity - 1]
        claimed = self._population.exactly([*others, outsider.user])
        expect_refusal(
            lambda: system.decrypt(outsider, claimed, ciphertext),
            "an outsider decrypts by putting itself in the set",
        )

    def _encrypt_trial(self, index: int) -> Trial:
        audience, message = self._draw(index)

        def verify(ciphertext: Any) -> None:
            sent = self._keep(index, audience, message, ciphertext)
            self._expect_message(self._receiver(index), sent, self._decoded(sent))

        size = 8 * len(audience) + 3 * len(message)
        return Trial(self._system.encrypt_arguments(audience, message), verify, size)

    def _decrypt_trial(self, index: int) -> Trial:
        # Not the receiver that verified this message, whose work could still be in the cache.
        sent, receiver = self._message(index), self._receiver(index + 1)
        wire = Wire(sent.data)
        ciphertext = self._bench.decode("ciphertext", wire)
        if wire.has_rows():
            # Only a rehearsal finds the rows to decode. Other work then has to come between.
            self._expect_message(receiver, sent, ciphertext)
            other = self._message(0)
            self._expect_message(self._receiver(index), other, self._decoded(other))
        # The set as it arrives: the sender's may have had its members listed already.
        return Trial(
            self._system.decrypt_arguments(receiver, self._read_set(sent.described), ciphertext),
            lambda opened: expect(opened == sent.message, "a recipient got another message"),
            sent.size,
        )

    def _serialize_trial(self, index: int) -> Trial:
        sent = self._message(index)
        return writing("ciphertext", sent.ciphertext, sent.data, sent.size)

    def _deserialize_trial(self, index: int) -> Trial:
        sent, receiver = self._message(index), self._receiver(index)
        rehearsed = Wire(sent.data)
        ciphertext = self._bench.decode("ciphertext", rehearsed)
        if rehearsed.has_rows():
            self._expect_message(receiver, sent, ciphertext)
            # Rows are written back as they came, so only decrypting shows that they were decoded.
            verify = partial(self._expect_message, receiver, sent)
            return Trial((rehearsed.as_read(),), verify, sent.size)
        # These bytes have decrypted already, so it is enough that they are read without loss.
        return reading(self._bench, "ciphertext", rehearsed.as_read(), sent.size)

    def _serialize_set_trial(self, index: int) -> Trial:
        audience = self._audience(index)
        return Trial(
            (audience,),
            lambda data: expect(self._read_set(data) == audience, "the set changes when written"),
            16 * len(audience),
        )

    def _deserialize_set_trial(self, index: int) -> Trial:
        audience = self._audience(index)
        return Trial(
            (self._receiver(0).public, Wire(self._bench.encode("recipient_set", audience))),
            lambda read: expect(read == audience, "the set changes when read"),
            16 * len(audience),
        )


class Broadcast(Workload):
    population = Population

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.deployment = Deployment(bench, self.population(bench))

    def measure(self) -> None:
        self.deployment.measure()
        Messages(self.bench, self.deployment).measure()


WORKLOAD = Broadcast
