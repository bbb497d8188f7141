"""What the server refuses before any page or route sees it, and how it words a surprise."""

import logging
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from runner.errors import UsageError

LONGEST_QUERY = 32_000  # characters, as they are in an address
MOST_KEYS = 50  # different ones
_LARGEST_BODY = 4 * LONGEST_QUERY
_DRAW = "/_dash-update-component"  # the one POST, by which a browser asks for a page

# What code raises when stored data is not what it expects.
SURPRISES = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


def read_query(search: str) -> dict[str, str]:
    if len(search) > LONGEST_QUERY:
        raise UsageError(f"the address is over {LONGEST_QUERY:,} characters long", "Shorten it.")
    query = dict(parse_qsl(search))
    if len(query) > MOST_KEYS:
        raise UsageError(f"the address has over {MOST_KEYS} keys", "Leave some out.")
    return query


def describe_surprise(path: Path, error: Exception) -> str:
    logging.getLogger("dashboard").error("A view of %s failed", path, exc_info=error)
    return (
        f"{path} holds something that this view cannot read ({type(error).__name__})\n"
        "  If pairbench wrote the file, report this with the traceback that the server printed."
    )


class Guard:
    """`scripts` are the hashes of the page's inline scripts: no other may run.

    `eval` stays allowed, since tools that drive a browser wait by it.
    """

    def __init__(self, app: ASGIApp, scripts: Sequence[str]) -> None:
        self._app = app
        self._policy = (
            f"default-src 'self'; script-src 'self' 'unsafe-eval' {' '.join(scripts)};"
            " style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:;"
            " frame-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'"
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = self._policy
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        app = self._app
        if scope["type"] == "websocket":
            app = WebSocketClose(code=1008)
        elif scope["type"] == "http" and (refusal := _refusal(scope)):
            app = JSONResponse({"detail": refusal[1]}, status_code=refusal[0])
        await app(scope, receive, send_with_policy)


def _refusal(scope: Scope) -> tuple[int, str] | None:
    if scope["method"] in ("GET", "HEAD"):
        try:
            # A page says so itself, in its frame.
            if scope["path"].startswith("/api/"):
                read_query(scope["query_string"].decode("latin-1"))
        except UsageError as error:
            return 422, str(error)
        return None
    if (scope["method"], scope["path"]) != ("POST", _DRAW):
        return 405, "The dashboard only reads."
    headers = Headers(scope=scope)
    is_plain = "content-encoding" not in headers and "transfer-encoding" not in headers
    length = headers.get("content-length", "")
    if not (is_plain and length.isdecimal() and int(length) <= _LARGEST_BODY):
        return 413, f"A request's body is plain, and at most {_LARGEST_BODY:,} bytes long."
    return None
