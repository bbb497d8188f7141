"""Phrases that several parts of a recommendation share."""

import re
from collections.abc import Iterable

from runner.inputs.needs import parse_limit
from runner.results import Card
from runner.units import format_ratio, format_value


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def term_title(card: Card, term: str) -> str:
    """The name, with its title if that says more."""
    title = card.terms[term].title if term in card.terms else term
    return term if title.lower() == term.replace("_", " ") or title == term else f"{term} ({title})"


def describe_excess(value: float, limit: float, unit: str) -> str:
    """To go before the bound: `12% under`, `3.20x`."""
    if value == limit:
        return "exactly"
    if not limit or abs(value / limit - 1) < 0.01:
        return f"{format_value(abs(value - limit), unit)} {'over' if value > limit else 'under'}"
    if value < limit:
        return f"{1 - value / limit:.0%} under" if value > limit / 100 else "far under"
    return f"{value / limit - 1:.0%} over" if value < 2 * limit else format_ratio(value / limit)


def least_bound(value: float, unit: str) -> str:
    """The lowest bound of three digits that `value` meets, as a spec would state it."""

    def spelt(number: float) -> str:
        return re.sub("[ ,]", "", format_value(number, unit, trim=True)).replace("µ", "u")

    shown = value
    while parse_limit(spelt(shown))[0] < value:
        shown *= 1.001
    return spelt(shown)
