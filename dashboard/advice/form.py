"""The advisor's fields."""

from collections.abc import Sequence

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from runner.catalog.parameters import UNDECLARED, Parameter
from runner.catalog.receiver import DEVICE
from runner.inputs.needs import ALLOWABLE, BOUND, DEFAULT_SECURITY
from runner.recommendation import Choices
from runner.results import Card, Cohort

_SIZES_SHOWN = 4  # a family lists those of a whole message last
_EXAMPLES = {"s": "such as 10ms", "B": "such as 100KB", "J": "such as 50mJ"}


class Form:
    def __init__(self, question: Query, choices: Choices, error: str = "") -> None:
        """The field whose key `error` begins with is marked."""
        self._question, self._choices = question, choices
        self._faulty = error.lstrip("'\"").partition("=")[0]

    def workload(self) -> Component:
        declared = self._choices.parameters
        # A key that these schemes lack gets a field too, or its error could not be cleared.
        strays = [key for key in self._question if self._faulty.startswith(f"{key} is no ")]
        names = [name for name in (*declared, *strays) if name != DEVICE]
        fields = [self._parameter(name, declared.get(name, UNDECLARED)) for name in names]
        if self._choices.devices or self._question.get(DEVICE):
            fields.append(self._select(DEVICE, "Device", self._choices.devices, "This host"))
        return _fieldset("Workload", ui.controls(fields))

    def needs(self, cards: Sequence[Card]) -> Component:
        levels = (card.curve_security for card in cards)
        curves = sorted({curve for known in levels for curve in known})
        fields = [
            self._terms("require", "Require", ("feature",)),
            self._terms("avoid", "Avoid", ("requirement", "feature")),
            self._text("security", "Security (bits)", str(DEFAULT_SECURITY)),
            self._several("allow", "Also offer", ALLOWABLE, "Nothing"),
            self._text("minimize", "Minimize", self._choices.minimize),
            self._several("scheme", "Schemes", sorted(card.name for card in cards), "All"),
            self._several("curve", "Curves", curves, "All measured"),
        ]
        return _fieldset("Needs", ui.controls(fields))

    def bounds(self, cohort: Cohort) -> Component:
        costs = self._choices.costs
        stated = [
            key.removeprefix(BOUND)
            for key, text in self._question.items()
            if key.startswith(BOUND) and text
        ]
        times, sizes = ([c for c in cohort.headline if costs.get(c) == unit] for unit in "sB")
        usual = [name for name in self._choices.minimize.split("+") if name in costs] or times[-1:]
        first = list(dict.fromkeys([*usual, *sizes[-_SIZES_SHOWN:], *stated]))

        def fields(names: Sequence[str]) -> Component:
            hints = {name: _EXAMPLES.get(costs.get(name, ""), "") for name in names}
            return ui.controls([self._text(BOUND + n, BOUND + n, hints[n]) for n in names])

        rest = [name for name in costs if name not in first]
        more = [ui.folded("More bounds", fields(rest))] if rest else []
        return _fieldset("Bounds", fields(first), *more)

    def _parameter(self, name: str, declared: Parameter) -> Component:
        title = declared.title or name
        label = name if title == name else f"{title[0].upper()}{title[1:]} ({name})"
        if declared.choices:
            return self._select(name, label, declared.choices, "Default")
        return self._text(name, label, declared.default or "")

    def _text(self, key: str, label: str, placeholder: str) -> Component:
        field = ui.text_input(key, label, self._question.get(key, ""), placeholder)
        field.error = key == self._faulty
        return field

    def _select(self, key: str, label: str, names: Sequence[str], blank: str) -> Component:
        value = self._question.get(key, "")
        options = {name: name or blank for name in ("", *names, value)}
        return ui.select(key, label, options, value)

    def _several(self, key: str, label: str, names: Sequence[str], blank: str) -> Component:
        values = ui.chosen(self._question, key)
        return ui.multi_select(key, label, list(dict.fromkeys([*names, *values])), values, blank)

    def _terms(self, key: str, label: str, kinds: Sequence[str]) -> Component:
        values, terms = ui.chosen(self._question, key), self._choices.terms
        titles = {
            name: term.title
            for kind in kinds
            for name, term in sorted(terms.items())
            if term.kind == kind
        }
        titles |= {name: name for name in values if name not in titles}
        return ui.multi_select(key, label, titles, values, "Nothing")


def _fieldset(legend: str, *children: Component) -> Component:
    return html.Fieldset([html.Legend(legend), *children], className="fields")
