"""A committee that decrypts."""

from typing import Any

from .committee import Committee, Request

LABEL = b"block 17"


class Decrypters(Committee):
    request_kind = "ciphertext"
    optimistic_operation = "combine_optimistic"  # which confirms its key: an open box is no proof

    def encrypt(self, request: Request) -> Any:
        return self.call("encrypt", request, LABEL, request.payload, index=request.index)

    def make_body(self, request: Request) -> Any:
        return self.received("ciphertext", self.encrypt(request))

    def is_right(self, request: Request, result: Any) -> bool:
        return bool(result == request.payload)

    def is_valid(self, request: Request) -> bool:
        """Whether members would answer it. Without a check, they answer anything."""
        checked = self.caller.has("verify_ciphertext")
        return not checked or self.call("verify_ciphertext", request, request.body) is True
