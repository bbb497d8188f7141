"""A run's comparison as tables: of one workload, or of one subject at every workload."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from runner.jobs import Params
from runner.results import PREPARE
from runner.views.headlines.columns import (
    MANY_COLUMNS,
    OTHER,
    column_title,
    divide_columns,
    sectioned,
    subject_of,
    table_key,
)
from runner.views.headlines.groups import CohortComparison, Column, Entry, Group
from runner.views.table import Cell, Label, Line, Section, Table, scheme_label

_WIDEST = 12  # columns, in a table of every subject
_TITLES = {
    "time": "median time of one call",
    PREPARE: "time of precomputation",
    "size": "serialized size",
    OTHER: "other metrics",
}


def workload_table(
    compared: CohortComparison, entries: Sequence[Entry], columns: list[Column], subject: str = ""
) -> Table:
    """Its corner names the subject. Without one, it may hold columns of any."""
    lines = [_line(entry, columns) for entry in entries if entry.cells]
    origin = _origin(lines)
    corner = (subject or "scheme") + f" ({origin})" * (origin != "measured")
    headings = [Label(column_title(column, subject)) for column in columns]
    table = Table("", Label(corner), headings, [Section(Label(""), lines)], origin=origin)
    # A family's tables all lie the same way.
    widest = max(Counter(map(subject_of, compared.columns)).values(), default=0)
    if widest > max(MANY_COLUMNS, len(lines)) or len(columns) > max(_WIDEST, len(lines)):
        table = table.turned()
    failed = (_line(entry, []) for entry in entries if entry.case.status != "ok")
    table.sections[0].lines.extend(replace(e, cells=[Cell()] * len(table.headings)) for e in failed)
    return table


def _origin(lines: list[Line]) -> str:
    origins = {cell.row.origin for line in lines for cell in line.cells if cell.row}
    return origins.pop() if len(origins) == 1 else "measured"


def comparison_tables(compared: CohortComparison) -> Iterator[Table]:
    """One for each subject, with a section for each workload."""
    divided = divide_columns(compared.columns)
    for index, (subject, columns) in enumerate(divided.items()):
        # A failed case has nothing to show, so it is named in the first table alone.
        workloads = _workloads(compared.groups, columns, with_failures=not index)
        corner, headings = "scheme", [Label(column_title(column, subject)) for column in columns]
        lines = [line for _, each in workloads for line in each]
        schemes = list(dict.fromkeys(line.label for line in lines))
        # On its side, a table has no line in which to say that a case failed.
        if len(columns) > max(MANY_COLUMNS, len(schemes)) and not any(e.failure for e in lines):
            workloads, corner, headings = _on_its_side(workloads, headings, schemes), "", schemes
        at, sections = sectioned(workloads, compared.cohort.parameters)
        if sections:
            yield Table(
                f"{compared.cohort.title}: {_TITLES.get(subject, subject)}{at}",
                Label(corner),
                headings,
                sections,
                _prepare_notes(subject) if PREPARE in divided else [],
                table_key(*compared.cohort.families, subject),
                origin=_origin(lines),
            )


def _prepare_notes(subject: str) -> list[str]:
    if subject == PREPARE:
        return ["It is paid once, and is not ranked: a scheme that needs none has no figure."]
    if subject == "time":
        return ["Precomputation is paid once, and is not included: it has a table of its own."]
    return []


def _workloads(
    groups: list[Group], columns: list[Column], *, with_failures: bool
) -> list[tuple[Params, list[Line]]]:
    """Groups that differ only in what these columns do not depend on are shown once."""
    distinct: dict[tuple[int, ...], tuple[Params, Params, list[Line]]] = {}
    for group in groups:
        rows = [entry.cells[c] for entry in group.entries for c in columns if c in entry.cells]
        failed = [entry for entry in group.entries if with_failures and entry.case.status != "ok"]
        shown = [entry for entry in group.entries if not entry.cells.keys().isdisjoint(columns)]
        used = {name for row in rows for name in row.params}
        params = {name: value for name, value in group.params.items() if name in used or failed}
        if lines := [_line(entry, columns) for entry in (*shown, *failed)]:
            distinct.setdefault(tuple(map(id, (*rows, *failed))), (params, group.params, lines))
    uses = Counter(frozenset(params.items()) for params, _, _ in distinct.values())
    return [
        (params if uses[frozenset(params.items())] == 1 else whole, lines)
        for params, whole, lines in distinct.values()
    ]


def _line(entry: Entry, columns: list[Column]) -> Line:
    case = entry.case
    return Line(
        scheme_label(case.card, case.curve, case.params),
        [Cell(entry.cells.get(column), column in entry.best) for column in columns],
        "" if case.status == "ok" else f"failed: {case.status.replace('_', ' ')}",
    )


def _on_its_side(
    workloads: list[tuple[Params, list[Line]]], headings: list[Label], schemes: list[Label]
) -> list[tuple[Params, list[Line]]]:
    """A line for each quantity, under only the parameters that it depends on."""
    turned: dict[tuple[Any, ...], dict[Label, dict[Label, Cell]]] = defaultdict(dict)
    for params, lines in workloads:
        for index, heading in enumerate(headings):
            cells = {line.label: line.cells[index] for line in lines if line.cells[index].row}
            if not cells:
                continue
            used = {name for cell in cells.values() if cell.row for name in cell.row.params}
            place = tuple(item for item in params.items() if item[0] in used)
            known = turned[place].get(heading, {})
            if cells.keys() >= known.keys():
                turned[place][heading] = cells
            else:  # the best were marked among other rivals
                turned[place][heading] = {k: Cell(c.row) for k, c in cells.items()} | known
    return [
        (
            dict(place),
            [
                Line(heading, [cells.get(scheme, Cell()) for scheme in schemes])
                for heading, cells in turned[place].items()
            ],
        )
        for place in sorted(turned, key=len)
    ]
