"""A private copy of a results file, in the current format, for readers to query at leisure.

A reader that held the file itself would keep a run from starting, or its results out of the file.
"""

import json
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, NullPool, create_engine

from db import copies, files
from db.errors import StoreError
from db.models import Base

_CACHE_KIB = 64 << 10  # the rest of a larger copy goes to a nameless temporary file
_SETTLING_SECONDS = 2  # the coarsest clock of a common file system


class Snapshot:
    """Threads may share it."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.begun = time.monotonic()
        self.copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self.copy.close)
        self.lock = threading.Lock()
        self.copy.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        before = _settled_state(file)
        self.revision = files.look_at(file, self._take)
        # Equal only for snapshots that hold the same; None if that is unknown.
        self.state = before if before == _settled_state(file) else None
        if self.revision is None:
            Base.metadata.create_all(self.engine(json.loads))
            return
        copies.require_whole(self.copy, file)
        if self.revision != files.REVISION:
            from db.migrations import upgrade  # Alembic is slow to load, and seldom needed

            upgrade(self.copy)

    def _take(self, source: sqlite3.Connection) -> None:
        try:
            source.backup(self.copy)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                raise
            raise StoreError(
                f"{self.file} cannot be read: the temporary folder has no room for a copy of it\n"
                "  Free space, or set TMPDIR to a folder on another disk."
            ) from error

    def engine(self, read_json: Callable[[str], Any]) -> Engine:
        return create_engine(
            "sqlite://",
            creator=lambda: _Borrowed(self),
            poolclass=NullPool,
            json_deserializer=read_json,
        )


class _Borrowed:
    """A connection and its cursors, as SQLAlchemy uses them. Each query is answered whole."""

    description: Any = None
    rowcount = -1

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._rows = iter(list[Any]())

    def cursor(self) -> "_Borrowed":
        return _Borrowed(self._snapshot)

    def execute(self, query: str, values: Sequence[Any] = ()) -> None:
        with self._snapshot.lock, closing(self._snapshot.copy.execute(query, values)) as cursor:
            self.description, self._rows = cursor.description, iter(cursor.fetchall())

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    def _leave_as_it_is(self, *_: object, **__: object) -> None:
        pass

    close = commit = rollback = create_function = _leave_as_it_is


_taking = threading.Lock()
_latest: list[Snapshot] = []


def snapshot_of(file: Path) -> Snapshot:
    """It holds all that was stored before the call. A missing or empty file gives empty tables."""
    asked = time.monotonic()
    # One at a time, since threads that overlapped would never let go of the process's lock.
    with _taking, files.translated_errors(file):
        for kept in _latest:
            is_current = kept.state is not None and kept.state == _settled_state(file)
            if kept.file == file and (is_current or kept.begun > asked):
                return kept
        _latest[:] = [Snapshot(file)]
        return _latest[0]


def _settled_state(file: Path) -> Hashable | None:
    """None for a file so fresh that another write might leave its time as it is."""
    state = files.state_of(file)
    is_fresh = any(time.time() - part.changed / 1e9 < _SETTLING_SECONDS for part in state)
    return None if is_fresh else state or None
