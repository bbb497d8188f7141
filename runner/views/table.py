"""A table as LaTeX and HTML both show it, and the notes that explain its cells."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from string import ascii_lowercase

from runner.results import Row
from runner.stats import describe_flag
from runner.units import format_interval, format_value

_ORIGINS = {
    "predicted": "predicted, not measured",
    "simulated": "simulated, not measured",
    "published": "as published, not measured here",
}
_ORIGIN_MARKS = {"measured": "M", "predicted": "P", "simulated": "S", "published": "L"}


@dataclass(frozen=True)
class Cell:
    """A figure, or else words."""

    row: Row | None = None
    best: bool = False
    words: str = ""

    @property
    def text(self) -> str:
        if self.row is None or self.row.value is None:
            return self.words
        # In narrow type, `121 1/s` reads as 1211 a second.
        return format_value(self.row.value, self.row.unit).replace(" 1/", "/")

    @property
    def interval(self) -> str:
        row = self.row
        return format_interval(row.ci_low, row.ci_high, row.unit) if row else ""

    @property
    def spread(self) -> str:
        """The interval's wider side, rounded up, so that it never claims too much."""
        row = self.row
        if not (row and row.value) or row.ci_low is None or row.ci_high is None:
            return ""
        share = max(row.ci_high - row.value, row.value - row.ci_low) / abs(row.value)
        return f"±{ceil(round(100 * share, 6))}%" if share > 0 else ""


@dataclass(frozen=True)
class Label:
    """Names a line or a column."""

    text: str
    detail: str = ""  # a scheme's curve, options and language
    caveats: tuple[str, ...] = ()
    scheme: str | None = None


@dataclass(frozen=True)
class Line:
    label: Label
    cells: list[Cell]
    failure: str = ""  # stands in place of the cells


@dataclass(frozen=True)
class Section:
    """Lines that compete with each other."""

    title: str
    lines: list[Line]


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    corner: str
    headings: list[Label]
    sections: list[Section]
    notes: list[str] = field(default_factory=list)
    best: str = "the lowest, or too close to it to tell"

    @property
    def lines(self) -> list[Line]:
        return [line for section in self.sections for line in section.lines]

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in self.lines for cell in line.cells]

    @property
    def rows(self) -> list[Row]:
        return [cell.row for cell in self.cells if cell.row and cell.row.value is not None]


class Legend:
    """The marks on a table's cells. What holds for all of them is said once instead."""

    def __init__(self, table: Table) -> None:
        self._table = table
        rows = table.rows
        sampled = [set(row.flags) for row in rows if not row.exact]
        self._everywhere = set.intersection(*sampled) if len(sampled) > 1 else set()
        flags = sorted({flag for row in rows for flag in row.flags} - self._everywhere)
        self._letters = {flag: ascii_lowercase[min(index, 25)] for index, flag in enumerate(flags)}
        self._origins = sorted({row.origin for row in rows})

    def marks(self, cell: Cell) -> str:
        if cell.row is None or cell.row.value is None:
            return ""
        is_apart = len(self._origins) > 1 and cell.row.origin != "measured"
        letters = sorted(self._letters.get(flag, "") for flag in cell.row.flags)
        return _ORIGIN_MARKS.get(cell.row.origin, "X") * is_apart + "".join(letters)

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each is a mark, or none, and a sentence."""
        cells = self._table.cells
        if any(cell.best for cell in cells):
            yield "", f"Bold: {self._table.best}."
        if any(cell.spread for cell in cells):
            yield "", "±: the wider side of the 95% interval."
        for origin in self._origins:
            if origin != "measured":
                meaning = _ORIGINS.get(origin, f"{origin}, not measured")
                if len(self._origins) > 1:
                    yield _ORIGIN_MARKS.get(origin, "X"), f"{meaning.capitalize()}."
                else:
                    yield "", f"Every figure is {meaning}."
        for name in sorted(self._everywhere):
            yield "", f"Every figure that is not exact is {name}: {describe_flag(name).meaning}."
        for name, letter in self._letters.items():
            yield letter, f"{name}: {describe_flag(name).meaning}."
