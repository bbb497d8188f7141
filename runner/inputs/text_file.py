"""A small text file, in whichever encoding and line ends it was saved."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from runner.errors import UsageError
from runner.inputs.text import CONTROL_CHARACTER, display_path, quotation

MAX_BYTES = 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Text that is pasted from a paper or a page brings these along.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def read_text(path: Path) -> str:
    """With plain spaces and line ends, and no character that would steer a terminal."""
    name = display_path(path)
    data = _read_bytes(path, name)
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=2, preemptive_behaviour=False)
    # Signs such as ≥ look like noise to it, so the threshold is high and valid UTF-8 goes first.
    decoded = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    if decoded is None:
        raise UsageError(
            f"{name} is not in UTF-8, UTF-16 or Windows-1252", "Save it as UTF-8 text."
        )
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", re.sub(r"\r\n?", "\n", str(decoded))))
    if control := CONTROL_CHARACTER.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise UsageError(
            f"the file holds the control character {quotation(control[0])} ({name}, line {line})",
            "Remove it, and save the file as UTF-8 text.",
        )
    return text


def _read_bytes(path: Path, name: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is larger than {MAX_BYTES >> 20} MiB", "Is it the right file?")
    return data
