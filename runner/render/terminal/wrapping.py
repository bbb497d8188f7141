"""Plain text fitted to the terminal. In a pipe or a log, lines stay whole."""

import re
import shutil
import sys
import textwrap

_LABEL = re.compile(r"\W? +\S.*? {2,}| *")


def line_width() -> int:
    return shutil.get_terminal_size((sys.maxsize, 0)).columns


def wrapped(text: str) -> str:
    """A line that holds a label and a text goes on below that text, if there is room for it."""
    width = line_width()

    def lines(line: str) -> list[str]:
        if len(line) <= width:
            return [line]
        label = _LABEL.match(line)
        indent = " " * (label.end() if label and label.end() < width // 2 else 6)
        return textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)

    return "\n".join(each for line in text.split("\n") for each in lines(line))
