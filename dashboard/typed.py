"""What is typed into an address, read as the command line reads it."""

from collections.abc import Collection, Iterable

from runner.analysis.looks import every_scheme
from runner.analysis.results import Results
from runner.analysis.spelling import spelt_curve
from runner.catalog.moduli import named_modulus
from runner.errors import UsageError
from runner.inputs.lists import split_names
from runner.inputs.text import fold, nearest, quotation


def typed_names(texts: Iterable[str]) -> tuple[str, ...]:
    """`BGW05-General, wat09` is two names."""
    return tuple(dict.fromkeys(map(fold, split_names(texts))))


def require_known(
    results: Results, families: Collection[str], schemes: Collection[str], curves: Collection[str]
) -> None:
    """A misspelt filter would pass for an absence of results."""
    if not (families or schemes or curves):
        return
    cards = [*every_scheme(results).values(), *results.cards().values()]
    sized = {curve for stored in results.curves(None).values() for curve in stored}
    sized.update(filter(named_modulus, curves))
    for key, names, known in (
        ("family", families, {card.family for card in cards} | results.families()),
        ("scheme", schemes, {card.name for card in cards}),
        ("curve", curves, sized.union(*(card.curves for card in cards))),
    ):
        for name in names:
            if name not in known:
                raise UsageError(f"{key}={quotation(name)} is not known", nearest(name, known))


def typed_curves(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(spelt_curve, split_names(texts))))
