"""Arranges a run's headline figures into tables: one for each cohort and set of parameters."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from runner.exporting import Export
from runner.jobs import Params, Value
from runner.metrics import RANKED_METRICS, is_minor
from runner.results import (
    FAILURES,
    PREPARE,
    SERVES,
    CaseInfo,
    Cohort,
    Measurement,
    Problem,
    Results,
    Row,
    RunInfo,
    Selection,
    fairness_notes,
    find_cohorts,
    value_order,
)
from runner.stats import best_rows
from runner.views.run import find_problems


class Column(NamedTuple):
    operation: str
    metric: str
    serves: str | None = None


@dataclass
class Entry:
    """One case's line in a table. A failed case has no cells."""

    case: CaseInfo
    options: Params
    cells: dict[Column, Row]
    best: set[Column] = field(default_factory=set)


@dataclass(frozen=True)
class Group:
    params: Params
    entries: list[Entry]


@dataclass(frozen=True)
class CohortComparison:
    cohort: Cohort
    columns: list[Column]
    groups: list[Group]

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in group.entries]

    @property
    def notes(self) -> list[str]:
        return fairness_notes([row for entry in self.entries for row in entry.cells.values()])

    def columns_of(self, entries: Sequence[Entry]) -> list[Column]:
        return [column for column in self.columns if any(column in e.cells for e in entries)]


@dataclass(frozen=True)
class Comparison:
    run: RunInfo
    cohorts: list[CohortComparison]
    problems: list[CaseInfo]  # failed and skipped cases, and skipped operations


class _Cell(Measurement):
    best: bool


class _Table(Export):
    families: list[str]
    params: Params
    notes: list[str]
    rows: list[_Cell]


class ComparisonExport(Export):
    run: RunInfo
    tables: list[_Table]
    problems: list[Problem]


def export_comparison(comparison: Comparison) -> ComparisonExport:
    def table(cohort: Cohort, group: Group) -> _Table:
        cells = [(row, key in e.best) for e in group.entries for key, row in e.cells.items()]
        rows = [_Cell.of(row, best=best) for row, best in cells]
        notes = fairness_notes([row for row, _ in cells])
        return _Table(families=cohort.families, params=group.params, notes=notes, rows=rows)

    tables = [table(each.cohort, group) for each in comparison.cohorts for group in each.groups]
    return ComparisonExport.of(comparison, tables=tables)


def compare_run(results: Results, run_id: int | None = None) -> Comparison:
    run = results.run(run_id)
    cohorts = [fill_in(results, run.id, blank) for blank in blank_tables(results, run.id)]
    return Comparison(run, cohorts, find_problems(results, run.id))


def blank_tables(results: Results, run_id: int) -> list[CohortComparison]:
    """Each case in its place, with no row read."""
    cases = results.cases(run_id, ["ok", *FAILURES])
    return [
        CohortComparison(cohort, [], _groups(c for c in cases if c.card.family in cohort.families))
        for cohort in find_cohorts(case.card for case in cases)
    ]


# The parameters that a column depends on, and its rows by their values.
_Cells = tuple[tuple[str, ...], dict[tuple[Value | None, ...], Row]]


class _RowIndex:
    """Finds a case's rows, some of which were reported by another case that shares its setup."""

    def __init__(self, rows: Iterable[Row]) -> None:
        tables: dict[tuple[str, str | None, str, str, Value | None], list[Row]] = defaultdict(list)
        for row in rows:
            serves = row.params.get(SERVES)
            tables[row.card.name, row.curve, row.operation, row.metric, serves].append(row)
        self._columns: dict[tuple[str, str | None], dict[Column, _Cells]] = defaultdict(dict)
        self.columns: dict[Column, None] = {}  # in the order of their first rows
        for (scheme, curve, operation, metric, serves), own in tables.items():
            column = Column(operation, metric, None if serves is None else str(serves))
            names = tuple({name for row in own for name in row.params} - {SERVES})
            by_values = {tuple(map(row.params.get, names)): row for row in own}
            self._columns[scheme, curve][column] = names, by_values
            self.columns[column] = None

    def cells(self, case: CaseInfo) -> dict[Column, Row]:
        return {
            column: row
            for column, (names, rows) in self._columns[case.card.name, case.curve].items()
            if (row := rows.get(tuple(map(case.params.get, names))))
        }


def _groups(cases: Iterable[CaseInfo]) -> list[Group]:
    groups: dict[object, Group] = {}
    for case in sorted(cases, key=lambda c: (c.card.family, c.card.name, c.curve or "")):
        params = case.card.without_options(case.params)
        group = groups.setdefault(frozenset(params.items()), Group(params, []))
        group.entries.append(Entry(case, case.card.options_in(case.params), {}))
    return sorted(groups.values(), key=lambda g: [value_order(v) for v in g.params.values()])


def _headline_rows(
    results: Results, run_id: int, blank: CohortComparison, shown: list[str]
) -> list[Row]:
    """Times, sizes and a family's own metrics. Predictions for a device have their own tables."""
    schemes = {entry.case.card.name for entry in blank.entries}
    selection = Selection(run_id, schemes=schemes, operations=shown, statuses=["ok"])
    if len(blank.groups) == 1:
        params = blank.groups[0].params
        places = (place for _, place in results.places(Selection(run_id, schemes=schemes)))
        held = {p.key for p in places if all(params.get(k, v) == v for k, v in p.key)}
        selection = replace(selection, params=held)
    stored = results.stored_metrics()
    own = [m for m in stored if not is_minor(m)]
    selection = replace(selection, metrics={*RANKED_METRICS, *own})
    rows = [*results.stored_rows(selection), *results.derived_rows(selection)]
    return [row for row in rows if row.value is not None]


def fill_in(results: Results, run_id: int, blank: CohortComparison) -> CohortComparison:
    """`blank` may hold only some of its cohort's groups."""
    cohort = blank.cohort
    # Leaving precomputation out would flatter the schemes that rely on it.
    shown = list(dict.fromkeys([*cohort.headline, PREPARE]))
    index = _RowIndex(_headline_rows(results, run_id, blank, shown))
    place: dict[str | None, int] = {name: index for index, name in enumerate(shown)}
    columns = sorted(
        index.columns,  # metrics stay in the order of their workload
        key=lambda c: (
            place[c.operation],
            place.get(c.serves, len(place)),
            c.serves or "",
        ),
    )

    def filled(entry: Entry) -> Entry:
        cells = index.cells(entry.case) if entry.case.status == "ok" else {}
        return Entry(entry.case, entry.options, cells)

    groups = [Group(group.params, list(map(filled, group.entries))) for group in blank.groups]
    # The cheapest precomputation is that of a scheme which needs none, and so has no cell.
    unranked = {PREPARE, *(name for card in cohort.cards for name in card.unranked)}
    ranked = [c for c in columns if c.metric in RANKED_METRICS and c.operation not in unranked]
    for group in groups:
        _mark_best(group.entries, ranked)
    return CohortComparison(cohort, columns, groups)


def _mark_best(entries: list[Entry], columns: list[Column]) -> None:
    for column in columns:
        holders = [entry for entry in entries if column in entry.cells]
        best = {id(row) for row in best_rows([entry.cells[column] for entry in holders])}
        for entry in holders:
            if id(entry.cells[column]) in best:
                entry.best.add(column)
