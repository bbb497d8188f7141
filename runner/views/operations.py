"""The names of cases, and of the lines in a table of one scheme's operations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from runner.jobs import Params
from runner.results import SERVES, CaseInfo, Row, value_order
from runner.units import format_params
from runner.views.table import Label

T = TypeVar("T")


def case_label(case: CaseInfo | Row) -> Label:
    """The scheme, with its curve and all of its parameters."""
    card = case.card
    params = {name: value for name, value in case.params.items() if name != SERVES}
    detail = " ".join(filter(None, [case.curve, format_params(params, card.parameters)]))
    return Label(card.name, detail, tuple(card.marks_at(params)), card.name)


def operation_title(row: Row) -> str:
    """`decrypt`, or `prepare for decrypt`."""
    return row.operation + (f" for {row.params[SERVES]}" if SERVES in row.params else "")


def label_rows(items: Sequence[T], row_of: Callable[[T], Row]) -> tuple[str, list[tuple[str, T]]]:
    """A title with all that their rows share, and the items in order, each named by the rest."""
    rows = list(map(row_of, items))
    card, common = rows[0].card, _common_params(rows)
    marks = {mark for row in rows for mark in row.card.bracketed_marks_at(row.params)}
    title = [card.name, rows[0].curve, format_params(common, card.parameters), *sorted(marks)]
    several_hosts = len({row.host_id for row in rows}) > 1

    def label(row: Row) -> str:
        own = {name: value for name, value in row.params.items() if name not in common}
        words = [row.operation, format_params(own, card.parameters)]
        return " ".join(filter(None, [*words, f"on {row.host}" if several_hosts else ""]))

    ordered = sorted(items, key=lambda item: _order(row_of(item)))
    return " ".join(filter(None, title)), [(label(row_of(item)), item) for item in ordered]


def _common_params(rows: Iterable[Row]) -> Params:
    """An option that some rows lack sets the others apart, so it is not among them."""
    values = defaultdict(set)
    for row in rows:
        for name in [*row.params, *row.card.options]:
            values[name].add(row.params.get(name))
    return {
        name: value
        for name, (value, *others) in values.items()
        if not others and value is not None and name != SERVES
    }


def _order(row: Row) -> tuple[object, ...]:
    declared = row.card.operations
    place = declared.index(row.operation) if row.operation in declared else len(declared)
    return place, row.operation, [value_order(value) for value in row.params.values()]
