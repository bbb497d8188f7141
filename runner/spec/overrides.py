"""The value of a `key=value` argument, read by Hydra's override grammar.

Hydra would turn `1.000` into 1.0 and refuse `2^20`, so every bare word is quoted first: the grammar
finds the lists, mappings and sweeps, and each scalar stays as it was typed.
"""

import re
from collections.abc import Sequence
from itertools import islice

from runner.inputs.lists import MAX_ITEMS, check_length, parse_range
from runner.inputs.quantities import is_one_number
from runner.inputs.text import BadValue, Node, Text, fold
from runner.inputs.yaml_file import MAX_DEPTH

_QUOTED = r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
_QUOTED_ITEMS = rf"\s*{_QUOTED}\s*(?:,\s*{_QUOTED}\s*)*"
_ALL_QUOTED = re.compile(rf"{_QUOTED_ITEMS}|\[{_QUOTED_ITEMS}\]")
_MAPPING_KEY = re.compile(r"\s*([\w.-]+)\s*:")
_ITEM_END = r"\s*(?=[\]},]|$)"
_THOUSANDS = re.compile(rf"\s*(\d{{1,3}}(?:,\d{{3}})+[^\W\d]*){_ITEM_END}")
_TOKEN = re.compile(
    rf"\s*(?:(?P<mark>[\[\]{{}},])|(?P<quoted>{_QUOTED}){_ITEM_END}"
    r"|(?P<word>(?:\$\{[^}]*\}|[^\[\]{},])+))"
)
# Hydra's parser takes a second for every few thousand items, and these need no parser.
_WORD = r"""(?:[\w.%^/+-]+|"[\w.%^/+-]+")"""
_WORDS = rf"{_WORD}(?:(?:,{_WORD})*|(?:, {_WORD})*)"
_FLAT_LIST = re.compile(rf"\[({_WORDS})\]|({_WORDS})")
_FIX = "Write a list as 'key=[a,b]', in quotes for the shell, or a range as range(start,stop,step)."


def parse_value(text: str, *, is_text: bool, sweeping: bool, options: Sequence[str] = ()) -> Node:
    """A sweep comes back as a list, and a plain range as it is. `glob(...)` picks `options`."""
    if text.strip() == "null":
        return None
    if is_text:
        return _parse(text, options) if _ALL_QUOTED.fullmatch(text) else Text(text)
    text = text.strip().translate(str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''"))
    if parse_range(text) is not None:
        return Text(text)
    if text.startswith("range(") and re.search(r"\.|\de", text):
        # Hydra would step in binary fractions, and 0.30000000000000004 of 10 rounds up to 4.
        raise BadValue("is not a range of plain integers", "List the values, as in [10%,20%].")
    if re.fullmatch(r"(range|glob)\([^()]*\)", text):
        return _parse(text, options)
    if choice := re.fullmatch(r"choice\((.*)\)", text):
        return _parse(f"choice({_quote_words(choice[1])})", options)
    if not re.search(r"""[\[{,]|^['"]""", text) or is_one_number(text, sweeping=sweeping):
        return Text(text)
    if flat := _FLAT_LIST.fullmatch(text):
        return [Text(item.strip(' "')) for item in (flat[1] or flat[2]).split(",")]
    return _parse(_quote_words(text), options)


def _quote_words(text: str) -> str:
    from hydra.core.override_parser.types import Quote, QuotedString

    spaced = ", " in text  # then a comma without a space groups thousands: [1,500, 2,500]
    parts: list[str] = []
    open_marks: list[str] = []
    position = 0
    while position < len(text):
        expects_key = open_marks[-1:] == ["{"] and parts[-1] in ("{", ",")
        if expects_key and (match := _MAPPING_KEY.match(text, position)):
            parts.append(f"{match[1]}:")
        elif spaced and (match := _THOUSANDS.match(text, position)):
            parts.append(f"'{match[1]}'")
        else:
            match = _TOKEN.match(text, position)
            assert match is not None
            word = match["word"] and QuotedString(match["word"].strip(), Quote.single).with_quotes()
            parts.append(match["mark"] or match["quoted"] or word)
            if match["mark"] in ("[", "{"):
                open_marks.append(match["mark"])
            elif match["mark"] in ("]", "}"):
                del open_marks[-1:]
            if len(open_marks) > MAX_DEPTH:
                raise BadValue(f"nests deeper than {MAX_DEPTH} levels", "Flatten it.")
        position = match.end()
    return "".join(parts)


def _parse(value: str, options: Sequence[str]) -> Node:
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.core.override_parser.types import Glob
    from hydra.errors import HydraException

    try:
        (override,) = OverridesParser.create().parse_overrides([f"key={value.strip()}"])
        if isinstance(glob := override.value(), Glob):
            return _node(glob.filter(list(options)))
        if not override.is_sweep_override():
            return _node(override.value())
        values = list(islice(override.sweep_iterator(), MAX_ITEMS + 1))
    except (HydraException, ArithmeticError, TypeError, ValueError):
        raise BadValue("is not a value, a list or a sweep", _FIX) from None
    check_length(len(values))
    return _node(values)


def _node(value: object) -> Node:
    if isinstance(value, list):
        return [_node(item) for item in value]
    if isinstance(value, dict):
        return {Text(fold(str(key))): _node(item) for key, item in value.items()}
    return Text(str(getattr(value, "text", value)))
