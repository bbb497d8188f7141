"""What is timed and what is correct when a committee decrypts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from runner.sdk import Refused
from runner.sdk.trials import FEW_CALLS, measure_coding, measure_size
from runner.sdk.workload import Trial, expect

from .committee import SHORT
from .committee_workload import CommitteeWorkload
from .decrypters import LABEL, Decrypters
from .stages import Stages


class Decryption(Stages):
    committee: Decrypters
    blind_to_payload = ("share", "verify_share", "verify_shares")

    def trials(self) -> dict[str, Callable[[int], Trial]]:
        own = {"encrypt": self._encrypt_trial, "verify_ciphertext": self._verify_ciphertext_trial}
        return own | super().trials()

    def most(self, operation: str) -> int | None:
        # Every ciphertext is decrypted, by a quorum of its own.
        is_limited = operation == "encrypt" and self.has_few_quorums
        return FEW_CALLS if is_limited else super().most(operation)

    def _encrypt_trial(self, index: int) -> Trial:
        request = self.draft(index)

        def verify(ciphertext: Any) -> None:
            request.body = self.committee.received("ciphertext", ciphertext)
            expect(self.committee.is_valid(request), "a new ciphertext is refused")
            self.committee.result(request)
            self.keep(index, request)

        return self.trial("encrypt", request, (LABEL, request.payload), verify)

    def _verify_ciphertext_trial(self, index: int) -> Trial:
        request = self.request(index)
        verify = self.expect_true("a valid ciphertext is refused")
        return self.trial("verify_ciphertext", request, (request.body,), verify)

    def measure_objects(self) -> None:
        bench, committee = self.bench, self.committee
        measure_coding(bench, "ciphertext", lambda index: committee.encrypt(self.draft(index)))
        for kind in ("header", "ciphertext"):
            measure_size(bench, kind, self.request(0).body)

    def measure_member(self) -> None:
        operation = self.committee.optimistic_operation
        self.measure_preparation(operation, partial(self.combine_trial, operation=operation))
        super().measure_member()

    def verify_wrong_parties(self) -> None:
        super().verify_wrong_parties()
        committee = self.committee
        request = committee.request("relabelled", SHORT)
        data = committee.write_request(request).replace(LABEL, LABEL.upper())
        try:
            relabelled = replace(request, body=committee.read("ciphertext", data))
            is_refused = not committee.is_valid(relabelled)
        except Refused:
            is_refused = True
        expect(is_refused or not self.bench.has("verify_ciphertext"), "another label is accepted")


class Threshold(CommitteeWorkload):
    committee_type = Decrypters
    stages_type = Decryption


WORKLOAD = Threshold
