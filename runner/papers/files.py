"""Where the papers' files are, and reading the built-in ones only once."""

from collections.abc import Callable, Collection
from functools import cache, wraps
from pathlib import Path
from typing import TypeVar

from runner.paths import BUILTIN_CONF

Content = TypeVar("Content")


def files_in(cwd: Path, folder: str, suffixes: Collection[str]) -> dict[str, Path]:
    """By name: the built-in files, and those of `cwd`/conf, which hide any of the same name."""
    return {
        path.stem: path
        for conf in (BUILTIN_CONF, cwd / "conf")
        for path in sorted((conf / folder).glob("[!.~]*"))  # but for lock files
        if path.suffix.lower() in suffixes
    }


def once_if_builtin(read: Callable[[Path], Content]) -> Callable[[Path], Content]:
    """What it returns is shared, so leave it unchanged. An edit in a clone is seen by its time."""
    kept = cache(lambda path, _: read(path))

    @wraps(read)
    def read_once(path: Path) -> Content:
        is_builtin = path.is_relative_to(BUILTIN_CONF) and path.is_file()
        return kept(path, path.stat().st_mtime_ns) if is_builtin else read(path)

    return read_once
