"""A run's headline figures at one workload, as a table."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.controls import paged
from dashboard.tables import draw_table
from runner.jobs import Params
from runner.results import Results, fairness_notes
from runner.units import format_params
from runner.views.headlines.groups import CohortComparison, Group, blank_tables, fill_in
from runner.views.headlines.tables import workload_table
from runner.views.palette import Look

WORKLOAD = "workload"  # the key of the table that is shown
_PAGE = 20


class Workload(NamedTuple):
    compared: CohortComparison
    group: Group

    @property
    def text(self) -> str:
        return format_params(self.group.params, self.compared.cohort.parameters)

    @property
    def key(self) -> str:
        return f"{self.compared.cohort.name} {self.text}".strip()


def tables_of(results: Results, run_id: int) -> dict[str, Workload]:
    """They have no figures yet."""
    blanks = blank_tables(results, run_id)
    tables = (Workload(compared, group) for compared in blanks for group in compared.groups)
    return {table.key: table for table in tables}


def filled(results: Results, run_id: int, tables: Iterable[Workload]) -> list[Workload]:
    found = []
    for _, members in groupby(tables, key=lambda table: table.compared.cohort.name):
        blanks = list(members)
        blank = replace(blanks[0].compared, groups=[table.group for table in blanks])
        compared = fill_in(results, run_id, blank)
        found += [Workload(compared, group) for group in compared.groups]
    return found


def likeliest(tables: Mapping[str, Workload], decided: Params) -> Workload:
    """That of the answer; or else the largest workload at which most schemes meet."""

    def merit(table: Workload) -> tuple[bool, int]:
        params = table.group.params
        return bool(params) and params.items() <= decided.items(), len(table.group.entries)

    return max(reversed(list(tables.values())), key=merit)


def workload_control(tables: Mapping[str, Workload], shown: Workload) -> list[Component]:
    groups: dict[str, dict[str, str]] = {}
    for key, table in tables.items():
        title = table.compared.cohort.title
        groups.setdefault(title, {})[key] = table.text or title
    options = [ui.group(title, members) for title, members in groups.items()]
    control = html.Div(ui.select(WORKLOAD, "Workload", options, shown.key), className="wide")
    return [ui.controls([control])] if len(tables) > 1 else []


def figures(table: Workload, looks: Mapping[str, Look], query: Query) -> list[Component]:
    entries, pager = paged(table.group.entries, query, _PAGE)
    drawn = workload_table(table.compared, entries, table.compared.columns_of(entries))
    drawn = replace(drawn, notes=["Times are medians for one call."])
    return [
        html.Div(draw_table(drawn, looks, blocks=False), className="headlines"),
        pager,
        *ui.notes(fairness_notes(drawn.rows)),
    ]
