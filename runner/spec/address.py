"""`executor.address`: where a run may send its token and its plugins."""

import os
import re
from contextlib import suppress
from ipaddress import ip_address

from runner.errors import UsageError
from runner.inputs.text import COMMAND_LINE, BadValue
from runner.spec.keys import Entries

ADDRESS = "executor.address"

_RAY_PORT = 6379
_HOST_AND_PORT = re.compile(r"([a-z0-9][a-z0-9._-]{0,252}|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?")
_FORM = "Write the head node's host:port, as `ray start --head` prints it."


def parse_address(text: str) -> str:
    """As host:port."""
    spelling = text.strip().lower()
    if "://" in spelling:
        raise BadValue("is a URL, as for Ray's client or dashboard", _FORM)
    match = _HOST_AND_PORT.fullmatch(spelling)
    if not match or spelling in ("auto", "local") or spelling.isdigit():
        raise BadValue("is not an address", _FORM)
    if not 0 < (port := int(match[2] or _RAY_PORT)) < 2**16:
        raise BadValue("has a port outside 1 to 65535", _FORM)
    return f"{match[1]}:{port}"


def address_in_use(address: str, executor: str, entries: Entries) -> str | None:
    """A file, which may be a stranger's, cannot by itself send anything off this machine."""
    origin = entries[ADDRESS].origin
    typed = origin == COMMAND_LINE
    if executor == "local":
        if typed:
            raise UsageError(
                f"{ADDRESS}={address} needs Ray, but the executor is local",
                "Add executor=ray, or leave the address out.",
            )
        return None
    if typed or _is_loopback(address) or address == _address_in_environment():
        return address
    raise UsageError(
        f"{ADDRESS}={address} comes from a file, and would get your Ray token and your plugins"
        f" ({origin})",
        f"If that cluster is yours, add {ADDRESS}={address} to the command or set RAY_ADDRESS to"
        f" it. {ADDRESS}=null runs here.",
    )


def _is_loopback(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _address_in_environment() -> str | None:
    with suppress(BadValue):
        return parse_address(os.environ.get("RAY_ADDRESS", ""))
    return None
