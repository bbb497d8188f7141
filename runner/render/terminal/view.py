"""Prints a view. Its own text is ASCII, so that no locale can garble it."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from runner.exporting import to_json
from runner.render.terminal.layout import STYLES, folded, lay_out, plain
from runner.terminal import printable
from runner.views.blocks import Block, Command, Heading, Notes, View
from runner.views.legend import Legend
from runner.views.table import Table


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which for us means a failed case


def print_json(data: object) -> None:
    print(to_json(data), end="")


def print_view(view: View, *, width: int | None = None, stderr: bool = False) -> None:
    """Its blocks, with an empty line between them."""
    console = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    blocks = list(view)
    legends = {table: each for each in blocks if isinstance(each, Legend) for table in each.tables}
    written = (list(_lines(block, legends, width or console.width)) for block in blocks)
    for number, lines in enumerate(filter(None, written)):
        for line in lines:
            line.rstrip()
        console.print(Text("\n").join([Text()] * bool(number) + lines), soft_wrap=True)


def _lines(block: Block, legends: dict[Table, Legend], width: int) -> Iterator[Text]:
    def paragraph(text: str, style: str = "") -> Iterator[Text]:
        return (Text(line, style) for line in folded(text, width) if line)

    match block:
        case Heading(title, about, minor):
            yield from paragraph(title, "bold cyan" if minor else "bold underline")
            yield from (line for text in about for line in paragraph(text))
        case Notes("", items, tone):
            yield from (line for text in items for line in paragraph(text, STYLES[tone]))
        case Notes(title, items, tone) if items:
            yield from paragraph(title, STYLES[tone] or "bold")
            yield from (Text(f"  {line}") for t in items for line in folded(t, width - 2, "  "))
        case Command(purpose, line):
            yield from (*paragraph(purpose), Text(f"  {printable(line)}", "bold"))
        case Legend():
            best = [f"* {block.best}."] if block.best else []
            yield from _lines(Notes("Legend", [*best, *block.sentences()]), legends, width)
        case Table():
            yield from paragraph(block.title, "bold cyan")
            yield from lay_out(block, legends.get(block), width)
            origins = [f"{mark}: {meaning}." for mark, meaning in block.other_origins]
            yield from paragraph(plain(" ".join([*origins, *block.notes])).plain, "dim")
