"""The one reader of YAML files.

It builds the document from PyYAML's events, so that scalars stay as written (`010` is not 8, nor
`no` false), each knows its line, no tag is ever constructed, and limits apply while reading.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from runner.errors import UsageError
from runner.inputs.lists import continues_number
from runner.inputs.references import NO_RESOLVERS, RESOLVER
from runner.inputs.text import (
    CONTROL_CHARACTER,
    NOT_UNICODE,
    Node,
    Text,
    display_path,
    fold,
    quotation,
)
from runner.inputs.text_file import MAX_BYTES, read_text

SUFFIXES = (".yaml", ".yml")
MAX_DEPTH = 20
MAX_VALUES = 60_000  # an alias counts as all that it stands for

_MOST_TEXT = f"{MAX_BYTES >> 20} MiB of text"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_HARMLESS_TAGS = {None, *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool"))}
_CURLY_QUOTED = re.compile("[\u201c\u201e\u2018]([^\u201c\u201d\u2018]*)[\u201d\u201c\u2019]")
_MISSING_SPACE = re.compile(r"\s*(?:- )?([\w.]+)(?::|\s*=\s*)(\S.*)")


@dataclass
class Tally:
    """What has been read. Files that share one share the limits."""

    files: int = 0
    values: int = 0
    characters: int = 0


def find_yaml(folder: Path, stem: str) -> Path | None:
    """The file `stem` in `folder`, under either suffix."""
    return next((path for end in SUFFIXES if (path := folder / (stem + end)).is_file()), None)


def read_yaml(path: Path, tally: Tally | None = None) -> dict[Text, Node]:
    """The mapping in a file, with keys in lower case and scalars as `Text`."""
    name = display_path(path)
    text = _without_fence(read_text(path))
    tally = tally or Tally()
    tally.files += 1
    try:
        return _Builder(iter(_Loader(text).get_event, None), name, tally).document()
    except yaml.YAMLError as error:
        raise _syntax_error(error, text.split("\n"), name) from None


def _without_fence(text: str) -> str:
    """As copied from a page of Markdown. Its lines keep their numbers."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def _syntax_error(error: yaml.YAMLError, lines: list[str], name: str) -> UsageError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return UsageError(f"{name} is not YAML text", "Save it as UTF-8 text.")
    last = min(error.problem_mark.line, len(lines) - 1)
    first = min(error.context_mark.line, last) if error.context_mark else last
    if re.match(r" *\t", lines[last]):
        return UsageError(f"a tab indents the line ({name}, line {last + 1})", "Use spaces.")
    # The parser notices `n:100` only at the next line that has a real key.
    for number in (first, last, max(last - 1, 0)):
        if ": " not in lines[number] and (error_here := _missing_space(lines[number])):
            return UsageError(f"{error_here[0]} ({name}, line {number + 1})", error_here[1])
    if "nesting depth" in str(error.problem):  # the parser looks ahead, and may notice first
        message = f"nesting is deeper than {MAX_DEPTH} levels ({name}, line {last + 1})"
        return UsageError(message, "Flatten it.")
    if re.search(r"[\[{]", lines[last].rpartition("${")[0]):
        message = f"a reference inside brackets has no quotes ({name}, line {last + 1})"
        return UsageError(message, "Write it as '${key}'.")
    where = f"line {last + 1}" if first == last else f"lines {first + 1} to {last + 1}"
    return UsageError(
        f"not valid YAML: {error.problem} ({name}, {where})",
        "Check the indentation and brackets, and put quotes around text that holds `: `.",
    )


def _missing_space(line: str) -> tuple[str, str] | None:
    """The message and fix for a line such as `n:100` or `n=100`."""
    if match := _MISSING_SPACE.fullmatch(line):
        key, value = match.groups()
        fix = f"Write `{key}: {quotation(value)}`, with a colon and a space."
        return f"`{quotation(line.strip())}` is not a key and a value", fix
    return None


class _Builder:
    def __init__(self, events: Iterator[yaml.Event], name: str, tally: Tally) -> None:
        self._events = events
        self._name = name
        self._tally = tally
        self._anchors: dict[str, tuple[Node, int, int]] = {}

    def document(self) -> dict[Text, Node]:
        next(self._events)
        first = next(self._events)
        if isinstance(first, yaml.DocumentStartEvent):
            first = next(self._events)
            root = self._node(first, depth=0)
            next(self._events)
            self._refuse_more_documents()
        else:
            root = None
        if not root:
            raise UsageError(
                f"the file is empty ({self._name}, line 1)", "Write one `key: value` a line."
            )
        if isinstance(root, dict):
            return root
        message, fix = (isinstance(root, Text) and _missing_space(root.split()[0])) or (
            "the file holds no keys",
            "Write one `key: value` a line.",
        )
        raise UsageError(f"{message} ({self._origin(first)})", fix)

    def _refuse_more_documents(self) -> None:
        while isinstance(start := next(self._events), yaml.DocumentStartEvent):
            content = next(self._events)
            if not isinstance(content, yaml.ScalarEvent) or content.value:
                raise self._error(start, "a second document starts", "Keep one to a file.")
            next(self._events)  # a closing `---` with nothing after it

    def _origin(self, event: yaml.Event) -> str:
        assert event.start_mark is not None
        return f"{self._name}, line {event.start_mark.line + 1}"

    def _error(self, event: yaml.Event, message: str, fix: str) -> UsageError:
        return UsageError(f"{message} ({self._origin(event)})", fix)

    def _count(self, event: yaml.Event, values: int, characters: int) -> None:
        tally = self._tally
        tally.values += values
        tally.characters += characters
        if tally.characters > MAX_BYTES or tally.values > MAX_VALUES:
            size = f"{MAX_VALUES:,} values" if tally.values > MAX_VALUES else _MOST_TEXT
            holder = "the file holds" if tally.files == 1 else "the files together hold"
            message = f"{holder} more than {size}, counting aliases"
            raise self._error(event, message, "Shorten it, or use a range for a long list.")

    def _node(self, event: yaml.Event, depth: int) -> Node:
        if type(event) is yaml.ScalarEvent and not (event.anchor or event.tag or depth > MAX_DEPTH):
            self._count(event, 1, len(event.value))  # most of a long file
            return self._scalar(event)
        assert isinstance(event, yaml.NodeEvent)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if depth > MAX_DEPTH:
            raise self._error(event, f"nesting is deeper than {MAX_DEPTH} levels", "Flatten it.")
        if (tag := getattr(event, "tag", None)) not in _HARMLESS_TAGS:
            shown = quotation(str(tag).replace("tag:yaml.org,2002:", "!!"))
            raise self._error(event, f"the tag {shown} is not allowed", "Write a plain value.")
        tally = self._tally
        values, characters = tally.values, tally.characters
        self._count(event, 1, len(getattr(event, "value", "")))
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._sequence(depth + 1)
        else:
            node = self._mapping(depth + 1, bool(getattr(event, "flow_style", False)))
        if event.anchor:
            self._anchors[event.anchor] = node, tally.values - values, tally.characters - characters
        return node

    def _alias(self, event: yaml.AliasEvent, depth: int) -> Node:
        if event.anchor not in self._anchors:
            message = f"the alias *{event.anchor} has no finished anchor before it"
            raise self._error(event, message, f"Mark an earlier value with &{event.anchor}.")
        node, values, characters = self._anchors[event.anchor]
        self._count(event, values, characters)
        if depth + _height(node) > MAX_DEPTH:
            raise self._error(event, f"nesting is deeper than {MAX_DEPTH} levels", "Flatten it.")
        return node

    def _scalar(self, event: yaml.ScalarEvent) -> Text | None:
        text = event.value
        if text.isalnum() and text.lower() != "null":
            return Text(text, self._origin(event))
        if "${" in text and RESOLVER.search(text):
            raise self._error(event, f"{quotation(text)} calls a resolver", NO_RESOLVERS)
        if control := CONTROL_CHARACTER.search(text) or NOT_UNICODE.search(text):
            message = f"a value holds the control character {quotation(control[0])}"
            raise self._error(event, message, "Remove it.")
        if not event.style:
            if text.lower() in ("null", "~"):
                return None
            if curly := _CURLY_QUOTED.fullmatch(text):
                text = curly[1]
        return Text(text, self._origin(event))

    def _sequence(self, depth: int) -> list[Node]:
        items, touching = [], []
        previous = None
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            if previous is not None:
                touching.append(_touch(previous, event))
            items.append(self._node(event, depth))
            previous = event
        return _rejoin_numbers(items, touching)

    def _mapping(self, depth: int, in_braces: bool) -> dict[Text, Node]:
        mapping: dict[Text, Node] = {}
        merged: dict[Text, Node] = {}
        for event, key, value in self._pairs(depth, in_braces):
            if not isinstance(key, Text):
                raise self._error(event, "a key is not a name", "Write `key: value`.")
            if (folded := fold(key)) != key:
                key = Text(folded, key.origin)
            if key == "<<":
                for other in value if isinstance(value, list) else [value]:
                    if not isinstance(other, dict):
                        raise self._error(event, "<< merges mappings only", "Write `<<: *name`.")
                    merged |= {name: each for name, each in other.items() if name not in merged}
            elif key in mapping:
                raise self._error(event, f"{quotation(key)} is given twice", "Keep one of them.")
            else:
                mapping[key] = value
        if not merged:
            return mapping
        return mapping | {key: value for key, value in merged.items() if key not in mapping}

    def _pairs(self, depth: int, in_braces: bool) -> list[tuple[yaml.Event, Node, Node]]:
        """In braces, YAML takes the `000` of `n: 1,000`, and all of `n:100`, for a key."""
        pairs: list[tuple[yaml.Event, Node, Node]] = []
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self._node(event, depth)
            value = self._node(next(self._events), depth)
            if in_braces and value == "" and isinstance(key, Text):
                if mistake := _missing_space(key):
                    raise self._error(event, *mistake)
                if pairs and (number := _joined(pairs[-1][2], key)):
                    pairs[-1] = (*pairs[-1][:2], number)
                    continue
            pairs.append((event, key, value))
        return pairs


def _height(node: Node) -> int:
    if node is None or isinstance(node, Text):
        return 0
    return 1 + max(map(_height, node.values() if isinstance(node, dict) else node), default=0)


def _touch(left: yaml.Event, right: yaml.Event) -> bool:
    """Whether only a comma lies between two items, of which the second has no quotes."""
    assert left.end_mark is not None and right.start_mark is not None
    if getattr(right, "style", None):
        return False
    same_line = left.end_mark.line == right.start_mark.line
    return same_line and right.start_mark.column - left.end_mark.column == 1


def _rejoin_numbers(items: list[Node], touching: list[bool]) -> list[Node]:
    """Reads `[1,500, 2,500]` as two items: where some commas have a space, the others group."""
    if all(touching) or not any(touching):
        return items
    joined = items[:1]
    for item, touches in zip(items[1:], touching, strict=True):
        if touches and (number := _joined(joined[-1], item)):
            joined[-1] = number
        else:
            joined.append(item)
    return joined


def _joined(before: Node, after: Node) -> Text | None:
    """The number, if they are the two sides of a comma in one."""
    if isinstance(before, Text) and isinstance(after, Text) and continues_number(before, after):
        return Text(f"{before},{after}", before.origin)
    return None
