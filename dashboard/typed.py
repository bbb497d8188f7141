"""What is typed into an address, read as the command line reads it."""

from collections.abc import Collection, Iterable

from runner.catalog.moduli import named_modulus
from runner.errors import UsageError
from runner.inputs.lists import split_names
from runner.inputs.text import fold, nearest, quotation
from runner.results import FAILURES, WHOLE_CASE, Results, spelt_curve
from runner.views.palette import every_scheme


def typed_names(texts: Iterable[str]) -> tuple[str, ...]:
    """`BGW05-General, wat09` is two names."""
    return tuple(dict.fromkeys(map(fold, split_names(texts))))


def require_known(results: Results, **filters: Collection[str]) -> None:
    """A misspelt filter would pass for an absence of results."""
    for key, names in filters.items():
        known = _known(results, key, names) if names else ()
        for name in names:
            if name not in known:
                raise UsageError(f"{key}={quotation(name)} is not known", nearest(name, known))


def _known(results: Results, key: str, typed: Collection[str]) -> Collection[str]:
    if key == "status":
        return ("ok", "skipped", *FAILURES)
    cards = [*every_scheme(results).values(), *results.card_versions()]
    if key == "curve":
        sized = filter(named_modulus, typed)
        return {*sized}.union(
            *results.curves(None).values(), *(card.offered_curves for card in cards)
        )
    if key == "operation":
        return {WHOLE_CASE}.union(*(card.reportable for card in cards))
    return {card.family if key == "family" else card.name for card in cards}


def typed_curves(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(spelt_curve, split_names(texts))))
