"""Prints what a run predicts for devices, apart from all that it measured."""

from collections import defaultdict
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from runner.render.terminal.console import plain, print_notes
from runner.render.terminal.figures import variant_name
from runner.render.terminal.tables import Cell, fitted_tables
from runner.results import METRICS, Row, value_order
from runner.stats import describe_flag
from runner.units import format_params, format_value


def print_predictions(console: Console, rows: list[Row]) -> None:
    if not rows:
        return
    console.print()
    console.print(
        plain("On devices: predicted from operation counts, not measured", "bold underline")
    )
    tables: dict[tuple[object, ...], list[Row]] = defaultdict(list)
    for row in rows:
        shared = row.card.without_options(row.params)
        order = tuple(map(value_order, shared.values()))
        tables[row.card.family, order[-1], row.operation, tuple(shared), order].append(row)
    for key in sorted(tables):
        _print_table(console, tables[key])
    print_notes(console, "Notes", _notes(rows))


def _name(row: Row) -> str:
    return variant_name(row.card, row.curve, row.params)


def _print_table(console: Console, rows: list[Row]) -> None:
    first = rows[0]
    shared = first.card.without_options(first.params)
    lines: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in rows:
        lines[_name(row)][row.metric] = row
    grid = [[Cell(plain(text)) for text in (first.operation, *METRICS)]]
    for name, cells in sorted(lines.items()):
        grid.append([Cell(plain(name)), *(_cell(cells.get(metric)) for metric in METRICS)])
    console.print()
    console.print(plain(format_params(shared, first.card.parameters), "bold cyan"))
    for table in fitted_tables(grid, console.width):
        console.print(table)


def _cell(row: Row | None) -> Cell:
    if row is not None and row.status == "out_of_memory":
        return Cell(Text("too large", "red"))
    if row is None or row.value is None:
        return Cell(Text("-", "dim"))
    marks = "".join(describe_flag(flag).mark for flag in row.flags)
    return Cell(plain(format_value(row.value, row.unit)), marks)


def _notes(rows: list[Row]) -> Iterable[str]:
    yield from dict.fromkeys(f"{_name(row)}: {row.reason}." for row in rows if row.reason)
    for name in sorted({flag for row in rows for flag in row.flags}):
        flag = describe_flag(name)
        yield f"{flag.mark} {name}: {flag.meaning}. {flag.remedy}"
