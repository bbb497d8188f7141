"""The row that a claim speaks of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from runner.catalog.receiver import DEVICE
from runner.errors import UsageError
from runner.inputs.text import BadValue, Text, fold
from runner.jobs import Params
from runner.papers.claims.totals import TOTALS
from runner.papers.matching import NamedCase, Quantity, named_curve, read_case
from runner.results import Card

ROW_KEYS = ("scheme", "curve", "operation", "metric")


@dataclass(frozen=True, eq=False)
class Subject:
    scheme: Text
    curve: str | None
    operation: Text
    metric: str | None  # None is an operation's time, or an object's size
    params: dict[str, Text]  # each applies if the scheme has it
    _cases: dict[Card, NamedCase] = field(default_factory=dict)

    @classmethod
    def from_keys(cls, keys: Mapping[Text, Text | None], origin: str) -> Self:
        given = {str(key): text for key, text in keys.items() if text}
        for key in ("scheme", "operation"):
            if key not in given:
                fix = f"Add `{key}:` to it, or to `at`."
                raise UsageError(f"the test names no {key} ({origin})", fix)
        curve = given.get("curve")
        try:
            canonical = curve and named_curve(curve)
        except BadValue as bad:
            assert curve is not None
            raise bad.at("curve", curve, curve.origin) from None
        return cls(
            _folded(given["scheme"]),
            canonical,
            _folded(given["operation"]),
            fold(given["metric"]) if "metric" in given else None,
            {key: text for key, text in given.items() if key not in ROW_KEYS},
        )

    def metric_for(self, card: Card) -> str:
        is_object = self.operation in card.objects and self.operation not in card.operations
        return self.metric or ("size" if is_object else "time")

    def quantity(self, card: Card) -> Quantity:
        """That of the row to look for. A total is made from the row of its operation's time."""
        metric = "time" if self.metric in TOTALS else self.metric_for(card)
        return Quantity(self.scheme, self.operation, metric)

    def case(self, card: Card) -> NamedCase:
        if card not in self._cases:
            self._cases[card] = read_case(card, self.curve, self.params)
        return self._cases[card]

    def is_at(self, card: Card, curve: str | None, params: Params) -> bool:
        """A parameter that the claim leaves out must be at its default."""
        case = self.case(card)
        return (
            (DEVICE in case.values) == (DEVICE in params)
            and case.admits(curve, params)
            and not case.unstated(curve, params)
        )

    @property
    def words(self) -> list[str]:
        params = (f"{name}={text}" for name, text in self.params.items())
        words = (self.scheme, self.curve, self.operation, self.metric, *params)
        return [str(word) for word in words if word]

    def __str__(self) -> str:
        return " ".join(self.words)


def _folded(text: Text) -> Text:
    return Text(fold(text), text.origin)
