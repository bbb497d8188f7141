"""Prints a paper's ratios beside those that its counts predict and those that a run measured."""

from itertools import groupby

from rich.console import Console
from rich.text import Text

from runner.papers import Party, Ratios, RatioTable, StepRatios
from runner.render.terminal.console import plain, print_notes
from runner.render.terminal.figures import variant_name
from runner.render.terminal.tables import Cell, fitted_tables
from runner.results import Row
from runner.terminal import tell
from runner.units import format_params, format_ratio, format_time

_HEADINGS = ("", "published", "predicted", "measured", "slow", "fast", "notes")
_LEGEND = (
    "Each ratio is the first scheme's time over the second's; slow and fast are those measured"
    " times, without prepare. published is the paper's. predicted is the paper's operation counts"
    " at this run's unit times, and needs scheme={} on both curves."
)


def print_ratios(console: Console, ratios: Ratios) -> None:
    for warning in ratios.warnings:
        tell(f"warning: {warning}")
    for paper, tables in groupby(ratios.tables, key=lambda table: table.paper):
        console.print()
        console.print(plain(f"Ratios against {paper.citation}", "bold underline"))
        numbers: dict[str, int] = {}
        for table in tables:
            _print_table(console, table, numbers)
        notes = [_LEGEND.format(paper.unit_times), *filter(None, [paper.note])]
        notes += [f"[{number}] {note}" for note, number in numbers.items()]
        print_notes(console, "Notes", notes, "bold yellow")


def _name(party: Party) -> str:
    return variant_name(party.card, party.curve, party.options)


def _print_table(console: Console, table: RatioTable, numbers: dict[str, int]) -> None:
    params = format_params(table.slow.params, table.slow.card.parameters)
    console.print()
    console.print(plain(", ".join(filter(None, [table.title, params])), "bold cyan"))
    console.print(plain(f"{_name(table.slow)} over {_name(table.fast)}"))
    for note in table.notes:
        console.print(plain(note, "yellow"))
    grid = [[Cell(plain(heading)) for heading in _HEADINGS]]
    grid += [_line(step, numbers) for step in table.steps]
    if not any(step.note for step in table.steps):
        grid = [line[:-1] for line in grid]
    for part in fitted_tables(grid, console.width):
        console.print(part)


def _line(step: StepRatios, numbers: dict[str, int]) -> list[Cell]:
    note = f"[{numbers.setdefault(step.note, len(numbers) + 1)}]" if step.note else ""
    return [
        Cell(plain(step.operation)),
        _ratio(step.published),
        _ratio(step.predicted.ratio),
        _ratio(step.measured.ratio, "bold"),
        *map(_time, step.measured),
        Cell(plain(note, "yellow")),
    ]


def _ratio(ratio: float | None, style: str = "") -> Cell:
    return Cell(Text("-", "dim") if ratio is None else plain(format_ratio(ratio), style))


def _time(row: Row | None) -> Cell:
    return Cell(Text("-", "dim") if row is None else plain(format_time(row.value or 0)))
