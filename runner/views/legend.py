"""The marks on the cells of tables, and the sentences that explain them."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase
from typing import TYPE_CHECKING

from runner.stats import describe_flag
from runner.views.table import Cell, Table, describe_origin

if TYPE_CHECKING:
    from runner.results import Row


def explain_flags(rows: Iterable["Row"]) -> dict[str, str]:
    """What each of their flags means, and its remedy."""
    flags = {name: describe_flag(name) for name in sorted({f for row in rows for f in row.flags})}
    return {name: f"{f.meaning[0].upper()}{f.meaning[1:]}. {f.remedy}" for name, f in flags.items()}


class Legend:
    """For a screen. A flag that holds for every figure is said once, and marks none."""

    def __init__(self, *tables: Table, notes: Iterable[str] = ()) -> None:
        self.tables, self.notes = tables, list(notes)
        rows = [row for table in tables for row in table.rows]
        sampled = [set(row.flags) for row in rows if not row.exact]
        self._everywhere = set.intersection(*sampled) if len(sampled) > 1 else set()
        self._everywhere -= {flag for row in rows if row.exact for flag in row.flags}
        names = sorted({flag for row in rows for flag in row.flags} - self._everywhere)
        self._marks = {name: self._mark(name, index) for index, name in enumerate(names)}

    def _mark(self, flag: str, index: int) -> str:
        return describe_flag(flag).mark

    @property
    def best(self) -> str:
        """What sets a figure apart as the best, if any is."""
        return next((t.best for t in self.tables if any(cell.best for cell in t.cells)), "")

    def marks(self, cell: Cell) -> str:
        flags = cell.row.flags if cell.row and cell.row.value is not None else []
        return "".join(mark for flag, mark in self._marks.items() if flag in flags)

    def sentences(self) -> Iterator[str]:
        yield from self.notes
        for name, mark, text in self._flags():
            yield f"{mark} {text} {describe_flag(name).remedy}".lstrip()

    def _flags(self) -> Iterator[tuple[str, str, str]]:
        for name, mark in (dict.fromkeys(sorted(self._everywhere), "") | self._marks).items():
            lead = "" if mark else "Every figure that is not exact is "
            yield name, mark, f"{lead}{name}: {describe_flag(name).meaning}."


class Footnotes(Legend):
    """For one table of a document, whose marks are letters and whose reader needs no remedy."""

    def _mark(self, flag: str, index: int) -> str:
        return ascii_lowercase[min(index, 25)]

    def marks(self, cell: Cell) -> str:
        return self.tables[0].origin_mark(cell) + super().marks(cell)

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each is a mark, or none, and a sentence."""
        (table,) = self.tables
        if self.best:
            yield "", f"Bold: {self.best}."
        if any(cell.spread for cell in table.cells):
            yield "", "±: the wider side of the 95% interval."
        if table.origin != "measured":
            yield "", f"Every figure is {describe_origin(table.origin)[1]}."
        yield from ((mark, f"{text.capitalize()}.") for mark, text in table.other_origins)
        yield from ((mark, text) for _, mark, text in self._flags())
