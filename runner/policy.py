"""The language of access policies. Specs and plugins both read policies with this one parser.

policy = term {"or" term}
term   = atom {"and" atom}
atom   = name | "(" policy ")" | k "of" "(" policy {"," policy} ")"
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

MOST_CHARACTERS = 200_000
MOST_LEAVES = 10_000
MOST_DEPTH = 100

_KEYWORDS = ("and", "or", "of", "not")
# Alone, each of these words is one gate over all attributes, with this threshold.
_WHOLE_GATES: dict[str, Callable[[int], int]] = {
    "and": lambda count: count,
    "or": lambda count: 1,
    "majority": lambda count: count // 2 + 1,
}
QUOTED_NAME = re.compile('"((?:\\\\.|[^"\\\\])*)"|\u201c([^\u201d]*)\u201d', re.DOTALL)


class Gate(NamedTuple):
    """Holds if `threshold` of its children do. AND and OR are the two extremes."""

    threshold: int
    children: tuple["Policy", ...]


Policy: TypeAlias = str | Gate


class PolicyError(ValueError):
    """`problem` is worded to follow the policy, and `column` counts characters from 1."""

    def __init__(self, problem: str, column: int, fix: str) -> None:
        super().__init__(f"{problem} at column {column}")
        self.column = column
        self.fix = fix


def canonical(text: str) -> str:
    """The one spelling of a policy: its own brackets, with plain spaces and keywords, in NFC."""
    if (word := text.strip().lower()) in _WHOLE_GATES:
        return word
    parser = _Parser(text)
    parser.parse()
    spelt = "".join(parser.spelt)
    if len(spelt) > MOST_CHARACTERS:
        raise _too_long(len(text))
    return f'"{spelt}"' if spelt.lower() in _WHOLE_GATES else spelt


def parse(text: str, count: int = 1) -> Policy:
    """A bare `and`, `or` or `majority` is one gate over `numbered(count)`."""
    if (threshold := _WHOLE_GATES.get(text.strip().lower())) is None:
        return _Parser(text).parse()
    return _gate(threshold(count), list(numbered(count)))


def names_its_attributes(text: str) -> bool:
    return text.strip().lower() not in _WHOLE_GATES


def numbered(count: int) -> list[str]:
    return [f"a{i}" for i in range(1, count + 1)]


def nodes(policy: Policy) -> Iterator[Policy]:
    """Each gate before its children, from left to right."""
    pending = [policy]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, Gate):
            pending += reversed(node.children)


def leaves(policy: Policy) -> list[str]:
    return [node for node in nodes(policy) if isinstance(node, str)]


def is_conjunction(policy: Policy) -> bool:
    gates = (node for node in nodes(policy) if isinstance(node, Gate))
    return all(gate.threshold == len(gate.children) for gate in gates)


def is_read_once(policy: Policy) -> bool:
    names = leaves(policy)
    return len(set(names)) == len(names)


class _Token(NamedTuple):
    kind: str  # a keyword, a punctuation mark, "word", "quoted" or "end"
    text: str
    column: int

    @property
    def described(self) -> str:
        return "ends" if self.kind == "end" else f"has {self.text[:40]!r}"


def _is_in_word(character: str) -> bool:
    return character in "_.:@-" or unicodedata.category(character)[0] in "LMN"


def _tokens(text: str) -> Iterator[_Token]:
    at = 0
    while at < len(text):
        character, end = text[at], at + 1
        if character == " ":
            pass
        elif character in "(),":
            yield _Token(character, character, at + 1)
        elif quoted := QUOTED_NAME.match(text, at):
            name = quoted[2] if quoted[1] is None else re.sub(r'\\(["\\])', r"\1", quoted[1])
            yield _Token("quoted", _checked_name(name, at + 1), at + 1)
            end = quoted.end()
        elif _is_in_word(character):
            while end < len(text) and _is_in_word(text[end]):
                end += 1
            word = unicodedata.normalize("NFC", text[at:end])
            yield _Token(word.lower() if word.lower() in _KEYWORDS else "word", word, at + 1)
        elif not character.isspace():
            raise _stray(character, at + 1)
        at = end
    yield _Token("end", "", len(text.rstrip()) + 1)


def _checked_name(name: str, column: int) -> str:
    if not name:
        raise PolicyError("has an empty name", column, "Write an attribute between the quotes.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        problem = "has a name with a control character or a byte that is not UTF-8"
        raise PolicyError(problem, column, "Remove it.")
    return unicodedata.normalize("NFC", name)


def _stray(character: str, column: int) -> PolicyError:
    if character in '"\u201c':
        return PolicyError("has a quote that is never closed", column, "Close it.")
    fix = 'Write gates as and, or and k of (...), and put other names in double quotes: "R&D".'
    if character in "<>=":
        fix = 'There are no comparisons. Make the condition an attribute, as in "age > 25".'
    return PolicyError(f"has an unexpected {character!r}", column, fix)


def _too_long(column: int) -> PolicyError:
    return PolicyError(f"exceeds {MOST_CHARACTERS:,} characters", column, "Shorten its names.")


def _gate(threshold: int, children: list[Policy]) -> Policy:
    return children[0] if len(children) == 1 else Gate(threshold, tuple(children))


def _spell(name: str) -> str:
    if all(map(_is_in_word, name)) and name.lower() not in _KEYWORDS:
        return name
    return '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"'


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise _too_long(MOST_CHARACTERS + 1)
        self._tokens = _tokens(text)
        self._next = next(self._tokens)
        self._leaves = 0
        self.spelt: list[str] = []

    def parse(self) -> Policy:
        policy = self._policy(0)
        if self._next.kind == ")":
            raise PolicyError("closes a bracket that is not open", self._next.column, "Remove it.")
        if self._next.kind != "end":
            raise self._expected("`and` or `or`", "Put a name that has spaces in double quotes.")
        return policy

    def _advance(self) -> _Token:
        token, self._next = self._next, next(self._tokens)
        return token

    def _take(self, kind: str, spelling: str) -> bool:
        if self._next.kind != kind:
            return False
        self._advance()
        self.spelt.append(spelling)
        return True

    def _expected(self, what: str, fix: str) -> PolicyError:
        return PolicyError(f"needs {what} but {self._next.described}", self._next.column, fix)

    def _policy(self, depth: int) -> Policy:
        terms = []
        while True:
            atoms = [self._atom(depth)]
            while self._take("and", " and "):
                atoms.append(self._atom(depth))
            terms.append(_gate(len(atoms), atoms))
            if not self._take("or", " or "):
                return _gate(1, terms)

    def _atom(self, depth: int) -> Policy:
        if self._next.kind == "(":
            return self._bracketed(depth, is_list=False)[0]
        if self._next.kind == "not":
            fix = "Policies have no negation. Give the opposite an attribute of its own."
            raise PolicyError("has `not`", self._next.column, fix)
        if self._next.kind not in ("word", "quoted"):
            raise self._expected("an attribute", "Write a policy such as a and (b or c).")
        token = self._advance()
        if self._next.kind == "of":
            return self._threshold(token, depth)
        self._leaves += 1
        if self._leaves > MOST_LEAVES:
            raise PolicyError(f"exceeds {MOST_LEAVES:,} attributes", token.column, "Shorten it.")
        self.spelt.append(_spell(token.text))
        return token.text

    def _threshold(self, number: _Token, depth: int) -> Policy:
        example = "Write a threshold as in 2 of (a, b, c)."
        if number.kind != "word" or not re.fullmatch("[0-9]{1,9}", number.text):
            problem = f"needs a count before `of` but {number.described}"
            raise PolicyError(problem, number.column, example)
        threshold = int(number.text)
        self._take("of", f"{threshold} of ")
        if self._next.kind != "(":
            raise self._expected("a bracket", example)
        children = self._bracketed(depth, is_list=True)
        if not 1 <= threshold <= len(children):
            fix = f"Use a threshold from 1 to {len(children)}."
            raise PolicyError(f"asks for {threshold} of {len(children)}", number.column, fix)
        return _gate(threshold, children)

    def _bracketed(self, depth: int, *, is_list: bool) -> list[Policy]:
        opening = self._next.column
        if depth == MOST_DEPTH:
            raise PolicyError(f"nests deeper than {MOST_DEPTH} brackets", opening, "Flatten it.")
        self._take("(", "(")
        children = [self._policy(depth + 1)]
        while is_list and self._take(",", ", "):
            children.append(self._policy(depth + 1))
        if self._next.kind == "end":
            fix = "Close it. In a YAML [list], put quotes around a policy that has commas."
            raise PolicyError("has a bracket that is never closed", opening, fix)
        if not self._take(")", ")"):
            fix = "Commas belong in k of (...), and a name that has spaces in double quotes."
            raise self._expected("`and`, `or` or a closing bracket", fix)
        return children
