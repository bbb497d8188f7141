"""The value of a `key=value` argument, in Hydra's override grammar.

Hydra's parser would turn `1.000` into 1.0, refuse `2^20`, and take a second for every thousand
items. So it reads only the functions, such as `glob`, and each scalar here stays as it was typed.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from runner.inputs.lists import MAX_ITEMS, check_length, continues_number, parse_range
from runner.inputs.quantities import is_one_number
from runner.inputs.text import BadValue, Node, Text, fold
from runner.inputs.yaml_file import MAX_DEPTH

_QUOTED = r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
_QUOTED_ITEMS = rf"\s*{_QUOTED}\s*(?:,\s*{_QUOTED}\s*)*"
_ALL_QUOTED = re.compile(rf"{_QUOTED_ITEMS}|\[{_QUOTED_ITEMS}\]")
_MAPPING_KEY = re.compile(r"\s*([\w.-]+)\s*:")
_ITEM_END = r"\s*(?=[\]},]|$)"
_AFTER_COMMA = re.compile(r",([^\[\]{},]+)")
_TOKEN = re.compile(
    rf"\s*(?:(?P<mark>[\[\]{{}},])|(?P<quoted>{_QUOTED}){_ITEM_END}"
    r"|(?P<word>(?:\$\{[^}]*\}|[^\[\]{},])+))"
)
_COMMA, _LIST_END, _MAPPING_END = (re.compile(rf"\s*\{mark}") for mark in ",]}")
_FIX = "Write a list as 'key=[a,b]', in quotes for the shell, or a range as range(start,stop,step)."


def parse_value(text: str, *, is_text: bool, sweeping: bool, options: Sequence[str] = ()) -> Node:
    """A sweep comes back as a list, and a plain range as it is. `glob(...)` picks `options`."""
    if text.strip() == "null":
        return None
    if is_text:
        return _one_or_sweep(text) if _ALL_QUOTED.fullmatch(text) else Text(text)
    text = text.strip().translate(str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''"))
    if parse_range(text) is not None:
        return Text(text)
    if text.startswith("range(") and re.search(r"\.|\de", text):
        # Hydra would step in binary fractions, and 0.30000000000000004 of 10 rounds up to 4.
        raise BadValue("is not a range of plain integers", "List the values, as in [10%,20%].")
    if re.fullmatch(r"(range|glob)\([^()]*\)", text):
        return _call(text, options)
    if choice := re.fullmatch(r"choice\((.*)\)", text):
        return _Reader(choice[1]).values()
    if not re.search(r"""[\[{,]|^['"]""", text) or is_one_number(text, sweeping=sweeping):
        return Text(text)
    return _one_or_sweep(text)


class _Reader:
    """Lists in brackets, mappings in braces, and commas between the values of a sweep."""

    def __init__(self, text: str) -> None:
        self._text = text.strip()
        self._at = 0
        self._spaced = ", " in text  # then a comma without one may be in a number: [1,000, 2,000]

    def values(self) -> list[Node]:
        values = [self._value(0)]
        while self._take(_COMMA):
            values.append(self._value(0))
        if self._at < len(self._text):
            raise _malformed()
        return values

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _value(self, depth: int, *, after_key: bool = False) -> Node:
        token = self._take(_TOKEN)
        if token is None or token["mark"] in ("]", "}", ","):
            raise _malformed()
        if token["quoted"]:
            return Text(_unquoted(token["quoted"]))
        if word := token["word"]:
            return Text((self._whole_number(word) if self._spaced or after_key else word).strip())
        if depth == MAX_DEPTH:
            raise BadValue(f"nests deeper than {MAX_DEPTH} levels", "Flatten it.")
        if token["mark"] == "[":
            return [self._value(depth + 1) for _ in self._items_until(_LIST_END)]
        pairs = self._items_until(_MAPPING_END)
        return {self._key(): self._value(depth + 1, after_key=True) for _ in pairs}

    def _whole_number(self, word: str) -> str:
        while (rest := _AFTER_COMMA.match(self._text, self._at)) and continues_number(
            word, rest[1]
        ):
            word, self._at = word + rest[0], rest.end()
        return word

    def _items_until(self, end: re.Pattern[str]) -> Iterator[None]:
        """Stops before each item, for the caller to read it."""
        if self._take(end):
            return
        yield
        while self._take(_COMMA):
            yield
        if not self._take(end):
            raise _malformed()

    def _key(self) -> Text:
        if not (key := self._take(_MAPPING_KEY)):
            raise _malformed()
        return Text(fold(key[1]))


def _one_or_sweep(text: str) -> Node:
    values = _Reader(text).values()
    return values if len(values) > 1 else values[0]


def _unquoted(quoted: str) -> str:
    """As in Hydra, backslashes escape only in front of a quote."""
    inner = quoted[1:]
    return re.sub(rf"(\\+)({quoted[0]}?)", _unescaped, inner)[:-1] if "\\" in inner else inner[:-1]


def _unescaped(run: re.Match[str]) -> str:
    return run[1][: len(run[1]) // 2] + run[2] if run[2] else run[0]


def _malformed() -> BadValue:
    return BadValue("is not a value, a list or a sweep", _FIX)


def _call(function: str, options: Sequence[str]) -> Node:
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.core.override_parser.types import Glob
    from hydra.errors import HydraException

    try:
        (override,) = OverridesParser.create().parse_overrides([f"key={function}"])
        if isinstance(glob := override.value(), Glob):
            return [Text(name) for name in glob.filter(list(options))]
        values = list(islice(override.sweep_iterator(), MAX_ITEMS + 1))
    except (HydraException, ArithmeticError, TypeError, ValueError):
        raise _malformed() from None
    check_length(len(values))
    return [Text(str(value)) for value in values]
