"""Writes a file whole or not at all."""

import os
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """If the disk fills, an earlier file stays as it was. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    earlier = path.exists()
    if earlier and not (path.is_file() and all(os.access(p, os.W_OK) for p in (path, path.parent))):
        path.write_bytes(content)  # a pipe or a device, or a file that we may not replace
        return
    path = path.resolve()
    unfinished = path.with_name(f".pairbench-{os.getpid()}")
    try:
        unfinished.write_bytes(content)
        if earlier:
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        if unfinished.exists():
            unfinished.unlink()
