"""Fits a table to the terminal: by folding its words, and only then by cutting it into parts."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from runner.terminal import printable
from runner.views.legend import Legend
from runner.views.table import Cell, Label, Line, Table

STYLES = {
    "": "",
    "strong": "bold",
    "faint": "dim",
    "good": "bold green",
    "warn": "bold yellow",
    "bad": "bold red",
}
_GAP = 2
_HANG = "   "  # before all but the first line of a label


def plain(text: object, style: str = "") -> Text:
    return Text(printable(text).replace("µs", "us").replace("µJ", "uJ"), style)


def folded(text: object, width: int, hang: str = "") -> list[str]:
    words = plain(text).plain
    if len(words) <= width:
        return [words]
    width = max(width, len(hang) + 1)
    return textwrap.wrap(words, width, subsequent_indent=hang, break_on_hyphens=False) or [""]


def _widest(texts: Sequence[object]) -> int:
    return max((cell_len(str(text)) for text in texts), default=0)


@dataclass
class _Column:
    heading: Label
    cells: dict[int, tuple[Text, str]]  # each with its marks, by the id of its line

    def __post_init__(self) -> None:
        texts = [text.plain for text, _ in self.cells.values()]
        # Marks have room of their own, so that the units line up.
        self.marks = _widest([marks for _, marks in self.cells.values()])
        self.title = plain(self.heading).plain
        # A scheme's name is always stacked, and any other heading where room is short.
        self.pieces = re.split(" " if self.heading.scheme else r" |(?<=[_+])", self.title)
        words = [word for text in texts for word in text.split()] if self.heading.prose else texts
        self.width = _widest([*self.pieces, *words])
        self.whole = _widest([*texts, *(self.pieces if self.heading.scheme else [self.title])])

    @property
    def need(self) -> int:
        return _GAP + self.width + self.marks

    def head(self) -> list[Text]:
        is_whole = len(self.title) <= self.width and not self.heading.scheme
        pieces = [self.title] if is_whole else self.pieces
        lines = [line for piece in pieces for line in folded(piece, self.width)]
        return [self._set(Text(line, "bold")) for line in lines]

    def body(self, line: Line) -> list[Text]:
        text, marks = self.cells[id(line)]
        return [self._set(Text(each, text.style), marks) for each in folded(text.plain, self.width)]

    def _set(self, text: Text, marks: str = "") -> Text:
        space = " " * (self.width - text.cell_len)
        aligned = (text, space) if self.heading.prose else (space, text)
        return Text.assemble(" " * _GAP, *aligned, (marks.ljust(self.marks), "yellow"))


def lay_out(table: Table, legend: Legend | None, width: int) -> Iterator[Text]:
    """Flags and the best are marked only where a legend explains them."""

    def written(cell: Cell, heading: Label) -> tuple[Text, str]:
        if not cell.text:
            return Text("" if heading.prose else "-", "dim"), ""
        star, marks = ("*" * cell.best, legend.marks(cell)) if legend else ("", "")
        origin = table.origin_mark(cell)
        text = plain(star + cell.text, STYLES["good" if cell.best else cell.tone])
        return text, marks + (origin and f" {origin}")

    lines = table.lines
    columns = [
        _Column(heading, {id(line): written(line.cells[at], heading) for line in lines})
        for at, heading in enumerate(table.headings)
    ]
    labels = [table.corner, *(line.label for line in lines)]
    indent = "  " * any(section.label.text for section in table.sections)
    width -= len(indent)
    least = min(_widest([label.text for label in labels]), width // 2)
    for number, part in enumerate(parts := _parts(columns, width - least)):
        room = width - sum(column.need for column in part)
        margin = max(least, _widest([label for label in labels if len(str(label)) <= room]))
        if number:
            yield Text()
        if any(label.text for label in (table.corner, *table.headings)):
            yield from _head(table.corner, part, len(indent) + margin)
        for section in table.sections:
            if section.label.text:
                yield from (Text(each, "bold") for each in folded(section.label, width, _HANG))
            for line in section.lines:
                rows = _line(line, part, margin, width, part is parts[-1])
                yield from (Text.assemble(indent, row) for row in rows)


def _parts(columns: list[_Column], room: int) -> list[list[_Column]]:
    """As few as fit. Spare room unfolds words first, then headings, and what is left labels."""
    parts: list[list[_Column]] = [[]]
    for column in columns:
        column.width = max(1, min(column.width, room - _GAP - column.marks))
        if parts[-1] and sum(each.need for each in (*parts[-1], column)) > room:
            parts.append([])
        parts[-1].append(column)
    for part in parts:
        for column in sorted(part, key=lambda each: (not each.heading.prose, each.whole)):
            most = column.width + room - sum(each.need for each in part)
            if column.heading.prose or column.whole <= most:
                column.width = max(column.width, min(column.whole, most))
    return parts


def _head(corner: Label, part: list[_Column], margin: int) -> Iterator[Text]:
    style = STYLES[corner.tone] or "bold"
    stacks = [[Text(each.ljust(margin), style) for each in folded(corner, margin)]]
    stacks += [column.head() for column in part]
    needs = [margin, *(column.need for column in part)]
    for at in range(-max(map(len, stacks)), 0):
        yield Text.assemble(
            *(s[at] if len(s) >= -at else " " * need for s, need in zip(stacks, needs, strict=True))
        )


def _line(line: Line, part: list[_Column], margin: int, width: int, last: bool) -> Iterator[Text]:
    label, style = line.label, STYLES[line.label.tone]
    if line.failure:
        yield from (Text(each, "red") for each in folded(f"{label}: {line.failure}", width, _HANG))
        return
    stacks = [column.body(line) for column in part]
    # What does not fit the margin goes on below the figures, up to a column that is folded too.
    free = next((at for at, stack in enumerate(stacks) if len(stack) > 1), len(part))
    reach = width if free == len(part) else margin + sum(column.need for column in part[:free])
    whole = plain(label).plain
    first = whole if len(whole) <= margin else folded(label.text, margin)[0]
    rest = folded(whole[len(first) :].strip(), reach - len(_HANG)) if first != whole else []
    names = [Text(first, style), *(Text(_HANG + each, "dim") for each in rest)]
    rows = []
    for at in range(max(len(names), *map(len, stacks), 1)):
        row = names[at] if at < len(names) else Text()
        start = margin
        for column, stack in zip(part, stacks, strict=True):
            if at < len(stack):
                row = Text.assemble(row, " " * (start - row.cell_len), stack[at])
            start += column.need
        rows.append(row)
    remark = plain(line.remark).plain if last else ""
    if remark and rows[0].cell_len + _GAP + len(remark) <= width:
        rows[0].append(" " * _GAP + remark)
    elif remark:
        rows += (Text(_HANG + each) for each in folded(remark, width - len(_HANG)))
    yield from rows
