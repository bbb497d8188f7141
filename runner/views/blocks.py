"""A view is a series of blocks, which a renderer sets one below the other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from runner.views.legend import Legend
from runner.views.table import Table, Tone


class Heading(NamedTuple):
    title: str
    about: Sequence[str] = ()
    minor: bool = False


class Notes(NamedTuple):
    """A list under a title, or without one paragraphs. An empty list is not shown."""

    title: str
    items: Sequence[str]
    tone: Tone = ""


class Command(NamedTuple):
    """It is there to be copied, so it is never wrapped."""

    purpose: str
    line: str


Block: TypeAlias = Heading | Notes | Command | Table | Legend
View: TypeAlias = Iterable[Block]
