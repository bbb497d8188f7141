"""Writes to a results file: a `Writer` holds it open, and a `Transaction` changes its rows."""

from db.writing.measurements import delete_measurements, unused_ids
from db.writing.transaction import CaseState, Transaction
from db.writing.writer import Writer

__all__ = ["CaseState", "Transaction", "Writer", "delete_measurements", "unused_ids"]
