"""The case that a published figure names, and the names in it that we do not know."""

from collections.abc import Iterable, Iterator, Mapping

from runner.inputs.text import BadValue, choose, fold, nearest, quotation
from runner.papers.matching import NamedCase, has_parameter, named_curve, read_case
from runner.papers.published.figures import Figure
from runner.results import Card


def named_case(figure: Figure, card: Card) -> NamedCase | None:
    """None if it has a parameter or a curve that we do not. A bad value is a `UsageError`."""
    if _unknown_parameters(figure, card):
        return None
    try:
        curve = named_curve(figure.curve) if figure.curve else None
    except BadValue:
        return None
    return read_case(card, curve, figure.other_columns | figure.params)


def check_figures(figures: Iterable[Figure], cards: Mapping[str, Card]) -> list[str]:
    """Raises for a bad value. An unknown name only warns: a paper may cover more than we do."""
    warnings: dict[str, str] = {}
    for figure in figures:
        if card := cards.get(fold(figure.scheme)):
            named_case(figure, card)
        for problem, fix in _doubts(figure, cards):
            warnings.setdefault(problem, f"{problem} ({figure.operation.origin})\n  {fix}")
    return list(warnings.values())


def _doubts(figure: Figure, cards: Mapping[str, Card]) -> Iterator[tuple[str, str]]:
    """Each name in the figure that we do not know, with the fix."""
    if not figure.scheme:
        yield "a figure without a scheme matches nothing", "Name one on every line."
        return
    key, text = "scheme", figure.scheme
    try:
        card = cards[choose(text, cards, "a known scheme")]
        key, text = "operation", figure.operation
        choose(text, card.reportable, f"an operation or object of {card.family}")
        key, text = "curve", figure.curve
        if text:
            named_curve(text)
    except BadValue as bad:
        yield f"{key}={quotation(text)} {bad.problem}", bad.fix
        return
    for name in _unknown_parameters(figure, card):
        yield f"{quotation(name)} is no parameter of {card.name}", nearest(name, card.parameters)
    for name in figure.other_columns:
        if not has_parameter(card, name):
            problem = f"the column {quotation(name)} is no parameter of {card.name}, and is ignored"
            yield problem, nearest(name, card.parameters)


def _unknown_parameters(figure: Figure, card: Card) -> list[str]:
    return [name for name in figure.params if not has_parameter(card, name)]
