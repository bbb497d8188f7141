"""A run's headline figures at one workload, as a table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.controls import paged
from runner.jobs import Params
from runner.results import Results, fairness_notes
from runner.stats import describe_flag
from runner.units import format_interval, format_params, format_value
from runner.views.palette import Look
from runner.views.summary import CohortComparison, Column, Entry, Group, blank_tables, fill_in

WORKLOAD = "workload"  # the key of the table that is shown
_PAGE = 20


class Table(NamedTuple):
    compared: CohortComparison
    group: Group

    @property
    def workload(self) -> str:
        return format_params(self.group.params, self.compared.cohort.parameters)

    @property
    def key(self) -> str:
        return f"{self.compared.cohort.name} {self.workload}".strip()


def tables_of(results: Results, run_id: int) -> dict[str, Table]:
    """They have no figures yet."""
    blanks = blank_tables(results, run_id)
    tables = (Table(compared, group) for compared in blanks for group in compared.groups)
    return {table.key: table for table in tables}


def filled(results: Results, run_id: int, tables: Iterable[Table]) -> list[Table]:
    found = []
    for _, members in groupby(tables, key=lambda table: table.compared.cohort.name):
        blanks = list(members)
        blank = replace(blanks[0].compared, groups=[table.group for table in blanks])
        compared = fill_in(results, run_id, blank)
        found += [Table(compared, group) for group in compared.groups]
    return found


def likeliest(tables: Mapping[str, Table], decided: Params) -> Table:
    """That of the answer; or else the largest workload at which most schemes meet."""

    def merit(table: Table) -> tuple[bool, int]:
        params = table.group.params
        return bool(params) and params.items() <= decided.items(), len(table.group.entries)

    return max(reversed(list(tables.values())), key=merit)


def workload_control(tables: Mapping[str, Table], shown: Table) -> list[Component]:
    groups: dict[str, list[dict[str, str]]] = {}
    for key, table in tables.items():
        title = table.compared.cohort.title
        groups.setdefault(title, []).append(ui.option(key, table.workload or title))
    options = [{"group": title, "items": items} for title, items in groups.items()]
    control = html.Div(ui.select(WORKLOAD, "Workload", options, shown.key), className="wide")
    return [ui.controls([control])] if len(tables) > 1 else []


def figures(table: Table, looks: Mapping[str, Look], query: Query) -> list[Component]:
    entries, pager = paged(table.group.entries, query, _PAGE)
    columns = [c for c in table.compared.columns if any(c in entry.cells for entry in entries)]
    rows = [row for entry in entries for row in entry.cells.values()]
    if len(columns) > max(12, len(entries)):  # which reads better turned over
        head = ["Figure", *(_name(entry, looks) for entry in entries)]
        body = [[_title(column), *(_cell(e, column) for e in entries)] for column in columns]
    else:
        head = ["Scheme", *map(_title, columns)]
        body = [[_name(entry, looks), *(_cell(entry, c) for c in columns)] for entry in entries]
    flags = {name: describe_flag(name) for row in rows for name in row.flags}
    caption = ["Medians for one call. The best of each figure, and all that tie with it, are bold."]
    caption += [f"{flag.mark} {name}: {flag.meaning}." for name, flag in sorted(flags.items())]
    return [
        html.Div(ui.table(head, body, numeric=range(1, len(head))), className="headlines"),
        pager,
        ui.muted(" ".join(caption)),
        *ui.notes(fairness_notes(rows)),
    ]


def _name(entry: Entry, looks: Mapping[str, Look]) -> list[Component]:
    case = entry.case
    variant = " ".join(filter(None, [case.curve, format_params(entry.options)]))
    failure = [] if case.status == "ok" else [" ", ui.state_badge(case.status)]
    return [ui.scheme(case.card, looks, params=case.params), *failure, html.Small(variant)]


def _title(column: Column) -> str:
    metric = "" if column.metric in ("time", "size") else f" {column.metric}"
    return column.operation + metric + (f" for {column.serves}" if column.serves else "")


def _cell(entry: Entry, column: Column) -> Component:
    if (row := entry.cells.get(column)) is None:
        return ""
    marks = "".join(describe_flag(name).mark for name in row.flags)
    return html.Span(
        [format_value(row.value or 0, row.unit), html.Sup(marks, title=", ".join(row.flags))],
        className="good strong" if column in entry.best else "",
        title=format_interval(row.ci_low, row.ci_high, row.unit),
    )
