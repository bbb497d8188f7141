"""Lays out a grid of figures so that it fits the terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

_GAP = 2


class Cell(NamedTuple):
    text: Text
    marks: str = ""  # of its flags


def fitted_tables(grid: list[list[Cell]], width: int) -> list[Table]:
    """The grid as tables that each fit the width, and each repeat its first column."""
    labels, *columns = zip(*grid, strict=True)
    needs = [_GAP + _text_width(column) + _marks_width(column) for column in columns]
    label_width = min(_text_width(labels), max(width // 2, width - sum(needs)))
    parts: list[list[Sequence[Cell]]] = []
    room = 0
    for column, need in zip(columns, needs, strict=True):
        if need > room:
            parts.append([])
            room = width - label_width
        parts[-1].append(column)
        room -= need
    return [_table(labels, label_width, part) for part in parts]


def _text_width(column: Sequence[Cell]) -> int:
    return max(cell_len(line) for cell in column for line in cell.text.plain.split("\n"))


def _marks_width(column: Sequence[Cell]) -> int:
    return max(len(cell.marks) for cell in column)


def _table(labels: Sequence[Cell], label_width: int, columns: list[Sequence[Cell]]) -> Table:
    table = Table(box=None, padding=0, header_style="bold")
    table.add_column(labels[0].text, max_width=label_width, overflow="fold")
    texts = [[label.text for label in labels[1:]]]
    for heading, *cells in columns:
        width = _GAP + _text_width([heading, *cells])
        table.add_column(heading.text, width=width, justify="right", overflow="fold")
        texts.append([cell.text for cell in cells])
        if _marks_width(cells):  # in a column of their own, so that the units line up
            table.add_column(style="yellow", no_wrap=True)
            texts.append([Text(cell.marks) for cell in cells])
    for line in zip(*texts, strict=True):
        table.add_row(*line)
    return table
