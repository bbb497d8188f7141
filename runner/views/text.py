"""Stored text, made fit to be set on a page."""

import re

from runner.terminal import printable

_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")  # XML and UTF-8 refuse these


def harmless(text: object) -> str:
    return _NOT_CHARACTERS.sub("?", printable(text))


def one_line(text: object, longest: int | None = None) -> str:
    line = " ".join(harmless(text).split())
    return line if longest is None or len(line) <= longest else f"{line[: longest - 3]}..."


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
