"""All that a results file holds, read at one moment and checked, for copying into another."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import Connection, select

from db import files, models
from db.errors import StoreError
from db.reading import snapshot_of

Record: TypeAlias = dict[str, Any]  # a row, by column


@dataclass(frozen=True)
class Contents:
    hosts: list[Record]
    cards: list[Record]
    runs: list[Record]
    commits: list[Record]
    cases: list[Record]
    links: list[Record]
    rounds: dict[int, list[Record]]  # by case
    measurements: dict[int, list[Record]]  # by case
    samples: dict[int, list[Record]]  # by measurement


def records(link: Connection, model: type[models.Base], **equal: object) -> list[Record]:
    """In the order of their keys."""
    table = model.__table__
    query = select(table).filter_by(**equal).order_by(*table.primary_key)
    return [dict(row) for row in link.execute(query).mappings()]


def read_contents(path: files.StorePath) -> Contents:
    file = files.locate(path)
    try:
        with snapshot_of(file) as snapshot, snapshot.connect(json.loads) as link:
            if snapshot.revision is None:
                problem = "is empty" if file.exists() else "does not exist"
                raise StoreError(f"{file} {problem}\n  Name a results file.")
            if not _is_sound(link):
                raise files.damaged(file)
            return Contents(
                records(link, models.Host),
                records(link, models.Card),
                records(link, models.Run),
                records(link, models.Commit),
                records(link, models.Case),
                records(link, models.RunCase),
                _grouped(records(link, models.Round), "case_id"),
                _grouped(records(link, models.Measurement), "case_id"),
                _grouped(records(link, models.Samples), "measurement_id"),
            )
    except (ValueError, TypeError) as error:  # a cell that is no longer JSON or a date
        raise files.damaged(file) from error


def _is_sound(link: Connection) -> bool:
    homeless = (
        "SELECT 1 FROM cases WHERE (run_id, id) NOT IN (SELECT run_id, case_id FROM run_cases)"
    )
    return link.exec_driver_sql("PRAGMA quick_check").scalar() == "ok" and not any(
        link.exec_driver_sql(faults).first() for faults in ("PRAGMA foreign_key_check", homeless)
    )


def _grouped(rows: Iterable[Record], column: str) -> dict[int, list[Record]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups
