"""Access policies as the values of a spec: lists of them, their errors and their shapes."""

import re
import unicodedata
from functools import lru_cache

from runner import policy
from runner.inputs.text import BadValue, Text

# What a card may demand of a policy, with the words that a skipped case shows.
_SHAPES = {
    "conjunction": (policy.is_conjunction, "an AND of attributes"),
    "read_once": (policy.is_read_once, "one in which no attribute repeats"),
}
_CONTEXT = 35  # characters that an error shows on each side of its column
_LIST_TOKEN = re.compile(rf"{policy.QUOTED_NAME.pattern}|(?<![^\s,])'[^']*'|[(),]", re.DOTALL)


def parse_policy(text: str) -> str:
    """The policy's canonical spelling."""
    try:
        return policy.canonical(text)
    except policy.PolicyError as error:
        raise BadValue(str(error), f"{_pointer(text, error.column)}\n  {error.fix}") from None


def split_policies(text: Text) -> list[Text]:
    """Reads `[p, q]` and `p, q`. A comma inside brackets or quotes belongs to its policy."""
    if len(text) > policy.MOST_CHARACTERS:
        return [text]  # for the parser to refuse
    stripped = text.strip()
    is_list = stripped.startswith("[") and stripped.endswith("]")
    inner = stripped[1:-1] if is_list else text
    items, start, depth = [], 0, 0
    for token in _LIST_TOKEN.finditer(inner):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "," and depth == 0:
            items.append(inner[start : token.start()])
            start = token.end()
    if not items and not is_list:
        return [text]
    return [Text(_unquoted(item.strip()), text.origin) for item in (*items, inner[start:])]


@lru_cache(maxsize=256)
def named_attributes(text: str) -> int:
    """How many different attributes a policy names: none if it is a gate over all there are."""
    return len(set(policy.leaves(policy.parse(text)))) if policy.names_its_attributes(text) else 0


@lru_cache(maxsize=256)
def unmet_shape(shape: str, text: str, attributes: int) -> str | None:
    """What the policy should be, if it is not."""
    fits, words = _SHAPES[shape]
    # A gate over all attributes has the same shape from three on.
    return None if fits(policy.parse(text, min(attributes, 3))) else words


def _unquoted(item: str) -> str:
    """As everywhere in Hydra's lists, quotes around a whole item are not part of it."""
    return item[1:-1] if re.fullmatch(r"""'[^']*'|"[^"]*\"""", item) else item


def _pointer(text: str, column: int) -> str:
    """The text around a column, and below it a mark."""
    start, end = max(0, column - 1 - _CONTEXT), column + _CONTEXT
    shown = "".join(c if c.isprintable() else " " for c in text[start:end])
    lead = "..." if start else ""
    indent = len(lead) + sum(map(_cells, shown[: column - 1 - start]))
    return f"{lead}{shown}{'...' if end < len(text) else ''}\n  {' ' * indent}^"


def _cells(character: str) -> int:
    """Its width in a terminal."""
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
