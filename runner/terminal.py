"""Text from a file is shown on a terminal, and never steers it."""

import os
import re
import sys
from typing import TextIO

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """On one line, and without the characters that would steer a terminal."""
    return _CONTROLS.sub(" ", str(text))


def tell(message: object) -> None:
    """An error, a note or progress, on standard error. It may have several lines."""
    print("\n".join(map(printable, str(message).split("\n"))), file=sys.stderr, flush=True)


def discard(stream: TextIO) -> None:
    """After a write has failed: keeps the interpreter's last flush from complaining."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
