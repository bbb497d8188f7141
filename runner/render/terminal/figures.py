"""Tables with a line for each of one scheme's operations and cases."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.table import Table

from runner.jobs import Params
from runner.render.terminal.console import plain
from runner.results import SERVES, Card, Row, value_order
from runner.units import format_params

T = TypeVar("T")


def variant_name(card: Card, curve: str | None, params: Params) -> str:
    """The scheme, its curve, its options among `params`, and the marks that hold there."""
    options = format_params(card.options_in(params), card.options)
    words = card.name, curve, options, *card.bracketed_marks_at(params)
    return " ".join(filter(None, words))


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


def print_table(
    console: Console,
    title: str,
    headings: Sequence[str],
    lines: Sequence[Sequence[str]],
    words: Collection[int] = (),
) -> None:
    """The first column and those in `words` may wrap, and the rest are figures. None is empty."""
    console.print()
    console.print(plain(title, "bold cyan"))
    shown = [at for at in range(len(headings)) if any(line[at] for line in lines)]
    table = Table(box=None, pad_edge=False, header_style="bold")
    for at in shown:
        if at == 0 or at in words:
            table.add_column(headings[at], overflow="fold")
        else:
            table.add_column(headings[at], justify="right", no_wrap=True)
    for line in lines:
        table.add_row(*(plain(line[at]) for at in shown))
    console.print(table)
