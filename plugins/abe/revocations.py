"""Measures one attribute's revocation: the authority, a member, the store and its auditor."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from runner.sdk.policy import leaves
from runner.sdk.trials import measure_coding_by_use, measure_size
from runner.sdk.workload import Bench, Trial, expect, expect_refusal

from .investigation import fits_the_time
from .messages import Messages
from .parties import Member, Revocation
from .policies import holds, smallest_cut

_NEWS = b"news"
_MOST_REVOCATIONS = 12


class Revocations:
    """Every sample starts from the same system, in which n users keep the attribute."""

    def __init__(self, bench: Bench, messages: Messages) -> None:
        self._bench = bench
        self._messages = messages
        self._system = messages.system
        self._attribute = smallest_cut(messages.parsed)[0]
        self._alone = self._system.policy(self._attribute)
        self._member = messages.holders.member(0)
        self._leaver = self._system.member("leaver", self._system.universe)
        self._made: dict[int, Revocation] = {}

    def measure(self) -> None:
        bench = self._bench
        record = self._system.enrol(self._member.user)
        measure_size(bench, "holder", record)
        if fits_the_time(bench, ["revoke", "refresh"], self._serve_one_user):
            bench.time("revoke", self._revoke_trial, most=_MOST_REVOCATIONS)
            bench.time("refresh", self._refresh_trial, most=_MOST_REVOCATIONS)
            measure_coding_by_use(bench, "notice", self._notice, _MOST_REVOCATIONS)
            bench.size("notice", lambda: len(bench.encode("notice", self._revocation(0).notice)))
        bench.time("update", self._update_trial)
        bench.time("verify_update", self._verify_update_trial)
        self._verify_lazy_store()

    def _serve_one_user(self) -> Revocation:
        holder = self._system.enrol(self._member.user)
        return self._system.revoke(self._attribute, [holder], "store")

    @cached_property
    def _remaining(self) -> list[Any]:
        n = self._bench.params["n"]
        users = [f"holder {i}" for i in range(n)]
        users[self._bench.rng("revoke").below(n)] = self._member.user
        return [self._system.enrol(user) for user in users]

    def _revocation(self, index: int) -> Revocation:
        if index not in self._made:
            self._made[index] = self._system.revoke(self._attribute, self._remaining, index)
        return self._made[index]

    def _expect_effect(self, revocation: Revocation, member: Member) -> None:
        later = self._system.after(revocation)
        ciphertext = later.encrypt(self._alone, _NEWS, "news")
        opened = later.decrypt(member, self._alone, ciphertext)
        expect(opened == _NEWS, "a remaining holder got another message")
        expect_refusal(
            lambda: later.refreshed(self._leaver, revocation.notice), "a revoked user gets a token"
        )
        expect_refusal(
            lambda: later.decrypt(self._leaver, self._alone, ciphertext), "a revoked user decrypts"
        )

    def _revoke_trial(self, index: int) -> Trial:
        def verify(result: tuple[Any, ...]) -> None:
            made = self._made[index] = Revocation(*result)
            self._expect_token(made, made.notice)

        return Trial(self._system.revoke_arguments(self._attribute, self._remaining), verify)

    def _refresh_trial(self, index: int) -> Trial:
        made = self._revocation(index)
        # As it arrives, so that the member pays for decoding its own token.
        notice = self._bench.decode("notice", self._bench.encode("notice", made.notice))
        return Trial(
            (self._member.key, notice),
            lambda key: self._expect_effect(made, self._member._replace(key=key)),
        )

    def _expect_token(self, made: Revocation, notice: Any) -> None:
        self._expect_effect(made, self._system.refreshed(self._member, notice))

    def _notice(self, index: int) -> tuple[Any, Callable[[Any], None]]:
        made = self._revocation(index)
        return made.notice, partial(self._expect_token, made)

    @cached_property
    def _at_the_store(self) -> Revocation:
        """The store's work does not depend on how many holders remain."""
        return self._serve_one_user()

    def _update_arguments(self, index: int) -> tuple[Any, ...]:
        stored = self._messages.sent(index).ciphertext
        return self._messages.policy, stored, self._at_the_store.update_key

    def _update(self, index: int) -> Any:
        return self._bench.call("update", *self._update_arguments(index))

    def _update_trial(self, index: int) -> Trial:
        system, messages = self._system, self._messages
        sent, policy = messages.sent(index), messages.policy

        def verify(updated: Any) -> None:
            member = system.refreshed(self._member, self._at_the_store.notice)
            opened = system.decrypt(member, policy, updated)
            expect(opened == sent.message, "an updated ciphertext gives another message")
            if not holds(messages.parsed, set(leaves(messages.parsed)) - {self._attribute}):
                expect_refusal(
                    lambda: system.decrypt(self._leaver, policy, updated),
                    "a revoked user decrypts an updated ciphertext",
                )

        return Trial(self._update_arguments(index), verify, sent.size)

    def _audit_arguments(self, index: int, updated: Any) -> tuple[Any, ...]:
        policy, stored, _ = self._update_arguments(index)
        return self._system.pk, self._at_the_store.notice, policy, stored, updated

    def _verify_update_trial(self, index: int) -> Trial:
        return Trial(
            self._audit_arguments(index, self._update(index)),
            lambda passed: expect(passed, "the auditor turns down a correct update"),
            self._messages.sent(index).size,
        )

    def _verify_lazy_store(self) -> None:
        policy, stored, _ = self._update_arguments(0)
        other = self._system.revoke(self._attribute, [], "other").update_key
        for updated in (stored, self._bench.call("update", policy, stored, other)):
            passed = self._bench.call("verify_update", *self._audit_arguments(0, updated))
            expect(not passed, "the auditor accepts a missing or a wrong update")
