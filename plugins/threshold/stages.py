"""What is timed and what is correct in the stages that every committee goes through."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from runner.sdk.trials import MOST_KEPT_BYTES, measure_coding, measure_once, measure_size
from runner.sdk.workload import UNBATCHED, Bench, Call, Trial, expect, expect_refusal

from .committee import SHORT, Committee, Request
from .member import Member

_SHARE_BYTES = 1024  # in memory, at most
# Where a quorum's shares take longer than this to make, a few quorums serve all samples in turn.
_COSTLY_QUORUM = 0.1
_FEW_QUORUMS = 2


class Stages:
    """One case's inputs with payloads of one size. Each has its own request and random signers."""

    # The operations whose work does not grow with the payload, and which so get a short one.
    blind_to_payload: ClassVar[tuple[str, ...]] = ()

    def __init__(self, bench: Bench, committee: Committee, size: int) -> None:
        self.bench = bench
        self.committee = committee
        self.size = size
        self._threshold: int = bench.params["threshold"]
        self._weight = 4 * size + self._threshold * _SHARE_BYTES
        self._kept: dict[int, Request] = {}

    def trials(self) -> dict[str, Callable[[int], Trial]]:
        """By operation, in the order of the protocol. A scheme may lack some."""
        return {
            "share": self._share_trial,
            "verify_share": self._verify_share_trial,
            "verify_shares": self._verify_shares_trial,
            "combine": self.combine_trial,
        }

    def most(self, operation: str) -> int | None:
        """How many inputs an operation gets. A batch must not repeat one."""
        needs_quorums = operation not in ("share", "verify_share", "verify_ciphertext", "commit")
        return UNBATCHED if needs_quorums and self.has_few_quorums else None

    @property
    def has_few_quorums(self) -> bool:
        return self.bench.is_costly("share", _COSTLY_QUORUM / self._threshold)

    def draft(self, index: int) -> Request:
        return self.committee.draft((self.size, index), self.size)

    def keep(self, index: int, request: Request) -> Request:
        if index == 0 or (len(self._kept) + 1) * self._weight <= MOST_KEPT_BYTES:
            self._kept[index] = request
        return request

    def request(self, index: int) -> Request:
        if index in self._kept:
            return self._kept[index]
        return self.keep(index, self.committee.request((self.size, index), self.size))

    def answered(self, index: int) -> Request:
        """A request that has the shares of its quorum."""
        request = self.request(index % _FEW_QUORUMS if self.has_few_quorums else index)
        self.committee.shares(request, request.signers)
        return request

    def trial(
        self, operation: str, request: Request, inputs: Any, verify: Callable[[Any], object]
    ) -> Trial:
        return Trial(self.committee.arguments(operation, request, *inputs), verify, self._weight)

    def signer(self, request: Request, index: int) -> int:
        return request.signers[self.bench.rng("share", index).below(len(request.signers))]

    def expect_true(self, otherwise: str) -> Callable[[Any], None]:
        return lambda verdict: expect(verdict is True, otherwise)

    def _share_trial(self, index: int) -> Trial:
        committee, checked = self.committee, self.bench.has("verify_share")
        if checked:
            request = self.request(index)
            member = self.signer(request, index)
        else:  # only a quorum shows that a share is right, so its signers take turns
            request = self.answered(index // self._threshold)
            member = request.signers[index % self._threshold]

        def verify(share: Any) -> None:
            if checked:
                expect(committee.accepts(request, member, share), "a valid share is refused")
            else:
                self._expect_combines(request, member, share)

        return self.trial("share", request, committee.share_inputs(request, member), verify)

    def _expect_combines(self, request: Request, member: int, share: Any) -> None:
        written = partial(self.bench.encode, "share")
        if written(share) != written(request.shares[member]) or "combined" not in request.known:
            request.shares[member] = self.committee.received("share", share)
            self.committee.result(request)
            request.known["combined"] = True

    def _verify_share_trial(self, index: int) -> Trial:
        request = self.request(index)
        member = self.signer(request, index)
        inputs = self.committee.session(request), member, self.committee.share(request, member)
        verify = self.expect_true("a valid share is refused")
        return self.trial("verify_share", request, inputs, verify)

    def _quorum(self, request: Request) -> tuple[list[int], list[Any]]:
        return request.signers, self.committee.shares(request, request.signers)

    def _verify_shares_trial(self, index: int) -> Trial:
        request = self.answered(index)
        return self.trial(
            "verify_shares",
            request,
            (self.committee.session(request), *self._quorum(request)),
            lambda culprits: expect(len(culprits) == 0, "a valid share is refused in a batch"),
        )

    def combine_trial(self, index: int, operation: str = "combine") -> Trial:
        request = self.answered(index)
        verify = partial(self.committee.expect_result, request)
        return self.trial(operation, request, (request.body, *self._quorum(request)), verify)

    def measure_preparation(self, operation: str, trial_of: Callable[[int], Trial]) -> None:
        keys = self.committee.keys

        def verify(prepared: Any) -> None:
            keys.prepared[operation] = (prepared,)
            trial = trial_of(0)
            trial.verify(self.bench.call(operation, *trial.arguments, index=0))

        measure_once(self.bench, f"prepare_{operation}", keys.prepare_arguments(operation), verify)

    def measure_shares(self) -> None:
        def made(index: int) -> Any:
            request = self.request(index)
            return self.committee.make_share(request, self.signer(request, index))

        measure_coding(self.bench, "share", made)
        measure_size(self.bench, "share", made(0))

    def measure_objects(self) -> None:
        """Those that are the family's own."""

    def measure_member(self) -> None:
        bench = self.bench
        bench.time_calls("member_work", partial(self._work, optimistic=False))
        if bench.has("verify_share") and self.committee.has_checkable_result:
            bench.time_calls("member_work_optimistic", partial(self._work, optimistic=True))

    def _work(self, index: int, call: Call, *, optimistic: bool) -> None:
        committee, request = self.committee, self.answered(index)
        number = self.signer(request, index)
        others = [sender for sender in request.signers if sender != number]
        sent = {sender: committee.write("share", request.shares[sender]) for sender in others}
        member = Member(committee, number, request, call)
        if committee.has_two_rounds:
            member.commit()
            package = member.coordinate({i: Member(committee, i, request).commit() for i in others})
            expect(package == committee.write_request(request), "the package is another")
        else:
            member.receive(committee.write_request(request))
        member.share()
        if optimistic:
            answer = member.combine_optimistically(sent)
        else:
            expect(not member.take_all(sent), "a member refuses a valid share")
            answer = member.combine()
        committee.expect_answer(request, answer)

    def verify_wrong_parties(self) -> None:
        committee, request = self.committee, self.request(0)
        members, shares = self._quorum(request)
        committee.result(request)
        too_few = request, members[1:], shares[1:]
        expect_refusal(lambda: committee.combine(*too_few), "too few shares are combined")
        expect(not committee.succeeds(*too_few), "one share fewer than the threshold suffices")

        stray = committee.share(committee.another(request), members[-1])
        if self.bench.has("verify_share"):
            accepted = committee.accepts(request, members[-1], stray)
            expect(not accepted, "a share for another request is accepted")
        if self.bench.has("verify_shares"):
            culprits = committee.culprits(request, members[-2:], [*shares[-2:-1], stray])
            expect(culprits == {members[-1]}, "a batch does not name the sender of a bad share")

    def measure(self) -> None:
        bench = self.bench
        short = self if self.size == SHORT else type(self)(bench, self.committee, SHORT)
        self.verify_wrong_parties()
        for operation in filter(bench.has, self.trials()):
            short.measure_preparation(operation, short.trials()[operation])
            inputs = short if operation in self.blind_to_payload else self
            bench.time(operation, inputs.trials()[operation], most=inputs.most(operation))
        short.measure_shares()
        self.measure_objects()
        self.measure_member()
