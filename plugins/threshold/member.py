"""One member's part in one request. Only bytes go in and come out."""

from collections.abc import Mapping
from typing import Any

from runner.sdk import Refused, Wire, require
from runner.sdk.workload import Call

from .committee import Committee, Request


class Member:
    """Every operation goes through `call`, which may time it. Its own share is never checked."""

    def __init__(
        self, committee: Committee, number: int, request: Request, call: Call | None = None
    ) -> None:
        self._committee = committee
        self._has = committee.caller.has
        self._call: Call = call or committee.caller.call
        self.number = number
        self._request = request
        self._nonces = request.nonces.get(number)
        self._commitment: Any = None
        self._body: Any = None
        self._session: Any = None
        self._shares: dict[int, Any] = {}

    def _run(self, operation: str, *rest: Any) -> Any:
        arguments = self._committee.arguments(operation, self._request, *rest)
        return self._call(operation, *arguments, index=(self._request.index, self.number))

    def _read(self, kind: str | None, data: bytes) -> Any:
        return data if kind is None else self._call(f"deserialize_{kind}", Wire(data))

    def _write(self, kind: str | None, value: Any) -> bytes:
        data: bytes = value if kind is None else self._call(f"serialize_{kind}", value)
        return data

    @property
    def _accepted(self) -> Any:
        require(self._body is not None, "the member has no valid request")
        return self._body

    def commit(self) -> bytes:
        """The first of two rounds. It gives the commitment that the request holds."""
        key = self._committee.keys.secret_key(self.number)
        self._nonces, self._commitment = self._run("commit", key, self.number)
        return self._write("commitment", self._commitment)

    def coordinate(self, sent: Mapping[int, bytes]) -> bytes:
        """In place of `receive`: makes the second round's request from the others' commitments."""
        signers = self._request.signers
        commitments = [
            self._commitment if i == self.number else self._read("commitment", sent[i])
            for i in signers
        ]
        self._body = self._call("package", self._request.payload, signers, commitments)
        return self._write(self._committee.request_kind, self._body)

    def receive(self, data: bytes) -> None:
        self._body, self._session, self._shares = None, None, {}
        body = self._read(self._committee.request_kind, data)
        if self._has("verify_ciphertext"):
            require(self._run("verify_ciphertext", body), "the ciphertext is not valid")
        self._body = body

    def share(self) -> bytes:
        operation, request = self._reusing_session("share")
        inputs = [self._committee.keys.secret_key(self.number), self.number, request]
        if self._committee.has_two_rounds:
            # Two shares with the same nonces would give away the member's key.
            require(self._nonces is not None, "the member has no unused nonces")
            inputs.append(self._nonces)
            self._nonces = None
        self._shares[self.number] = self._run(operation, *inputs)
        return self._write("share", self._shares[self.number])

    def _checked_against(self) -> Any:
        if self._session is None:
            body = self._accepted
            self._session = self._run("session", body) if self._has("session") else body
        return self._session

    def _reusing_session(self, stage: str) -> tuple[str, Any]:
        """The operation for a stage, and what it takes as the request."""
        if self._has(operation := f"{stage}_in_session"):
            return operation, self._checked_against()
        return stage, self._accepted

    def _decode(self, sent: Mapping[int, bytes]) -> dict[int, Any]:
        """Without what does not decode, or comes from someone who has no say or has had it."""
        shares = {}
        for sender, data in sent.items():
            if sender in self._request.terms.members and sender not in self._shares:
                try:
                    shares[sender] = self._read("share", data)
                except Refused:
                    continue
        return shares

    def _is_valid(self, sender: int, share: Any) -> bool:
        if not self._has("verify_share"):
            return True
        session = self._checked_against()
        try:
            return bool(self._run("verify_share", session, sender, share))
        except Refused:
            return False

    def take(self, sender: int, data: bytes) -> bool:
        """Whether the share is kept. If the scheme cannot check it, it only has to decode."""
        shares = self._decode({sender: data})
        kept = sender in shares and self._is_valid(sender, shares[sender])
        if kept:
            self._shares |= shares
        return kept

    def take_all(self, sent: Mapping[int, bytes]) -> set[int]:
        """Checks shares in one batch if the scheme can, and returns whose are not kept."""
        shares = self._decode(sent)
        bad = self._culprits(shares)
        self._shares |= {sender: share for sender, share in shares.items() if sender not in bad}
        return bad | (sent.keys() - shares.keys())

    def _culprits(self, shares: dict[int, Any]) -> set[int]:
        if len(shares) > 1 and self._has("verify_shares"):
            session = self._checked_against()
            try:
                return set(self._run("verify_shares", session, [*shares], [*shares.values()]))
            except Refused:
                pass  # one share spoils the batch, so it is found the slow way
        return {sender for sender, share in shares.items() if not self._is_valid(sender, share)}

    @property
    def has_quorum(self) -> bool:
        return len(self._shares) >= self._request.terms.threshold

    def _combine(self, shares: dict[int, Any], stage: str = "combine") -> Any:
        members = [*shares][: self._request.terms.threshold]
        operation, request = self._reusing_session(stage)
        return self._run(operation, request, members, [shares[i] for i in members])

    def combine(self) -> bytes:
        return self._write(self._committee.result_kind, self._combine(self._shares))

    def combine_optimistically(self, sent: Mapping[int, bytes]) -> bytes:
        """Combines at once, and checks the shares only if the result cannot be confirmed."""
        stage = self._committee.optimistic_operation
        if self._committee.has_checkable_result and self._has(stage):
            try:
                result = self._combine(self._shares | self._decode(sent), stage)
                if self._committee.confirms(self._request, result, self._run):
                    return self._write(self._committee.result_kind, result)
            except Refused:
                pass
        self.take_all(sent)
        return self.combine()
