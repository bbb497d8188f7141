"""Opens results files, and refuses every other file without touching it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

from db.errors import StoreError
from db.mounts import is_local

StorePath: TypeAlias = str | os.PathLike[str]

APPLICATION_ID = int.from_bytes(b"PRBN")
# The newest migration. Readers compare it without the cost of loading Alembic.
REVISION = "0002"
BUSY_SECONDS = 30.0

COPY_AGAIN = (
    "If it is a copy, copy the original's -wal or -journal file with it,"
    " or make it with `pairbench merge ORIGINAL --db COPY`."
)
_ANOTHER_FILE = "Name another file; this one was left as it is."
_FULL = "cannot grow: the disk is full", "Free space, then add resume=true."
_NO_LOCKS = "cannot be locked", "Mount its file system with locks, or name a file on a local disk."
_FAULTS = {
    sqlite3.SQLITE_NOTADB: ("is not a pairbench results file", _ANOTHER_FILE),
    sqlite3.SQLITE_CORRUPT: ("is truncated or damaged", COPY_AGAIN),
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: _FULL,
    sqlite3.SQLITE_IOERR: ("met a disk error", "Check that the disk is sound and not full."),
    sqlite3.SQLITE_READONLY: ("is read-only", "Make it and its folder writable."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Check its permissions and its folder's."),
    sqlite3.SQLITE_BUSY: ("is locked by another program", "Close that program and try again."),
    sqlite3.SQLITE_IOERR_LOCK: _NO_LOCKS,
    sqlite3.SQLITE_IOERR_RDLOCK: _NO_LOCKS,
}


def locate(path: StorePath) -> Path:
    # Links are followed because SQLite keeps its log beside the real file.
    try:
        return Path(path).expanduser().resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise StoreError(f"{path} is not a usable path: {error}\n  Name another file.") from error


def _fault(path: Path, code: int) -> StoreError:
    problem, fix = _FAULTS[code]
    return StoreError(f"{path} {problem}\n  {fix}")


def damaged(path: Path) -> StoreError:
    return _fault(path, sqlite3.SQLITE_CORRUPT)


@contextmanager
def translated_errors(path: Path) -> Iterator[None]:
    """Turns what SQLite and the system say of a file into a StoreError."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}\n  Name another file.") from error
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors
        if not isinstance(cause, sqlite3.DatabaseError):
            raise
        extended = getattr(cause, "sqlite_errorcode", 0)
        if (code := extended if extended in _FAULTS else extended & 0xFF) in _FAULTS:
            raise _fault(path, code) from error
        raise StoreError(f"{path} cannot be used: {cause}\n  Name another file.") from error


def connect(path: Path, options: str) -> sqlite3.Connection:
    """A connection that begins no transaction by itself."""
    return sqlite3.connect(
        f"{path.as_uri()}?{options}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


class PartState(NamedTuple):
    path: Path
    inode: int
    size: int
    changed: int  # nanoseconds since the epoch


def state_of(path: Path) -> tuple[PartState, ...]:
    """Of the file, and of its log or journal if it has one."""
    parts = []
    for part in (path, Path(f"{path}-wal"), Path(f"{path}-journal")):
        with suppress(OSError):
            found = part.stat()
            parts.append(PartState(part, found.st_ino, found.st_size, found.st_mtime_ns))
    return tuple(parts)


def _has(path: Path, companion: str) -> bool:
    return Path(f"{path}-{companion}").exists()


def expects_log(path: Path) -> bool:
    """Whether it is in WAL mode."""
    # SQLite refuses to open a file in WAL mode without locks. Reading the header ourselves would
    # be plainer, but closing any descriptor drops all of this process's locks on the file.
    with closing(connect(path, "mode=ro&nolock=1")) as probe:
        try:
            probe.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN
    return False


def stored_revision(connection: sqlite3.Connection, path: Path) -> str | None:
    """The schema's revision, or None for an empty file. Refuses what we must not use."""
    application, tables, page_size = connection.execute(
        "SELECT application_id, (SELECT count(*) FROM sqlite_master), page_size"
        " FROM pragma_application_id, pragma_page_size"
    ).fetchone()
    # SQLite overlooks a cut inside the last page, and takes a file of one byte for an empty one.
    ragged = path.stat().st_size % page_size != 0 and not _has(path, "wal")
    if application == 0 and tables == 0 and not ragged:
        return None
    if application != APPLICATION_ID:
        raise _fault(path, sqlite3.SQLITE_NOTADB)
    versions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
    if ragged or len(versions) != 1:
        raise damaged(path)
    revision = str(versions[0][0])
    if len(revision) != len(REVISION) or revision > REVISION:
        raise StoreError(
            f"{path} was written by a newer pairbench\n  Upgrade pairbench, or name another file."
        )
    return revision


def look_at(path: Path, use: Callable[[sqlite3.Connection], object]) -> str | None:
    """Lets `use` read one state of the file, perhaps more than once, and changes nothing.

    Returns the file's revision, or None for a missing or empty file, which is not handed to `use`.
    """

    def read(file: Path, options: str) -> str | None:
        with closing(connect(file, options)) as connection:
            connection.execute("BEGIN")
            if revision := stored_revision(connection, path):
                use(connection)
            return revision

    def read_without_locks() -> str | None:
        if len(before) == 1:  # SQLite would make a log just to read it, and leave that behind
            return read(path, "mode=ro&immutable=1")
        with TemporaryDirectory() as folder:  # recovery writes, so it is done to a copy
            for part in before:
                shutil.copyfile(part.path, Path(folder, part.path.name))
            return read(Path(folder, path.name), "mode=rw")

    with translated_errors(path):
        if not path.exists():
            return None
        if not path.is_file():
            kind = "a folder" if path.is_dir() else "not a regular file"
            raise StoreError(f"{path} is {kind}\n  Name a file, such as results.sqlite.")
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            before = state_of(path)
            if not expects_log(path) or (
                _has(path, "wal") and _has(path, "shm") and is_local(path)
            ):
                try:
                    return read(path, "mode=ro")
                except sqlite3.OperationalError as error:
                    # Any other fault is one of recovery or of locking, which a reader can avoid.
                    if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                        raise
            # No lock keeps a run from starting meanwhile, so the outcome counts only if none did.
            try:
                revision = read_without_locks()
            except (sqlite3.DatabaseError, OSError, StoreError):
                if state_of(path) == before:
                    raise
            else:
                if state_of(path) == before:
                    return revision
            if time.monotonic() > deadline:
                raise _fault(path, sqlite3.SQLITE_BUSY)


def holds_results(path: Path) -> bool:
    """False for a missing or empty file, True for one of ours, and an error for anything else."""
    return look_at(path, lambda _: None) is not None


def check_writable(path: StorePath) -> None:
    """Refuses a path that a run could not store its results in. Creates nothing."""
    file = locate(path)
    holds_results(file)
    with translated_errors(file):
        folder = next(parent for parent in file.parents if parent.exists())
        if not folder.is_dir():
            raise StoreError(f"{file} cannot be made: {folder} is a file\n  Name another file.")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise StoreError(
                f"{file} cannot be written: {folder} is read-only\n  Name a file elsewhere."
            )
        if file.exists() and not os.access(file, os.W_OK):
            raise _fault(file, sqlite3.SQLITE_READONLY)
