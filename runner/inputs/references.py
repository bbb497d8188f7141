"""`${key}`: the value of another key, and nothing else."""

import re
from collections.abc import Mapping

from runner.inputs.text import BadValue, Node, Text, fold, nearest, spell

MAX_CHAIN = 20  # references that lead to further ones
MAX_COPIED = 100_000  # characters; references to references could otherwise double for ever

NO_RESOLVERS = "Only ${key} is allowed: a spec cannot call resolvers or read the environment."
RESOLVER = re.compile(r"\$\{\s*[\w.]+\s*:")

_REFERENCE = re.compile(r"\$\{([^}]*)\}?")


def has_reference(node: Node) -> bool:
    if isinstance(node, list | dict):
        return any(map(has_reference, node.values() if isinstance(node, dict) else node))
    return node is not None and "${" in node


class References:
    """Replaces references to the keys of `values`. Unless `strict`, others stay as written."""

    def __init__(self, values: Mapping[str, Node], *, strict: bool = True) -> None:
        self._values = values
        self._strict = strict
        self._copied = 0

    def resolved(self, key: str, node: Node) -> Node:
        return self._node(node, (key,))

    def _node(self, node: Node, trail: tuple[str, ...]) -> Node:
        if isinstance(node, list):
            return [self._node(item, trail) for item in node]
        if isinstance(node, dict):
            return {key: self._node(value, trail) for key, value in node.items()}
        if node is None or "${" not in node:
            return node
        origin = node.origin
        try:
            if whole := _REFERENCE.fullmatch(node):
                return self._referent(whole, origin, trail)
            text = _REFERENCE.sub(lambda match: spell(self._referent(match, origin, trail)), node)
        except BadValue as bad:
            raise bad.at(trail[-1], node, origin) from None
        return Text(text, origin)

    def _referent(self, reference: re.Match[str], origin: str, trail: tuple[str, ...]) -> Node:
        key = fold(reference[1])
        if not self._strict and key not in self._values:
            return Text(reference[0], origin)
        if not re.fullmatch(r"[\w.]+", key) or not reference[0].endswith("}"):
            raise BadValue("is not a plain reference", NO_RESOLVERS)
        if key in trail:
            raise BadValue("refers to itself", "Give one of the keys a value.")
        if key not in self._values:
            raise BadValue("refers to a key that is not set", nearest(key, self._values))
        value = self._values[key]
        self._copied += 1 + len(spell(value))
        if self._copied > MAX_COPIED or len(trail) > MAX_CHAIN:
            raise BadValue("expands too far", "Write the value out.")
        return self._node(value, (*trail, key))


def within_file(document: dict[Text, Node]) -> dict[Text, Node]:
    """For a card or a profile, where `${n}` may also be a parameter, and `${\\cal O}$` is LaTeX."""
    references = References({str(key): value for key, value in document.items()}, strict=False)
    return {key: references.resolved(key, value) for key, value in document.items()}
