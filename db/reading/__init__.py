"""Reads a results file, from a private snapshot. It never creates or changes one."""

from db.reading.decoding import read_json
from db.reading.reader import (
    Place,
    Raw,
    Reader,
    Resumable,
    StoredCard,
    StoredCommit,
    StoredRound,
    StoredRun,
    read,
)
from db.reading.selection import CaseHead, Selection
from db.reading.snapshot import snapshot_of, spare_running_runs

__all__ = [
    "CaseHead",
    "Place",
    "Raw",
    "Reader",
    "Resumable",
    "Selection",
    "StoredCard",
    "StoredCommit",
    "StoredRound",
    "StoredRun",
    "read",
    "read_json",
    "snapshot_of",
    "spare_running_runs",
]
