"""The one connection through which a run or a merge writes."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, StaticPool, create_engine

from db import copies, files
from db.mounts import is_local, only_from_this_machine
from db.writing.measurements import storable
from db.writing.transaction import Transaction

# Their sum stays under the 5 s after which a copy of the file alone must hold a result.
_CHECKPOINT_SECONDS = 1.5
_LOOK_SECONDS = 0.25
_READERS_SECONDS = 2.5
# Another program may read for hours, and must not slow the run meanwhile.
_READERS_AGAIN_SECONDS = 0.05
_RETRY_SECONDS = 0.02

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def _to_json(value: Any) -> str:
    return storable(_ENCODER.encode(value))


def _set_journal_mode(connection: sqlite3.Connection, mode: str) -> None:
    # SQLite does not always apply its busy timeout to this statement.
    deadline = time.monotonic() + files.BUSY_SECONDS
    while True:
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)


class Writer:
    """Keeps moving what is committed from the log into the file.

    A run on a local disk leaves the file in WAL mode: in any other, one open query of another
    program would lock the next run out. With `keeps_journal` the mode stays as it is.
    """

    def __init__(
        self, path: files.StorePath, tell: Callable[[str], None], *, keeps_journal: bool = False
    ) -> None:
        self._tell = tell
        files.check_writable(path)
        self.path = files.locate(path)
        with files.translated_errors(self.path), ExitStack() as held:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(only_from_this_machine(self.path))
            revision = files.look_at(self.path, lambda file: copies.require_whole(file, self.path))
            self._connection = held.enter_context(closing(files.connect(self.path, "mode=rwc")))
            self._choose_journal(keeps_journal)
            # An upgrade may drop and rebuild a table that others refer to.
            self._connection.execute(f"PRAGMA foreign_keys = {revision == files.REVISION}")
            self._mark = copies.open_mark(self.path)
            self._held = held.pop_all()
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: self._connection,
            poolclass=StaticPool,
            json_serializer=_to_json,
        )
        self._lock = threading.Lock()
        self._has_written = False
        self._is_behind = False  # the log holds commits that the file lacks
        self._is_held_back = False  # by a reader, at the last checkpoint
        self._due = 0.0
        self._closed = threading.Event()
        threading.Thread(target=self._keep_current, name="checkpoints", daemon=True).start()

    def _choose_journal(self, keeps_journal: bool) -> None:
        if not is_local(self.path):
            if files.expects_log(self.path):
                with closing(files.connect(self.path, "mode=rw")) as connection:
                    # This keeps the log's index out of shared memory, which is not to be had here.
                    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                    _set_journal_mode(connection, "DELETE")
        elif not keeps_journal:
            _set_journal_mode(self._connection, "WAL")
            # With a log this stays sound after a power cut, and no commit waits for a disk.
            self._connection.execute("PRAGMA synchronous = NORMAL")
        # SQLite's own checkpoints wait for no reader, and so can leave the file half new.
        self._connection.execute("PRAGMA wal_autocheckpoint = 0")

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """The first also creates or upgrades the tables, so if it fails the file is as it was."""
        with self._lock, files.translated_errors(self.path):
            with self._engine.begin() as link:
                # A transaction that took the write lock only later could not wait for another run.
                link.exec_driver_sql("BEGIN IMMEDIATE")
                if not self._has_written:
                    self._upgrade(link)
                copies.set_mark(self._connection, self._mark)
                yield Transaction(link)
            if not self._has_written:
                self._connection.execute("PRAGMA foreign_keys = ON")
            self._has_written = self._is_behind = True
            self._checkpoint_if_due()

    def _upgrade(self, link: Connection) -> None:
        if files.stored_revision(self._connection, self.path) != files.REVISION:
            from db.migrations import upgrade  # Alembic is slow to load, and seldom needed

            copies.stop_tallies(self._connection)
            upgrade(link)
        copies.start_tallies(self._connection)

    def _keep_current(self) -> None:
        """A long case may follow a commit, with no transaction for hours."""
        while not self._closed.wait(_LOOK_SECONDS):
            with self._lock, suppress(sqlite3.Error):  # the next transaction meets the same fault
                self._checkpoint_if_due()

    def _checkpoint_if_due(self) -> None:
        if self._is_behind and not self._closed.is_set() and time.monotonic() >= self._due:
            self._catch_up()
            self._due = time.monotonic() + _CHECKPOINT_SECONDS

    def _catch_up(self) -> None:
        patience = _READERS_AGAIN_SECONDS if self._is_held_back else _READERS_SECONDS
        self._is_behind = not self._checkpoint("FULL", patience)
        if self._is_behind and not self._is_held_back:
            self._tell(
                f"note: another program holds {self.path} open, which keeps the newest results in"
                " its -wal file. Close that program before you copy the file, or copy both."
            )
        self._is_held_back = self._is_behind

    def _checkpoint(self, mode: str, patience: float) -> bool:
        """Whether all of the log is in the file now. It is so wherever there is no log."""
        execute, deadline = self._connection.execute, time.monotonic() + patience
        execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
        try:
            while True:
                busy, logged, moved = execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
                if (is_whole := not busy or logged == moved >= 0) or time.monotonic() > deadline:
                    return bool(is_whole)
                time.sleep(_RETRY_SECONDS)  # SQLite does not wait for another run's checkpoint
        finally:
            execute(f"PRAGMA busy_timeout = {files.BUSY_SECONDS * 1000:.0f}")

    def close(self) -> None:
        """Leaves the file whole, unless another program's reading prevents that."""
        self._closed.set()
        with self._lock, files.translated_errors(self.path), self._held:
            self._catch_up()
            if self._has_written and not self._is_behind:
                copies.set_mark(self._connection, copies.CLOSED)
            self._checkpoint("TRUNCATE", _READERS_AGAIN_SECONDS)
