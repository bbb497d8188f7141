"""A private copy of a results file, in the current format, for readers to query at leisure.

A reader that held the file itself would keep a run from starting, or its results out of the file.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool, StaticPool, create_engine

from db import copies, files
from db.errors import StoreError
from db.models import Base

_CACHE_KIB = 64 << 10  # the rest of a larger copy goes to a nameless temporary file
_SETTLING_SECONDS = 2  # the coarsest clock of a common file system
_RESTS_A_COPY = 10  # so copying takes a tenth of one core at most


class Snapshot:
    """Threads may share it."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.begun = time.monotonic()
        self.copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self.lock = threading.Lock()
        self.holders = 1
        before = _settled_state(file)
        try:
            self.revision = self._fill()
        except BaseException:
            self.copy.close()
            raise
        # Equal only for snapshots that hold the same.
        self.state = before if before and before == _settled_state(file) else object()
        self.rests_until = 0.0
        if self.copy.execute("SELECT 1 FROM runs WHERE state = 'running'").fetchall():
            self.rests_until = self.begun + _RESTS_A_COPY * (time.monotonic() - self.begun)

    def _fill(self) -> str | None:
        self.copy.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        revision = files.look_at(self.file, self._take)
        if revision is None:
            with self.connect(json.loads) as link:
                Base.metadata.create_all(link)
            return None
        copies.require_whole(self.copy, self.file)
        if revision != files.REVISION:
            from db.migrations import upgrade  # Alembic is slow to load, and seldom needed

            copies.stop_tallies(self.copy)
            engine = create_engine("sqlite://", creator=lambda: self.copy, poolclass=StaticPool)
            with engine.begin() as link:
                upgrade(link)
        return revision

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

    def connect(self, read_json: Callable[[str], Any]) -> Connection:
        return create_engine(
            "sqlite://",
            creator=lambda: _Borrowed(self),
            poolclass=NullPool,
            json_deserializer=read_json,
        ).connect()

    def hold(self, change: int) -> None:
        """The last holder closes it. Engines are cycles, which the collector may leave for long."""
        with _counting:
            self.holders += change
            if not self.holders:
                self.copy.close()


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


_taking, _counting = threading.Lock(), threading.Lock()
_latest: Snapshot | None = None
_may_lag = False


def spare_running_runs() -> None:
    """Lets this process's readers lag behind a run, which their copying would otherwise slow."""
    global _may_lag
    _may_lag = True


@contextmanager
def snapshot_of(file: Path) -> Iterator[Snapshot]:
    """It holds all that was stored before the call. A missing or empty file gives empty tables."""
    global _latest
    asked = time.monotonic()
    with files.translated_errors(file):
        # One at a time, since threads that overlapped would never let go of the process's lock.
        with _taking:
            if _latest is None or not _serves(_latest, file, asked):
                former, _latest = _latest, Snapshot(file)
                if former:
                    former.hold(-1)
            snapshot = _latest
            snapshot.hold(1)
        try:
            yield snapshot
        finally:
            snapshot.hold(-1)


def _serves(kept: Snapshot, file: Path, asked: float) -> bool:
    is_recent = asked < kept.begun or (_may_lag and asked < kept.rests_until)
    return kept.file == file and (is_recent or kept.state == _settled_state(file))


def _settled_state(file: Path) -> Hashable | None:
    """None for a file so fresh that another write might leave its time as it is."""
    state = files.state_of(file)
    is_fresh = any(time.time() - part.changed / 1e9 < _SETTLING_SECONDS for part in state)
    return None if is_fresh else state or None
