"""A directory of the schemes, each of which has a page."""

from collections.abc import Mapping

from dash import html

from dashboard import components as ui
from dashboard.components import Component, Query
from dashboard.pages import scheme
from runner.results import Card, Results
from runner.views.palette import Look, known_schemes, looks_of
from runner.views.terms import by_family, described_terms, narrowed


def render(results: Results, query: Query) -> list[Component]:
    if "name" in query:
        return scheme.render(results, query)
    schemes = known_schemes(results)
    if not schemes:
        return ui.nothing_measured(results)
    text = query.get("q", "")
    families = by_family(narrowed(list(schemes.values()), text=text))
    drawn = looks_of(results)
    search = ui.text_input("q", "Search", text, "a name, author or year")
    return [
        ui.heading(
            "Schemes",
            f"{len(schemes)} are installed or in this file. Each has a page of its own.",
            ui.downloads("/api/schemes", {"q": text}),
        ),
        ui.controls_panel([html.Div(search, className="wide")]),
        *(_family(name, cards, drawn) for name, cards in families.items()),
        *([] if families else [ui.muted("No scheme matches. Try fewer words.")]),
    ]


def _family(name: str, cards: list[Card], drawn: Mapping[str, Look]) -> Component:
    terms = described_terms(cards)

    def tile(card: Card) -> Component:
        features = " · ".join(terms[feature].title for feature in card.features)
        small = html.Small(card.citation), html.Small(features)
        return html.Li([ui.scheme(card, drawn), html.Div(card.title), *small])

    return ui.panel(
        ui.muted(cards[0].family_info.description),
        html.Ul(list(map(tile, cards)), className="directory"),
        title=cards[0].family_title,
        actions=[ui.link("Side by side", ui.address("/matrix", {"family": name}))],
    )
