"""The driver's connection to a results file."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, cast

from sqlalchemy import QueuePool, create_engine, event
from sqlalchemy.orm import Session

from db import files

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def storable(text: str) -> str:
    """Replaces the lone surrogates by which Python carries undecodable bytes."""
    return text.encode(errors="replace").decode()


def _to_json(value: Any) -> str:
    return storable(_ENCODER.encode(value))


def _set_journal_mode(connection: sqlite3.Connection, mode: str, patience: float) -> None:
    # SQLite does not always apply its busy timeout to this statement.
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


class Writer:
    """Creates the file if need be, and keeps it in WAL mode until `close`."""

    def __init__(self, path: files.StorePath) -> None:
        files.check_writable(path)
        self.path = files.locate(path)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, json_serializer=_to_json
        )
        # A transaction that took the write lock only later could not wait for another run.
        event.listen(self._engine, "begin", lambda link: link.exec_driver_sql("BEGIN IMMEDIATE"))
        try:
            with files.translated_errors(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._migrate()
                with closing(self._engine.raw_connection()) as pooled:
                    connection = cast(sqlite3.Connection, pooled.driver_connection)
                    _set_journal_mode(connection, "WAL", files.BUSY_SECONDS)
                    # With a log this stays sound after a power cut, and no commit waits for a disk.
                    connection.execute("PRAGMA synchronous = NORMAL")
        except BaseException:
            self._engine.dispose()
            raise

    def _connect(self) -> sqlite3.Connection:
        connection = files.connect(self.path, "mode=rwc")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _migrate(self) -> None:
        with self._engine.begin() as link:
            connection = cast(sqlite3.Connection, link.connection.driver_connection)
            if files.stored_revision(connection, self.path) != files.REVISION:
                from db.migrations import upgrade  # Alembic is slow to load, and seldom needed

                connection.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
                upgrade(link)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        with (
            files.translated_errors(self.path),
            Session(self._engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    def close(self) -> None:
        """Moves the log into the file, so that the file can be copied alone."""
        self._engine.dispose()
        with (
            files.translated_errors(self.path),
            closing(files.connect(self.path, "mode=rw")) as connection,
        ):
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            connection.execute("PRAGMA busy_timeout = 0")
            # This fails while another run has the file open; the last to close succeeds.
            with suppress(sqlite3.OperationalError):
                _set_journal_mode(connection, "DELETE", patience=0.5)
