"""A small text file, in whichever encoding and line ends it was saved."""

import codecs
import re
from pathlib import Path

from runner.errors import UsageError
from runner.inputs.text import CONTROL_CHARACTER, display_path, quotation

MAX_BYTES = 2**20

# Text that is pasted from a paper or a page brings these along.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def read_text(path: Path) -> str:
    """With plain spaces and line ends, and no character that would steer a terminal."""
    name = display_path(path)
    text = _decode(_read_bytes(path, name), name)
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", re.sub(r"\r\n?", "\n", text)))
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


def _decode(data: bytes, name: str) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    elif data.decode(errors="ignore").isascii():
        encodings = ["utf-8", "windows-1252"]
    else:  # some of it is UTF-8, which Windows-1252 would garble
        encodings = ["utf-8"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise UsageError(f"{name} is not valid {' or '.join(encodings)}", "Save it as UTF-8 text.")
