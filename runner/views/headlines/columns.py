"""How a comparison divides into tables and sections."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from runner.jobs import Params
from runner.metrics import RANKED_METRICS
from runner.results import PREPARE
from runner.units import format_params
from runner.views.headlines.groups import Column
from runner.views.table import Label, Line, Section

OTHER = "other"  # the table of a family's own metrics
SUBJECTS = ("time", PREPARE, "size", OTHER)
MANY_COLUMNS = 8  # past this, a table with fewer schemes than columns reads better on its side
_OWN_TABLE = 4  # an operation with this many metrics of its own gets a table to itself


def divide_columns(columns: list[Column]) -> dict[str, list[Column]]:
    """By one of SUBJECTS, or by the name of an operation that has a table to itself."""
    own = Counter(column.operation for column in columns if subject_of(column) == OTHER)
    tables: dict[str, list[Column]] = {subject: [] for subject in SUBJECTS}
    for column in columns:
        subject = subject_of(column)
        is_apart = subject == OTHER and own[column.operation] >= _OWN_TABLE
        tables.setdefault(column.operation if is_apart else subject, []).append(column)
    return {subject: chosen for subject, chosen in tables.items() if chosen}


def subject_of(column: Column) -> str:
    if column.metric not in RANKED_METRICS:
        return OTHER
    return PREPARE if (column.operation, column.metric) == (PREPARE, "time") else column.metric


def column_title(column: Column, subject: str) -> str:
    """It leaves out what the table's subject says, if it has one."""
    if subject and subject not in SUBJECTS:
        return column.metric
    serves = f"for {column.serves}" if column.serves else ""
    operation = "" if serves and subject == PREPARE else column.operation
    metric = "" if column.metric in RANKED_METRICS else column.metric
    return " ".join(filter(None, [operation, serves, metric]))


def sectioned(
    workloads: Sequence[tuple[Params, list[Line]]], declared: Mapping[str, Any]
) -> tuple[str, list[Section]]:
    """The end of a title with the values that all workloads share, and sections for the rest."""
    shared = {
        name: value
        for name, value in (workloads[0][0] if workloads else {}).items()
        if all(params.get(name) == value for params, _ in workloads)
    }

    def label(params: Params) -> Label:
        return Label(format_params({k: v for k, v in params.items() if k not in shared}, declared))

    at = f", at {format_params(shared, declared)}" if shared else ""
    return at, [Section(label(params), lines) for params, lines in workloads]


def table_key(*words: str) -> str:
    return re.sub("[^a-z0-9]+", "-", "-".join(words).lower()).strip("-")[:60]
