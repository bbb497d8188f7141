"""What is timed and what is correct when a committee signs."""

from collections.abc import Callable
from typing import Any

from plugins.threshold.committee import Request
from plugins.threshold.committee_workload import CommitteeWorkload
from plugins.threshold.stages import Stages
from runner.sdk.trials import measure_coding, measure_size
from runner.sdk.workload import Trial, expect

from .signers import Signers


class Signing(Stages):
    committee: Signers

    def trials(self) -> dict[str, Callable[[int], Trial]]:
        first = {"commit": self._commit_trial, "session": self._session_trial}
        return first | super().trials() | {"verify": self._verify_trial}

    def _expect_valid_share(self, request: Request, member: int, otherwise: str) -> None:
        committee = self.committee
        if self.bench.has("verify_share"):
            expect(committee.accepts(request, member, committee.share(request, member)), otherwise)
        else:
            committee.result(request)

    def _commit_trial(self, index: int) -> Trial:
        committee, request = self.committee, self.draft(index)
        member = self.signer(request, index)

        def verify(made: tuple[Any, Any]) -> None:
            others = {i: committee.commit(request, i) for i in request.signers if i != member}
            request.body = committee.package(request, others | {member: made})
            self._expect_valid_share(request, member, "new nonces give a bad share")

        return self.trial("commit", request, (committee.keys.secret_key(member), member), verify)

    def _session_trial(self, index: int) -> Trial:
        request = self.request(index)

        def verify(session: Any) -> None:
            request.known["session"] = session
            member = self.signer(request, index)
            self._expect_valid_share(request, member, "a new session refuses a valid share")

        return self.trial("session", request, (request.body,), verify)

    def _signature(self, index: int) -> Any:
        return self._signature_for(self.answered(index))

    def _signature_for(self, request: Request) -> Any:
        if "signature" not in request.known:
            request.known["signature"] = self.committee.result(request)
        return request.known["signature"]

    def _verify_trial(self, index: int) -> Trial:
        request = self.answered(index)  # only once: a slow share changes which one an index gets
        signature = self.committee.received("signature", self._signature_for(request))
        verify = self.expect_true("a valid signature is refused")
        return self.trial("verify", request, (request.payload, signature), verify)

    def _commitment(self, index: int) -> Any:
        request = self.draft(index)
        return self.committee.commit(request, self.signer(request, index))[1]

    def measure_objects(self) -> None:
        bench = self.bench
        measure_coding(bench, "signature", self._signature, self.most("verify"))
        measure_size(bench, "signature", self._signature(0))
        if self.committee.has_two_rounds:
            measure_coding(bench, "commitment", self._commitment)
            measure_size(bench, "commitment", self._commitment(0))
            measure_coding(bench, "signing_package", lambda index: self.request(index).body)
            measure_size(bench, "signing_package", self.request(0).body)

    def verify_wrong_parties(self) -> None:
        super().verify_wrong_parties()
        other = self.committee.another(self.request(0))
        forged = self.committee.is_right(other, self._signature(0))
        expect(not forged, "a signature is valid for another message")


class Signature(CommitteeWorkload):
    committee_type = Signers
    stages_type = Signing


WORKLOAD = Signature
