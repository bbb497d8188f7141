"""A committee and the requests that it answers, as the workloads and the checks both use them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from runner.sdk import Refused, Set
from runner.sdk.workload import Caller, expect, unless_refused

from .keys import Keys, Terms

# The bytes of a coin's name, and of a message whose length does not matter.
SHORT = 32


@dataclass(eq=False)
class Request:
    index: object  # names its randomness
    terms: Terms
    payload: Any  # bytes: the message, or the coin's name
    body: Any  # what members receive: a ciphertext, a signing package, or the payload itself
    signers: list[int]  # a random quorum, ascending
    nonces: dict[int, Any] = field(default_factory=dict)  # the signers' secrets of a first round
    shares: dict[int, Any] = field(default_factory=dict)  # those made so far
    known: dict[str, Any] = field(default_factory=dict)  # whatever else was derived from it


class Committee(ABC):
    """What a family adds is how a request is made, and what its right result is."""

    # The objects that a request and a result are, or None for plain bytes.
    request_kind: str | None = None
    result_kind: ClassVar[str | None] = None
    # Whether a wrong result shows without a look at the shares.
    has_checkable_result: ClassVar[bool] = True
    # The operation that combines unchecked shares, if the scheme has it.
    optimistic_operation: ClassVar[str] = "combine"

    def __init__(self, caller: Caller, keys: Keys) -> None:
        self.caller = caller
        self.keys = keys
        self.has_two_rounds = caller.has("commit")

    def make_body(self, request: Request) -> Any:
        return request.payload

    @abstractmethod
    def is_right(self, request: Request, result: Any) -> bool: ...

    def confirms(self, request: Request, result: Any, run: Callable[..., Any]) -> bool:
        """A member's own test of a result, by `run(operation, *inputs)`."""
        return True

    def draft(self, index: object, size: int | None = None) -> Request:
        """A request without its body."""
        rng = self.caller.rng("combine", index)
        terms = self.keys.terms(rng)
        places = Set.draw(len(terms.members), terms.threshold, [], [], rng)
        signers = sorted(terms.members[place - 1] for place in places)
        size = self.caller.params.get("message_size", SHORT) if size is None else size
        return Request(index, terms, rng.bytes(size), None, signers)

    def request(self, index: object, size: int | None = None) -> Request:
        request = self.draft(index, size)
        request.body = self.make_body(request)
        return request

    def another(self, request: Request, payload: bytes | None = None) -> Request:
        """A second request on the same terms, to the same signers."""
        index = "another", request.index
        payload = self.caller.rng("combine", index).bytes(SHORT) if payload is None else payload
        other = Request(index, request.terms, payload, None, request.signers)
        other.body = self.make_body(other)
        return other

    def write_request(self, request: Request) -> bytes:
        return self.write(self.request_kind, request.body)

    def write(self, kind: str | None, value: Any) -> bytes:
        data: bytes = value if kind is None else self.caller.encode(kind, value)
        return data

    def read(self, kind: str | None, data: bytes) -> Any:
        return data if kind is None else self.caller.decode(kind, data)

    def received(self, kind: str | None, value: Any) -> Any:
        """An object as another party has it, once it has passed through bytes."""
        return self.read(kind, self.write(kind, value))

    def arguments(self, operation: str, request: Request, *rest: Any) -> tuple[Any, ...]:
        return *self.keys.held(operation.removesuffix("_unchecked"), request.terms), *rest

    def call(self, operation: str, request: Request, *rest: Any, index: object = None) -> Any:
        return self.caller.call(operation, *self.arguments(operation, request, *rest), index=index)

    def share_inputs(self, request: Request, member: int) -> tuple[Any, ...]:
        nonces = [request.nonces[member]] if self.has_two_rounds else []
        return self.keys.secret_key(member), member, request.body, *nonces

    def make_share(self, request: Request, member: int) -> Any:
        inputs = self.share_inputs(request, member)
        return self.call("share", request, *inputs, index=(request.index, member))

    def share(self, request: Request, member: int) -> Any:
        """The member's share as the others receive it."""
        if member not in request.shares:
            request.shares[member] = self.received("share", self.make_share(request, member))
        return request.shares[member]

    def shares(self, request: Request, members: Sequence[int]) -> list[Any]:
        return [self.share(request, member) for member in members]

    def session(self, request: Request) -> Any:
        """What shares are checked against."""
        if not self.caller.has("session"):
            return request.body
        if "session" not in request.known:
            request.known["session"] = self.call("session", request, request.body)
        return request.known["session"]

    def accepts(self, request: Request, member: int, share: Any) -> bool:
        check = partial(self.call, "verify_share", request)
        return unless_refused(lambda: check(self.session(request), member, share)) is True

    def culprits(self, request: Request, members: Sequence[int], shares: list[Any]) -> set[int]:
        session, index = self.session(request), request.index
        return set(self.call("verify_shares", request, session, members, shares, index=index))

    def combine(self, request: Request, members: Sequence[int], shares: list[Any]) -> Any:
        return self.call("combine", request, request.body, members, shares)

    def result(self, request: Request) -> Any:
        """What the request's own quorum makes, verified."""
        result = self.combine(request, request.signers, self.shares(request, request.signers))
        self.expect_result(request, result)
        return result

    def succeeds(self, request: Request, members: Sequence[int], shares: list[Any]) -> bool:
        """Whether these shares give the right result, if nobody counts or checks them."""
        try:
            result = self.call("combine_unchecked", request, request.body, members, shares)
        except Refused:
            return False
        return self.is_right(request, result)

    def expect_result(self, request: Request, result: Any) -> None:
        expect(self.is_right(request, result), "enough valid shares give a wrong result")

    def expect_answer(self, request: Request, answer: bytes) -> None:
        self.expect_result(request, self.read(self.result_kind, answer))
