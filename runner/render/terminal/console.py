"""Standard output, for everything that prints tables and notes."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from runner.terminal import printable

STYLES = {
    "": "",
    "strong": "bold",
    "faint": "dim",
    "good": "bold green",
    "warn": "bold yellow",
    "bad": "bold red",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which for us means a failed case


def make_console() -> Console:
    """Standard output, on which text is never read as markup."""
    return _Console(markup=False, emoji=False, highlight=False)


def plain(text: object, style: str = "") -> Text:
    return Text(printable(text).replace("µs", "us").replace("µJ", "uJ"), style)


def print_notes(console: Console, title: str, notes: Iterable[str], style: str = "bold") -> None:
    for index, note in enumerate(notes):
        if index == 0:
            console.print(Text(f"\n{title}", style))
        for number, line in enumerate(plain(note).wrap(console, max(console.width - 4, 10))):
            line.rstrip()
            console.print(Text("    " if number else "  ") + line)
