"""The colour and marker that a scheme has in every chart and figure."""

from collections import Counter
from typing import NamedTuple

from runner.errors import NotFound
from runner.inputs.text import fold, nearest, quotation
from runner.results import Card, Results, find_cohorts, installed_cards

# From the palettes of Okabe and Ito and of Paul Tol, without those too pale for a thin line.
# Beside each is the same hue, light enough for a dark page.
COLORS = (
    ("#0072B2", "#3D9BDB"),
    ("#D55E00", "#F07A28"),
    ("#009E73", "#1FBF92"),
    ("#CC79A7", "#E39CC3"),
    ("#E69F00", "#F5C242"),
    ("#332288", "#8F82F0"),
    ("#56B4E9", "#A3DBFA"),
    ("#444444", "#C8C8C8"),
    ("#999933", "#B8B84D"),
    ("#882255", "#D45C92"),
    ("#AA4499", "#CF73D9"),
    ("#663333", "#B88A7A"),
    ("#44AA99", "#7AD6C7"),
    ("#117733", "#4FA860"),
    ("#CC3311", "#FF6652"),
)
# No palette of that length is safe by itself, so markers differ too. The two lengths are coprime.
SYMBOLS = (
    *("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "star"),
    *("x", "triangle-left", "pentagon", "triangle-right", "diamond-tall", "hexagon"),
)


class Look(NamedTuple):
    color: str
    symbol: str  # by Plotly's name
    dark_color: str  # on a dark page


def known_schemes(results: Results) -> dict[str, Card]:
    """The installed schemes, built-in ones first, then the other stored ones as they arrived.

    Where a scheme is both, its installed card wins: that may have gained a caveat since.
    """
    stored, every = results.cards(), installed_cards()
    own = {name: card for name, card in every.items() if not card.wraps}
    # Every scheme can be adapted, so only those that were measured that way are worth a place.
    return own | {name: every.get(name, card) for name, card in stored.items() if name not in own}


def every_scheme(results: Results) -> dict[str, Card]:
    """Also the adapted ones that were not measured."""
    return known_schemes(results) | installed_cards()


def find_scheme(results: Results, name: str) -> Card:
    cards = every_scheme(results)
    if fold(name) not in cards:
        raise NotFound(f"there is no scheme {quotation(name)}", nearest(name, cards))
    return cards[fold(name)]


def looks_of(results: Results) -> dict[str, Look]:
    """By place in the cohort, so that a built-in scheme looks the same in every results file."""
    schemes = every_scheme(results)
    # Stored cards decide which families share a chart, whatever the installed ones say now.
    together = find_cohorts([*schemes.values(), *results.cards().values()])
    cohorts = {family: cohort.name for cohort in together for family in cohort.families}
    places: Counter[str] = Counter()
    found = {}
    for name, card in schemes.items():
        place = places[cohorts[card.family]]
        color, dark_color = COLORS[place % len(COLORS)]
        found[name] = Look(color, SYMBOLS[place % len(SYMBOLS)], dark_color)
        places[cohorts[card.family]] += 1
    return found
