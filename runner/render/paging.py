"""Cuts a table into pieces that fit a page. Lengths are estimates, in points at 8-point type."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from runner.views.legend import Footnotes
from runner.views.table import Label, Line, Section, Table

COLUMN_WIDTH = 250  # of a paper in two columns
LONGEST_LABEL = 48
_PAGE_WIDTH = 560  # across both columns, shrunk a little
_PAGE_LINES = 46  # of the smallest common page, less a caption
_FEWEST_LINES = 6
_CHARACTER, _SMALL_CHARACTER, _GAP = 4.3, 3.9, 9


def heading_lines(label: Label) -> list[str]:
    """A long heading is broken once, at the space nearest its middle."""
    if label.scheme:
        return [label.text, label.detail] if label.detail else [label.text]
    text = label.text.replace("_", " ")
    spaces = [index for index, character in enumerate(text) if character == " "]
    if len(text) <= 13 or not spaces:
        return [text]
    cut = min(spaces, key=lambda index: abs(2 * index - len(text)))
    return [text[:cut], text[cut + 1 :]]


def width(table: Table) -> float:
    return sum(_widths(table))


def pieces(table: Table, note_lines: Callable[[Table], int]) -> list[Table]:
    return [piece for block in _by_columns(table) for piece in _by_lines(block, note_lines)]


def _widths(table: Table) -> list[float]:
    """Of the labels, and then of each column."""

    def length(text: str) -> float:
        return _CHARACTER * min(len(text), LONGEST_LABEL)

    legend, lines = Footnotes(table), table.lines
    labels = (length(each.label.text) + length(each.label.detail) + _GAP for each in lines)
    widths = [max(labels, default=0)]
    for index, heading in enumerate(table.headings):
        cells = [line.cells[index] for line in lines]
        value = max((length(cell.text) for cell in cells), default=0)
        small = max((len(cell.spread + legend.marks(cell)) for cell in cells), default=0)
        title = max(map(length, heading_lines(heading)))
        widths.append(_GAP + max(title, value + _SMALL_CHARACTER * small))
    return widths


def _by_columns(table: Table) -> Iterator[Table]:
    """Into the fewest blocks that fit, with equally many columns."""
    labels, *widths = _widths(table)
    size = len(widths)
    for count in range(1, len(widths) + 1):
        size = -(-len(widths) // count)
        starts = range(0, len(widths), size)
        if all(labels + sum(widths[start : start + size]) <= _PAGE_WIDTH for start in starts):
            break
    for start in range(0, len(widths), size):
        chosen = slice(start, start + size)
        sections = [
            Section(section.label, lines)
            for section in table.sections
            if (lines := _cut(section.lines, chosen))
        ]
        if sections:
            yield replace(table, headings=table.headings[chosen], sections=sections)


def _cut(lines: list[Line], chosen: slice) -> list[Line]:
    cut = (replace(line, cells=line.cells[chosen]) for line in lines)
    return [line for line in cut if line.failure or any(cell.text for cell in line.cells)]


def _by_lines(table: Table, note_lines: Callable[[Table], int]) -> Iterator[Table]:
    """A section stays whole unless it is longer than a page."""
    room = max(_FEWEST_LINES, _PAGE_LINES - note_lines(table))
    page: list[Section] = []
    used = 0.0
    for section in table.sections:
        for start in range(0, len(section.lines), room - 2):
            lines = section.lines[start : start + room - 2]
            if page and used + len(lines) + 1.5 > room:
                yield replace(table, sections=page)
                page, used = [], 0
            page.append(Section(section.label, lines))
            used += len(lines) + 1.5
    yield replace(table, sections=page)
