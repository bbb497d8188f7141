"""Measures the messages of one case, and what each role stores."""

from typing import Any, NamedTuple

from runner.sdk import Wire
from runner.sdk.policy import Policy
from runner.sdk.trials import MOST_KEPT_BYTES, measure_size, writing
from runner.sdk.workload import Bench, Call, Trial, expect, expect_refusal

from .deployment import Holders
from .parties import Member
from .policies import smallest_cut


class Sent(NamedTuple):
    message: bytes
    ciphertext: Any  # as Encrypt left it
    data: bytes
    wire: Wire  # knows which rows a member reads
    received: Any  # from the wire, with those rows decoded

    @property
    def size(self) -> int:
        return 8 * len(self.data)


class Messages:
    def __init__(self, bench: Bench, holders: Holders, parsed: Policy) -> None:
        self._bench = bench
        self._sent: dict[int, Sent] = {}
        self.holders = holders
        self.system = holders.system
        self.parsed = parsed
        self.policy = self.system.policy(parsed)

    def measure(self) -> None:
        bench = self._bench
        bench.time("encrypt", self._encrypt_trial)
        first = self.sent(0)
        self._verify_wrong_parties(first)
        bench.time("decrypt", self._decrypt_trial)
        bench.time("serialize_ciphertext", self._serialize_trial)
        bench.time_calls("deserialize_ciphertext", self.read)

        described = len(self.system.on_air(self.policy))
        measure_size(bench, "header", first.ciphertext)
        bench.size("ciphertext", lambda: len(first.data))
        bench.size("access_policy", lambda: described)
        bench.size("on_air", lambda: len(first.data) + described)
        self._report_storage()

    def sent(self, index: int) -> Sent:
        """What the timed Encrypt of this index made, or would make."""
        if index in self._sent:
            return self._sent[index]
        message = self._draw(index)
        return self._receive(index, message, self.system.encrypt(self.policy, message, index))

    def _draw(self, index: int) -> bytes:
        return self._bench.rng("encrypt", index).bytes(self._bench.params["message_size"])

    def _receive(self, index: int, message: bytes, ciphertext: Any) -> Sent:
        data = self._bench.encode("ciphertext", ciphertext)
        wire = Wire(data)
        sent = Sent(message, ciphertext, data, wire, self._bench.decode("ciphertext", wire))
        self._expect_message(self.holders.member(index), sent, sent.received)
        if sent.size * len(self._sent) < MOST_KEPT_BYTES:
            self._sent[index] = sent
        return sent

    def _expect_message(self, member: Member, sent: Sent, ciphertext: Any) -> None:
        opened = self.system.decrypt(member, self.policy, ciphertext)
        expect(opened == sent.message, "a member got another message")

    def _verify_wrong_parties(self, sent: Sent) -> None:
        system, cut = self.system, smallest_cut(self.parsed)
        lacking = set(cut)
        outsider = system.member("outsider", [x for x in system.universe if x not in lacking])
        pooled = system.grafted(outsider, self.holders.member(0), cut[0], cut[0])
        ciphertext = self._bench.decode("ciphertext", sent.data)
        expect_refusal(
            lambda: system.decrypt(outsider, self.policy, ciphertext),
            "a key that is one attribute short decrypts",
        )
        expect_refusal(
            lambda: system.decrypt(pooled, self.policy, ciphertext),
            "a key decrypts with another user's part",
        )

    def _report_storage(self) -> None:
        bench, system = self._bench, self.system
        public = len(bench.encode("public_key", system.pk))
        bench.size(
            "authority_storage", lambda: public + len(bench.encode("master_key", system.msk))
        )
        bench.size("sender_storage", lambda: public)
        key = self.holders.member(0).key
        bench.size("member_storage", lambda: len(bench.encode("secret_key", key)))

    def _encrypt_trial(self, index: int) -> Trial:
        message = self._draw(index)
        return Trial(
            self.system.encrypt_arguments(self.policy, message),
            lambda ciphertext: self._receive(index, message, ciphertext),
            3 * len(message),
        )

    def _decrypt_trial(self, index: int) -> Trial:
        # Not the member that verified this message, whose work could still be in the cache.
        sent, member = self.sent(index), self.holders.member(index + 1)
        return Trial(
            self.system.decrypt_arguments(member, self.policy, sent.received),
            lambda opened: expect(opened == sent.message, "a member got another message"),
            sent.size,
        )

    def _serialize_trial(self, index: int) -> Trial:
        sent = self.sent(index)
        return writing("ciphertext", sent.ciphertext, sent.data, sent.size)

    def read(self, index: int, call: Call) -> None:
        """With the policy, unless that is hidden. Encrypt has paid for writing it."""
        sent, member, policy = self.sent(index), self.holders.member(index), self.policy
        if described := self.system.on_air(policy):
            policy = call("deserialize_access_policy", Wire(described))
        ciphertext = call("deserialize_ciphertext", sent.wire.as_read())
        opened = self.system.decrypt(member, policy, ciphertext)
        expect(opened == sent.message, "a member got another message")
