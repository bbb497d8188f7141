"""The one reader of YAML files.

PyYAML composes the document, but constructs nothing from it. So scalars stay as written (`010` is
not 8, nor `no` false), each knows its line, and no tag can run code.
"""

import re
from dataclasses import dataclass
from itertools import pairwise, starmap
from pathlib import Path

import yaml
from yaml.composer import Composer
from yaml.resolver import BaseResolver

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
_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TAG = "tag:yaml.org,2002:"
_HARMLESS_TAGS = {_TAG + name for name in ("str", "int", "float", "bool", "seq", "map")}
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
        return _Document(text, name, tally).read()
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


class _Document(Composer, BaseResolver):
    """PyYAML's composer on its fastest parser, with our limits."""

    def __init__(self, text: str, name: str, tally: Tally) -> None:
        Composer.__init__(self)
        BaseResolver.__init__(self)
        parser = _Parser(text)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event = parser.get_event
        self._name, self._tally = name, tally
        self._depth = self._composed = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        """Stops early in a file that is too long or deep even without its aliases."""
        self._composed += 1
        self._check(event := self.peek_event(), self._depth, self._composed, 0)
        if not isinstance(event, yaml.AliasEvent):  # YAML lets a name be used again; PyYAML not
            self.anchors.pop(event.anchor, None)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def read(self) -> dict[Text, Node]:
        documents = iter(self.get_node, None)
        first = next(documents) if self.check_node() else None
        root = first and self._node(first, depth=0)
        while self.check_node():
            start = self.peek_event()
            if next(documents).value:  # a closing `---` starts an empty one
                raise self._error(start, "a second document starts", "Keep one to a file.")
        if isinstance(root, dict) and root:
            return root
        fix = "Write one `key: value` a line."
        if not (first and root):
            raise UsageError(f"the file is empty ({self._name}, line 1)", fix)
        mistake = isinstance(root, Text) and _missing_space(root.split()[0])
        raise self._error(first, *(mistake or ("the file holds no keys", fix)))

    def _origin(self, node: yaml.Node) -> str:
        return f"{self._name}, line {node.start_mark.line + 1}"

    def _error(self, node: yaml.Node, message: str, fix: str) -> UsageError:
        return UsageError(f"{message} ({self._origin(node)})", fix)

    def _check(self, node: yaml.Node, depth: int, values: int, characters: int) -> None:
        if depth > MAX_DEPTH:
            raise self._error(node, f"nesting is deeper than {MAX_DEPTH} levels", "Flatten it.")
        if characters > MAX_BYTES or values > MAX_VALUES:
            size = f"{MAX_VALUES:,} values" if values > MAX_VALUES else _MOST_TEXT
            holder = "the file holds" if self._tally.files == 1 else "the files together hold"
            message = f"{holder} more than {size}, counting aliases"
            raise self._error(node, message, "Shorten it, or use a range for a long list.")

    def _node(self, node: yaml.Node, depth: int) -> Node:
        """An alias is the node that it stands for, and so counts each time."""
        tally = self._tally
        tally.values += 1
        tally.characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        self._check(node, depth, tally.values, tally.characters)
        if node.tag not in _HARMLESS_TAGS:
            shown = quotation(node.tag.replace(_TAG, "!!"))
            raise self._error(node, f"the tag {shown} is not allowed", "Write a plain value.")
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth + 1)
        items = [self._node(each, depth + 1) for each in node.value]
        return _rejoin_numbers(items, list(starmap(_touch, pairwise(node.value))))

    def _scalar(self, node: yaml.ScalarNode) -> Text | None:
        text = node.value
        if text.isalnum() and text.lower() != "null":  # most of a long file
            return Text(text, self._origin(node))
        if "${" in text and RESOLVER.search(text):
            raise self._error(node, f"{quotation(text)} calls a resolver", NO_RESOLVERS)
        if control := CONTROL_CHARACTER.search(text) or NOT_UNICODE.search(text):
            message = f"a value holds the control character {quotation(control[0])}"
            raise self._error(node, message, "Remove it.")
        if not node.style:
            if text.lower() in ("null", "~"):
                return None
            if curly := _CURLY_QUOTED.fullmatch(text):
                text = curly[1]
        return Text(text, self._origin(node))

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[Text, Node]:
        mapping: dict[Text, Node] = {}
        merged: dict[Text, Node] = {}
        for place, content in node.value:
            key, value = self._node(place, depth), self._node(content, depth)
            if not isinstance(key, Text):
                raise self._error(place, "a key is not a name", "Write `key: value`.")
            # In braces, YAML takes the `000` of `n: 1,000`, and all of `n:100`, for a key.
            if node.flow_style and value == "":
                if mistake := _missing_space(key):
                    raise self._error(place, *mistake)
                if mapping and (number := _joined(mapping[last := next(reversed(mapping))], key)):
                    mapping[last] = number
                    continue
            if (key := Text(fold(key), key.origin)) == "<<":
                for other in value if isinstance(value, list) else [value]:
                    if not isinstance(other, dict):
                        raise self._error(place, "<< merges mappings only", "Write `<<: *name`.")
                    merged |= {name: each for name, each in other.items() if name not in merged}
            elif key in mapping:
                raise self._error(place, f"{quotation(key)} is given twice", "Keep one of them.")
            else:
                mapping[key] = value
        return mapping | {key: value for key, value in merged.items() if key not in mapping}


def _touch(left: yaml.Node, right: yaml.Node) -> bool:
    """Whether only a comma lies between two items, of which the second has no quotes."""
    end, start = left.end_mark, right.start_mark
    is_plain = not getattr(right, "style", None)
    return is_plain and (start.line, start.column) == (end.line, end.column + 1)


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
