"""A test as a claims file writes it, and the checks that it stands for."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from runner.errors import UsageError
from runner.inputs.formula import formula_names
from runner.inputs.models import BadField, Model, Name
from runner.inputs.text import BadValue, Node, Text
from runner.papers.claims.checks import Check, Direction, Growth, Order, Ratio, Value
from runner.papers.claims.subjects import ROW_KEYS, Subject
from runner.papers.values import Stated, parse_stated

Keys = dict[Text, Text | None]

MAX_ROWS = 100  # in one list

_KINDS = ("value", "ratio", "order", "growth")
_TOLERANCE = re.compile(r"(\d{1,9}(?:\.\d+)?) ?([%x]?)")


def _keys(node: Any, *, lists: bool) -> Any:
    if not isinstance(node, dict):
        raise BadValue("must hold `key: value` lines", "Write {scheme: NAME, operation: NAME}.")
    lengths = set()
    for key, value in node.items():
        items = value if lists and isinstance(value, list) else [value]
        if not items or any(isinstance(item, list | dict) for item in items):
            problem = "must be a value or a list of values" if lists else "must be one value"
            raise BadField([key], problem, "To repeat a test, put the list under `each`.")
        if len(items) > MAX_ROWS:
            raise BadField([key], f"has more than {MAX_ROWS} items", "Split the test.")
        lengths |= {len(value)} if isinstance(value, list) else set()
        if len(lengths) > 1:
            fix = "Lists are read side by side, so give each as many items."
            raise BadField([key], "is not as long as the list before it", fix)
    return node


def _formula(formula: str) -> str:
    formula_names(formula)
    return formula


_Formula = Annotated[str, AfterValidator(_formula)]
# Untyped, so that each text keeps its line.
OneRow = Annotated[Any, AfterValidator(lambda node: _keys(node, lists=False))]
SomeRows = Annotated[Any, AfterValidator(lambda node: _keys(node, lists=True))]


class WrittenTest(Model):
    value: OneRow = None
    ratio: SomeRows = None
    order: SomeRows = None
    growth: SomeRows = None
    each: SomeRows = Field(default_factory=dict)
    published: Any = None
    within: Any = None
    if_lower: str = ""
    if_higher: str = ""
    if_differs: str = ""
    counts: list[dict[Name, _Formula]] = Field(default_factory=list)
    note: str = ""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in _KINDS) != 1:
            given = sorted(self.model_fields_set, key=lambda key: key not in _KINDS)
            raise BadField(
                given[:1], "needs a test of one kind", f"Give one of {', '.join(_KINDS)}."
            )
        kind, count = self.kind, len(_side_by_side(getattr(self, self.kind)))
        if not getattr(self, kind):
            raise BadField([kind], "names no row", "Give it a key, such as its scheme.")
        if kind != "value" and (count < 2 or (kind == "ratio" and count > 2)):
            wanted = "two" if kind == "ratio" else "two or more"
            raise BadField([kind], f"must name {wanted} rows", "Give a key a list of values.")
        if kind != "order" and self.published is None:
            raise BadField([kind], "has no published figure", "Add `published:` with the paper's.")
        for key in ("if_lower", "if_higher", "within") if kind == "order" else ("if_differs",):
            if key in self.model_fields_set:
                fix = "An order takes if_differs; the others if_lower, if_higher and within."
                raise BadField([key], f"does not apply to a test of {kind}", fix)
        if self.counts and (kind != "ratio" or len(self.counts) != 2 or not all(self.counts)):
            fix = "Give a test of ratio two, as in [{pairing: 1}, {g1_mul: 4 * depth}]."
            raise BadField(["counts"], "must have the counts of each row of a ratio", fix)
        if self.note and not self.counts:
            raise BadField(["note"], "is shown only with `counts`", "Use if_lower or if_higher.")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in _KINDS if getattr(self, kind) is not None)

    def checks(self, at: Keys) -> Iterator[Check]:
        """A mistake is a `UsageError`."""
        rows = getattr(self, self.kind)
        origin = next(iter(rows)).origin
        repeats = _side_by_side(self.each)
        published = self.published
        if not (self.each and isinstance(published, list)):
            published = [published] * len(repeats)
        elif len(published) != len(repeats):
            message = f"`published` has {len(published)} items for the {len(repeats)} of `each`"
            raise UsageError(f"{message} ({origin})", "Give one for each, or one for all.")
        for repeat, figures in zip(repeats, published, strict=True):
            subjects = [Subject.from_keys(at | repeat | row, origin) for row in _side_by_side(rows)]
            if self.kind == "order":
                yield from self._pairs(subjects, figures, origin)
            else:
                yield self._check(subjects, _stated(figures, origin), origin)

    def _check(self, subjects: list[Subject], stated: Stated, origin: str) -> Check:
        why: dict[Direction, str] = {"lower": self.if_lower, "higher": self.if_higher}
        within = self._tolerance(origin)
        if self.kind == "value":
            return Value(subjects, [stated], within, why, origin)
        if stated.unit:
            fix = "Write a plain number, such as 2.5 or >100."
            raise UsageError(f"a published {self.kind} has no unit ({origin})", fix)
        if self.counts and any(subject.metric not in (None, "time") for subject in subjects):
            raise UsageError(f"counts predict only a time ({origin})", "Leave out `counts`.")
        if self.kind == "ratio":
            return Ratio(subjects, [stated], within, why, origin, self.counts, self.note)
        axis = next(key for key, value in self.growth.items() if isinstance(value, list))
        if axis in ROW_KEYS:
            fix = "Give the first list to a parameter, as in n: [1k, 10k]."
            raise UsageError(f"nothing grows with the {axis} ({axis.origin})", fix)
        return Growth(subjects, [stated], within, why, origin, axis)

    def _pairs(self, subjects: list[Subject], figures: Node, origin: str) -> Iterator[Order]:
        items = figures if isinstance(figures, list) else [figures] if figures else []
        stated = [_stated(item, origin) for item in items]
        rising = all(a.unit == b.unit and a.number < b.number for a, b in pairwise(stated))
        if stated and not (rising and len(stated) == len(subjects)):
            fix = "List the paper's figure for each row, the least first, or leave them out."
            raise UsageError(f"the published figures do not follow the order ({origin})", fix)
        for index, pair in enumerate(pairwise(subjects)):
            yield Order(
                [*pair], stated[index : index + 2], None, {"higher": self.if_differs}, origin
            )

    def _tolerance(self, origin: str) -> float | None:
        """A factor, or for an exponent a margin."""
        if self.within is None:
            return None
        text = _one_text("within", self.within, origin)
        if match := _TOLERANCE.fullmatch(text.lower().replace("\u00d7", "x")):
            number, sign = float(match[1]), match[2]
            if self.kind == "growth" and not sign and number > 0:
                return number
            if self.kind != "growth" and (sign == "%" or (sign == "x" and number >= 1)):
                return 1 + number / 100 if sign == "%" else number
        fix = "Write a margin such as 0.1." if self.kind == "growth" else "Write 5% or 3x."
        raise BadValue("is not a tolerance", fix).at("within", text, text.origin)


def _side_by_side(keys: dict[Text, Any]) -> list[Keys]:
    """One mapping for each place in the lists."""
    count = max((len(value) for value in keys.values() if isinstance(value, list)), default=1)
    return [
        {key: value[place] if isinstance(value, list) else value for key, value in keys.items()}
        for place in range(count)
    ]


def _one_text(key: str, node: Node, origin: str) -> Text:
    if not isinstance(node, Text):
        raise UsageError(f"{key} must be one value ({origin})", "Keep one.")
    return node


def _stated(node: Node, origin: str) -> Stated:
    text = _one_text("published", node, origin)
    try:
        stated = parse_stated(text, "", "figure")
        if stated.qualifier == "rank":
            raise BadValue("is a rank", "Write a test of order.")
    except BadValue as bad:
        raise bad.at("published", text, text.origin) from None
    return stated
