"""Tells a whole copy of a results file from one whose pages are of several moments.

SQLite has no checksum, and such a copy can look sound while it lacks some of a case's rows.
So triggers keep a sum over each table's rows, also when another program edits them.
"""

import sqlite3
from pathlib import Path

from db import files
from db.errors import StoreError
from db.models import Base, Tally

CLOSED = 0  # a mark
_PREFIX = "tally_"


def stop_tallies(connection: sqlite3.Connection) -> None:
    """Their triggers name columns, which a migration may change."""
    for name in _triggers(connection):
        connection.execute(f"DROP TRIGGER {_quoted(name)}")


def start_tallies(connection: sqlite3.Connection) -> None:
    """Unless all are kept already."""
    tables = sorted(Base.metadata.tables.keys() - {Tally.__tablename__})
    if _tallies(connection).keys() >= set(tables):
        return
    stop_tallies(connection)
    connection.execute("DELETE FROM tallies")
    for table in tables:
        columns = _columns(connection, table)
        total = _total(connection, table, columns)
        connection.execute("INSERT INTO tallies VALUES (?, ?)", (table, total))
        new, old = (_weight(columns, row) for row in ("new", "old"))
        for event, change in (("insert", new), ("delete", f"-{old}"), ("update", f"{new} - {old}")):
            connection.execute(
                f"CREATE TRIGGER {_PREFIX}{table}_{event} AFTER {event} ON {table} BEGIN"
                f" UPDATE tallies SET total = total + {change} WHERE name = '{table}'; END"
            )


def _triggers(connection: sqlite3.Connection) -> dict[str, str]:
    query = f"SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND name GLOB '{_PREFIX}*'"
    return dict(connection.execute(query))


def _tallies(connection: sqlite3.Connection) -> dict[str, tuple[int, dict[str, str]]]:
    """By table, each with the columns that its triggers sum: a user may have added others."""
    triggers = _triggers(connection)
    return {
        table: (total, {c: t for c, t in _columns(connection, table).items() if f"new.{c}" in sql})
        for table, total in connection.execute("SELECT name, total FROM tallies").fetchall()
        if (sql := triggers.get(f"{_PREFIX}{table}_insert"))
    }


def _columns(connection: sqlite3.Connection, table: str) -> dict[str, str]:
    """Each one's quoted name and its type."""
    found = connection.execute("SELECT name, type FROM pragma_table_info(?)", (table,))
    return {_quoted(name): kind for name, kind in found}


def _weight(columns: dict[str, str], row: str) -> str:
    """Files hold sums of this, so it can never change. Long and inexact cells are left out."""
    terms = {"INTEGER": "{} % 1000003", "BOOLEAN": "{} % 2", "TEXT": "length({})"}
    cells = (terms[kind].format(f"{row}.{name}") for name, kind in columns.items() if kind in terms)
    return f"({' + '.join(['1', *(f'ifnull({cell}, 0)' for cell in cells)])})"


def _total(connection: sqlite3.Connection, table: str, columns: dict[str, str]) -> int:
    query = f"SELECT sum({_weight(columns, 'stored')}) FROM {_quoted(table)} AS stored"
    return int(connection.execute(query).fetchone()[0] or 0)


def _quoted(name: object) -> str:
    return '"{}"'.format(str(name).replace('"', '""'))


def open_mark(file: Path) -> int:
    """A file bears it while it is written. A copy has another inode, and so the wrong mark."""
    return file.stat().st_ino % (2**31 - 1) + 1


def _stored_mark(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def set_mark(connection: sqlite3.Connection, mark: int) -> None:
    """In the header, which a copy reads first."""
    if _stored_mark(connection) != mark:
        connection.execute(f"PRAGMA user_version = {mark}")


def require_whole(connection: sqlite3.Connection, file: Path) -> None:
    """`connection` reads `file`, or a snapshot of it."""
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'tallies'").fetchone():
        for table, (total, columns) in _tallies(connection).items():
            if _total(connection, table, columns) != total:
                raise StoreError(
                    f"{file} is damaged, or was edited: its table {table} fails its checksum\n"
                    f"  {files.COPY_AGAIN}\n"
                    "  If you edited it, as with REPLACE, run DELETE FROM tallies in it."
                )
        was_open = _stored_mark(connection) not in (CLOSED, open_mark(file))
    else:
        was_open = files.expects_log(file)  # format 0001 was in WAL mode only during a run
        if was_open and not connection.execute("SELECT 1 FROM runs").fetchone():
            raise files.damaged(file)  # its run is in a log that was left behind
    # Only this compares the indexes with their tables, and it is too slow for every file.
    if was_open and connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise files.damaged(file)
