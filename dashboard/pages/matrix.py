"""What each scheme offers and what it requires, one table for each family."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from dash import html
from plotly.io.json import to_json_plotly  # type: ignore[import-untyped]

from dashboard import components as ui
from dashboard.components import Component, Query
from runner.catalog.vocabulary import TermInfo
from runner.results import Card, Results
from runner.views.charts.exploring import latest_measured
from runner.views.palette import Look, known_schemes, looks_of
from runner.views.terms import (
    Answer,
    TermLine,
    TermSection,
    by_family,
    described_terms,
    narrowed,
    term_sections,
)

_EVERY_FAMILY = "all"


def render(results: Results, query: Query) -> list[Component]:
    schemes = known_schemes(results)
    if not schemes:
        return ui.nothing_measured(results)
    cards = list(schemes.values())
    families, terms = by_family(cards), described_terms(cards)
    require, avoid = ui.chosen(query, "require"), ui.chosen(query, "avoid")
    fitting = narrowed(cards, require, avoid)
    family = query.get("family", "")
    if family not in (*families, _EVERY_FAMILY):
        family = _EVERY_FAMILY if require or avoid else _default_family(results, families)
    shown = {n: each for n, each in by_family(fitting).items() if family in (n, _EVERY_FAMILY)}
    drawn = looks_of(results)

    titles = {name: each[0].family_title for name, each in families.items()}
    controls = [
        ui.select("family", "Family", {_EVERY_FAMILY: "All"} | titles, family),
        ui.multi_select("require", "Must have", _options(terms), require, "any"),
        ui.multi_select("avoid", "Must not have", _options(terms, "requirement"), avoid, "any"),
    ]
    count = f"{sum(map(len, shown.values()))} of {len(cards)} schemes."
    asked = {"family": family if family in families else None, "require": require, "avoid": avoid}
    return [
        ui.heading(
            "Features and requirements",
            "What each scheme offers, and what it asks of you in return.",
            ui.downloads("/api/matrix", asked),
        ),
        ui.panel(ui.controls(controls), ui.muted(count if shown else f"{count} Drop a filter.")),
        *(
            ui.panel(
                ui.muted(members[0].family_info.description),
                _matrix(members, drawn),
                title=members[0].family_title,
            )
            for members in shown.values()
        ),
    ]


def _default_family(results: Results, families: Mapping[str, list[Card]]) -> str:
    """The one that the latest run is mostly about, or else the largest."""
    measured = run.schemes if (run := latest_measured(results)) else []

    def merit(name: str) -> tuple[int, int]:
        return sum(card.name in measured for card in families[name]), len(families[name])

    return max(families, key=merit)


def _options(terms: Mapping[str, TermInfo], first: str = "feature") -> Sequence[Any]:
    def title(name: str) -> str:
        term = terms[name]
        present = term.answers[0]
        return term.title + ("" if present == "yes" else f" is {present}")

    return [
        ui.group(
            f"{kind.capitalize()}s",
            {n: title(n) for n in sorted(terms, key=title) if terms[n].kind == kind},
        )
        for kind in sorted(("feature", "requirement"), key=lambda kind: kind != first)
    ]


def _band(title: str, cards: list[Card]) -> Component:
    """It repeats the names, which have long scrolled out of sight."""
    names = [html.Td(card.name) for card in cards]
    return html.Tr([html.Th(title), *names], className="band")


def _matrix(cards: list[Card], drawn: dict[str, Look]) -> Component:
    head = html.Tr([html.Td(), *(_scheme_heading(card, drawn) for card in cards)])
    sections = {
        **_term_sections(cards),
        "Security": _mapping_lines([card.stated_security for card in cards]),
        "Costs": _mapping_lines([card.costs for card in cards]),
        "Implementation": _mapping_lines(list(map(_implementation, cards))),
    }
    bodies = [
        html.Tbody([_band(title, cards), *lines]) for title, lines in sections.items() if lines
    ]
    return ui.scroller(html.Table([html.Thead(head), *bodies], className="matrix"))


def _scheme_heading(card: Card, drawn: dict[str, Look]) -> Component:
    return html.Th([ui.scheme(card, drawn), html.Small(card.title)], scope="col")


def _term_sections(cards: list[Card]) -> dict[str, list[Component]]:
    return {
        title: [*map(_term_line, section.lines), *_left_out(section, len(cards))]
        for title, section in term_sections(cards).items()
    }


def _term_line(line: TermLine) -> Component:
    name = html.Th([line.title, html.Small(line.description)], scope="row", title=line.name)
    return html.Tr([name, *(_answer_cell(answer, line.is_feature) for answer in line.answers)])


@lru_cache(maxsize=1024)
def _answer_cell(answer: Answer, is_feature: bool) -> Component:
    """As it is sent. Most cells are alike, and making and encoding each would take seconds."""
    verb = "has" if is_feature else "needs"
    mark = html.Span(answer.text, className=f"mark {verb}" if answer.listed else "mark")
    cell = html.Td([mark, *([html.Small(answer.note)] if answer.note else [])])
    return json.loads(to_json_plotly(cell))


def _left_out(section: TermSection, columns: int) -> list[Component]:
    """One line for all the terms that mean nothing for any scheme of the family."""
    if not section.not_applicable:
        return []
    titles = html.Td(html.Small("; ".join(section.not_applicable)), colSpan=columns)
    return [html.Tr([html.Th("Not applicable", scope="row"), titles])]


def _implementation(card: Card) -> dict[str, str]:
    return {
        "caveats": " ".join(card.caveat_sentences),
        "curves": ", ".join(card.offered_curves),
        "language": card.language,
        "source": card.citation,
    }


def _mapping_lines(entries: list[dict[str, str]]) -> list[Component]:
    """A line for each name of which some scheme has anything to say."""

    def line(name: str) -> Component:
        title = html.Th(name.replace("_", " ").capitalize(), scope="row")
        return html.Tr([title, *(html.Td(entry.get(name, "")) for entry in entries)])

    names = dict.fromkeys(name for entry in entries for name in entry)
    return [line(name) for name in names if any(entry.get(name) for entry in entries)]
