"""A committee that signs."""

from collections.abc import Callable
from typing import Any

from plugins.threshold.committee import Committee, Request
from plugins.threshold.keys import Keys
from runner.sdk.workload import Caller, unless_refused


class Signers(Committee):
    result_kind = "signature"

    def __init__(self, caller: Caller, keys: Keys) -> None:
        super().__init__(caller, keys)
        self.request_kind = "signing_package" if self.has_two_rounds else None

    def commit(self, request: Request, member: int) -> tuple[Any, Any]:
        """Nonces and their commitment, which no other request shares."""
        key, index = self.keys.secret_key(member), (request.index, member)
        nonces, commitment = self.call("commit", request, key, member, index=index)
        return nonces, commitment

    def package(self, request: Request, first_round: dict[int, tuple[Any, Any]]) -> Any:
        request.nonces = {member: nonces for member, (nonces, _) in first_round.items()}
        commitments = [first_round[member][1] for member in request.signers]
        package = self.caller.call("package", request.payload, request.signers, commitments)
        return self.received("signing_package", package)

    def make_body(self, request: Request) -> Any:
        if not self.has_two_rounds:
            return request.payload
        return self.package(request, {i: self.commit(request, i) for i in request.signers})

    def confirms(self, request: Request, result: Any, run: Callable[..., Any]) -> bool:
        return run("verify", request.payload, result) is True

    def is_right(self, request: Request, result: Any) -> bool:
        def run(operation: str, *inputs: Any) -> Any:
            return self.call(operation, request, *inputs)

        return bool(unless_refused(lambda: self.confirms(request, result, run)))
