"""Reads the kernel's files under /proc and /sys. A file that a system lacks gives nothing."""

import os
from pathlib import Path

ROOT = Path("/")


def read(path: str | Path) -> str | None:
    """`path` is relative to the root."""
    try:
        return (ROOT / path).read_text(errors="surrogateescape").strip()
    except OSError:
        return None


def exists(path: str | Path) -> bool:
    return os.access(ROOT / path, os.F_OK)


def number(path: str | Path) -> int | None:
    """None also for `max` and `-1`, by which a limit is lifted."""
    text = read(path) or ""
    return int(text) if text.isdigit() else None


def fields(text: str | None, separator: str = ":") -> dict[str, str]:
    """Of lines such as `name: value`. The first of a name counts."""
    lines = (line.partition(separator) for line in reversed((text or "").splitlines()))
    return {name.strip(): value.strip() for name, _, value in lines}
