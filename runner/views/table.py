"""A table as data. The terminal, LaTeX, the report and the pages each have one renderer for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import TYPE_CHECKING, Literal, TypeAlias

from runner.jobs import Params
from runner.units import format_interval, format_params, format_value

if TYPE_CHECKING:  # `list` and `curves` print tables, and need no store
    from runner.results import Card, Row

Tone: TypeAlias = Literal["", "strong", "faint", "good", "warn", "bad"]

_ORIGINS = {
    "measured": ("M", "measured"),
    "predicted": ("P", "predicted, not measured"),
    "simulated": ("S", "simulated, not measured"),
    "published": ("L", "as published, not measured here"),
}


def describe_origin(origin: str) -> tuple[str, str]:
    """Its mark and its meaning."""
    return _ORIGINS.get(origin, ("X", f"{origin}, not measured"))


@dataclass(frozen=True)
class Cell:
    """A figure, or else words."""

    row: "Row | None" = None
    best: bool = False
    words: str = ""
    tone: Tone = ""

    @property
    def text(self) -> str:
        if self.row is None or self.row.value is None:
            return self.words
        # In narrow type, `121 1/s` reads as 1211 a second.
        return format_value(self.row.value, self.row.unit).replace(" 1/", "/")

    @property
    def interval(self) -> str:
        """Empty unless its ends read differently."""
        row = self.row
        text = format_interval(row.ci_low, row.ci_high, row.unit) if row else ""
        return text if len(set(text.split(" to "))) > 1 else ""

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
    """Names a line, a column or a section."""

    text: str
    detail: str = ""  # small print, such as a scheme's curve and options
    caveats: tuple[str, ...] = ()
    scheme: str | None = None
    tone: Tone = ""
    prose: bool = False  # heads a column of words, which may wrap, and not of figures

    def __str__(self) -> str:
        marks = (f"[{kind}]" for kind in self.caveats)
        return " ".join(filter(None, [self.text, self.detail, *marks]))


def scheme_label(card: "Card", curve: str | None, params: Params) -> Label:
    """With its curve, its options among `params`, and the caveats that hold there."""
    options = card.options_in(params)
    language = "" if card.language == "c++" else f"({card.language})"
    detail = " ".join(filter(None, [curve, format_params(options, card.options), language]))
    return Label(card.name, detail, tuple(card.marks_at(params)), card.name)


@dataclass(frozen=True)
class Line:
    label: Label
    cells: list[Cell]
    failure: str = ""  # stands in place of the cells
    remark: str = ""  # follows them, in the terminal and on a page


@dataclass(frozen=True)
class Section:
    """Lines that belong together."""

    label: Label
    lines: list[Line]


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    corner: Label
    headings: list[Label]
    sections: list[Section]
    notes: list[str] = field(default_factory=list)
    key: str = ""  # by which a paper refers to it
    best: str = "the best, or too close to it to tell"
    origin: str = "measured"  # as its title or corner says. A figure of another is marked.

    @property
    def lines(self) -> list[Line]:
        return [line for section in self.sections for line in section.lines]

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in self.lines for cell in line.cells]

    @property
    def rows(self) -> list["Row"]:
        return [cell.row for cell in self.cells if cell.row and cell.row.value is not None]

    @property
    def other_origins(self) -> list[tuple[str, str]]:
        return list(map(describe_origin, sorted({r.origin for r in self.rows} - {self.origin})))

    def origin_mark(self, cell: Cell) -> str:
        row = cell.row
        is_apart = row and row.value is not None and row.origin != self.origin
        return describe_origin(row.origin)[0] if row and is_apart else ""

    def turned(self) -> "Table":
        """On its side, with a line for each column."""
        lines = [
            Line(heading, [line.cells[at] for line in self.lines])
            for at, heading in enumerate(self.headings)
        ]
        headings = [line.label for line in self.lines]
        return replace(self, headings=headings, sections=[Section(Label(""), lines)])


def tabulate(
    title: str,
    headings: Sequence[str | Label],
    lines: Iterable[tuple[str | Label, Sequence[str | Cell]]],
    notes: Sequence[str] = (),
) -> Table:
    """The first heading stands over the labels. A column that is empty throughout is left out."""
    corner, *heads = map(_label, headings)
    whole = [
        (_label(label), [Cell(words=each) if isinstance(each, str) else each for each in cells])
        for label, cells in lines
    ]
    kept = [at for at in range(len(heads)) if any(cells[at].text for _, cells in whole)]
    body = [Line(label, [cells[at] for at in kept]) for label, cells in whole]
    return Table(title, corner, [heads[at] for at in kept], [Section(Label(""), body)], list(notes))


def _label(given: str | Label) -> Label:
    return Label(given) if isinstance(given, str) else given
