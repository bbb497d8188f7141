"""Typed text that remembers where it was typed, and the errors that quote it."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Self, TypeAlias

from runner.errors import UsageError

COMMAND_LINE = "command line"
# Escape codes would drive the terminal that shows the text; direction marks would reorder it.
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
NOT_UNICODE = re.compile("[\ud800-\udfff]")  # how Python holds an argument's stray bytes

_LONGEST_QUOTATION = 120
_HYPHEN = re.compile("[-\u2010-\u2013\u2212]")  # with those that typesetting puts in its place


class Text(str):
    """A scalar as it was written. Only the key that it belongs to decides what it means."""

    __slots__ = ("origin",)
    origin: str

    def __new__(cls, text: str, origin: str = COMMAND_LINE) -> Self:
        self = super().__new__(cls, text)
        self.origin = origin
        return self


Node: TypeAlias = "Text | list[Node] | dict[Text, Node] | None"


class BadValue(ValueError):
    """What is wrong with a value, worded to follow it: `is not a number`."""

    def __init__(self, problem: str, fix: str = "") -> None:
        super().__init__(problem, fix)
        self.problem = problem
        self.fix = fix

    def at(self, key: str, value: str, origin: str) -> UsageError:
        return UsageError(f"{key}={quotation(value)} {self.problem} ({origin})", self.fix)


def quotation(text: str) -> str:
    """`text` made short and harmless enough for an error message."""
    short = text if len(text) <= _LONGEST_QUOTATION else text[:_LONGEST_QUOTATION] + "..."
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short)


def spell(node: Node) -> str:
    """`node` as it would be typed on the command line."""
    if isinstance(node, list):
        return f"[{','.join(map(spell, node))}]"
    if isinstance(node, dict):
        return f"{{{','.join(f'{key}:{spell(value)}' for key, value in node.items())}}}"
    return "null" if node is None else node


def display_path(path: Path) -> str:
    """`path` from the working directory, if it lies below it."""
    here = Path.cwd()
    shown = str(path.relative_to(here) if path.is_relative_to(here) else path)
    return CONTROL_CHARACTER.sub("?", shown)


def fold(name: str) -> str:
    """The spelling that we use for a name: lower case, with underscores."""
    if name.isascii():
        return name.strip().lower().replace("-", "_")
    return _HYPHEN.sub("_", unicodedata.normalize("NFKC", name).strip().lower())


def choose(name: str, known: Iterable[str], what: str) -> str:
    """The one of `known` that `name` spells, whatever its case and hyphens."""
    names = list(known)
    if name in names:
        return names[names.index(name)]
    for candidate in names:
        if fold(candidate) == fold(name):
            return candidate
    raise BadValue(f"is not {what}", nearest(name, names))


def nearest(name: str, known: Iterable[str]) -> str:
    """The fix for a name that is not one of `known`: the nearest one, or else all of them."""
    from difflib import get_close_matches

    names = {fold(each): each for each in sorted(known)}
    if longer := [each for folded, each in names.items() if folded.startswith(f"{fold(name)}_")]:
        return f"Did you mean {' or '.join(longer)}?"
    if close := get_close_matches(fold(name)[:_LONGEST_QUOTATION], names, n=1):
        return f"Did you mean {names[close[0]]}?"
    return f"Choose from: {', '.join(names.values())}." if names else "There are none."
