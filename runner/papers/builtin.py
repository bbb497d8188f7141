"""The files that come with pairbench never change, so a server need read each only once."""

from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import TypeVar

from runner.paths import BUILTIN_CONF

Content = TypeVar("Content")


def once_if_builtin(read: Callable[[Path], Content]) -> Callable[[Path], Content]:
    """What it returns is shared, so leave it unchanged. An edit in a clone is seen by its time."""
    kept = cache(lambda path, _: read(path))

    @wraps(read)
    def read_once(path: Path) -> Content:
        is_builtin = path.is_relative_to(BUILTIN_CONF) and path.is_file()
        return kept(path, path.stat().st_mtime_ns) if is_builtin else read(path)

    return read_once
