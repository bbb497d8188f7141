"""The tables of a run: its comparison, its devices and its ranking."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from runner.catalog.parameters import Parameter
from runner.jobs import Params
from runner.recommendation import Contender, Recommendation
from runner.results import METRICS, PREPARE, Row, value_order
from runner.units import format_params
from runner.views.summary import CohortComparison, Column, Entry, Group
from runner.views.table import Cell, Label, Line, Section, Table, scheme_label
from runner.views.tabulation import MANY_COLUMNS, OTHER, column_title, divide_columns
from runner.views.text import sentence

_TITLES = {
    "time": "median time of one call",
    PREPARE: "time of precomputation",
    "size": "serialized size",
    OTHER: "other metrics",
}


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
        shared, sections = _sections(workloads, compared.cohort.parameters)
        title = f"{compared.cohort.title}: {_TITLES.get(subject, subject)}"
        if sections:
            yield Table(
                f"{title}, at {shared}" if shared else title,
                Label(corner),
                headings,
                sections,
                _prepare_notes(subject) if PREPARE in divided else [],
                _key(*compared.cohort.families, subject),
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


def _sections(
    workloads: Sequence[tuple[Params, list[Line]]], declared: Mapping[str, Parameter]
) -> tuple[str, list[Section]]:
    """The values that all workloads share, and sections that are titled by the rest."""
    shared = {
        name: value
        for name, value in (workloads[0][0] if workloads else {}).items()
        if all(params.get(name) == value for params, _ in workloads)
    }
    sections = [
        Section(
            Label(format_params({k: v for k, v in params.items() if k not in shared}, declared)),
            each,
        )
        for params, each in workloads
    ]
    return format_params(shared, declared), sections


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


def device_tables(predictions: Iterable[Row]) -> Iterator[Table]:
    subjects: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in predictions:
        subjects[row.card.family, row.operation].append(row)
    for (family, operation), rows in sorted(subjects.items()):
        card = rows[0].card
        shared, sections = _sections(_device_workloads(rows), card.parameters)
        title = f"{card.family_title}: {operation} on a device, predicted from operation counts"
        reasons = (sentence(f"{row.card.name}: {row.reason}") for row in rows if row.reason)
        yield Table(
            f"{title}, at {shared}" if shared else title,
            Label("scheme"),
            [Label(metric) for metric in METRICS],
            sections,
            list(dict.fromkeys(reasons)),
            _key(family, operation, "device"),
            origin="predicted",
        )


def _device_workloads(rows: list[Row]) -> list[tuple[Params, list[Line]]]:
    found: dict[tuple[Any, ...], dict[Label, dict[str, Cell]]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: (row.card.name, row.curve or "")):
        workload = tuple(row.card.without_options(row.params).items())
        cells = found[workload].setdefault(scheme_label(row.card, row.curve, row.params), {})
        cells[row.metric] = Cell(row, words="too large" * (row.status == "out_of_memory"))
    return [
        (
            dict(workload),
            [
                Line(label, [cells.get(metric, Cell()) for metric in METRICS])
                for label, cells in found[workload].items()
            ],
        )
        for workload in sorted(found, key=lambda items: [value_order(v) for _, v in items])
    ]


def ranking_table(answer: Recommendation) -> Table:
    def line(each: Contender) -> Line:
        label = scheme_label(each.card, each.curve, each.options)
        costs = []
        for cost in answer.columns:
            figure = each.figures.get(cost)
            row = replace(figure.total, origin=figure.exported()["origin"]) if figure else None
            costs.append(Cell(row, each.rank == 1 and cost == answer.objective))
        return Line(
            replace(label, text=f"{each.rank}{'=' if each.tied else '.'} {label.text}"),
            [
                *costs,
                Cell(words=f"{each.security} bits"),
                Cell(words=each.card.notion or "not stated"),
                Cell(words="yes" if each.on_front else "no"),
            ],
        )

    notes = ["Pareto: no other scheme here is as good in every cost and better in one."]
    notes += ["= marks a tie."] * any(each.tied for each in answer.ranking)
    if needs := answer.needs.words():
        notes.append(f"Needs: {' '.join(needs)}.")
    title = f"Ranking by {answer.objective}"
    return Table(
        f"{title}, at {answer.workload_text}" if answer.workload else title,
        Label("scheme"),
        [Label(text) for text in (*answer.columns, "security", "notion", "Pareto")],
        [Section(Label(""), [line(each) for each in answer.ranking])],
        notes,
        key="ranking",
        best="the winner, and any that ties with it",
    )


def _key(*words: str) -> str:
    return re.sub("[^a-z0-9]+", "-", "-".join(words).lower()).strip("-")[:60]
