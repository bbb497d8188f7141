"""Stored hashes of seeded outputs. They catch arithmetic that is wrong yet round-trips."""

import hashlib
import json
from pathlib import Path
from typing import Any

from runner.conformance.callers import Entry, Private, SdkValue, Sent
from runner.errors import PluginError
from runner.writing import write_whole

FILE_NAME = "digests.json"
_NO_CURVE = "none"


def digest_of(transcript: list[Entry]) -> str:
    """Of what parties send, so that a change to private precomputation leaves it alone."""
    outputs = [
        (entry.operation, _portable(entry.result))
        for entry in transcript
        if not entry.operation.startswith("prepare_")
    ]
    return hashlib.sha256(json.dumps(outputs).encode()).hexdigest()[:16]


def _portable(result: Any) -> Any:
    if isinstance(result, tuple):
        return list(map(_portable, result))
    if isinstance(result, Sent | SdkValue):
        return result.data.hex()
    if isinstance(result, Private):
        return None
    return result.hex() if isinstance(result, bytes) else result


def _read(folder: Path) -> dict[str, dict[str, str]]:
    path = folder / FILE_NAME
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {}
        return {curve: dict(cases) for curve, cases in stored.items()}
    except (OSError, ValueError, TypeError, AttributeError) as error:
        fix = "Delete it, and run `check --record`."
        raise PluginError(f"{path} cannot be read: {error}", fix) from error


def stored_digests(folder: Path, curve: str | None) -> dict[str, str]:
    """By case."""
    return _read(folder).get(curve or _NO_CURVE, {})


def store_digests(folder: Path, curve: str | None, digests: dict[str, str]) -> None:
    stored = _read(folder) | {curve or _NO_CURVE: digests}
    path = folder / FILE_NAME
    try:
        write_whole(path, (json.dumps(dict(sorted(stored.items())), indent=1) + "\n").encode())
    except OSError as error:
        raise PluginError(f"{path} cannot be written: {error.strerror}") from error
