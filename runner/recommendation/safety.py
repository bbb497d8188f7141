"""What a card alone says for or against a scheme: its level, its caveats and its terms."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import floor, log2

from runner.catalog.cards import Caveat
from runner.catalog.curves import known_curve
from runner.catalog.parameters import as_numbers
from runner.inputs.formula import evaluate, formula_names
from runner.inputs.needs import DEFAULT_SECURITY, UNPROVEN, Needs
from runner.inputs.text import BadValue
from runner.jobs import Params
from runner.recommendation.answer import Contender, Obstacle
from runner.recommendation.wording import term_title
from runner.results import Card, installed
from runner.units import format_count

# A step of Cheon's attack is a whole exponentiation, so a curve keeps its label down to here.
_LEAST_CHEON_BITS = 112
_NEVER_OFFERED = {"broken": "broken", "stand_in": "a stand-in", "weakened": "weakened"}
_NO_STATUS = Caveat.model_construct(
    kind="unstated", note="Its card does not say whether it has a proof."
)


def with_default_level(needs: Needs, named: Iterable[tuple[Card, str | None]]) -> Needs:
    """Whoever names a curve accepts its level, but nothing weaker than that."""
    levels = filter(None, (card.curve_level(curve) for card, curve in named))
    return replace(needs, security=needs.security or min([DEFAULT_SECURITY, *levels]))


def as_known_today(stored: Iterable[Card]) -> dict[Card, Card]:
    """Each card, with whatever the installed one of its name has since learned against it."""
    present = (now := installed()).cards | now.adapted
    return {card: _stricter(card, present.get(card.name)) for card in stored}


@lru_cache(maxsize=1024)
def _stricter(stored: Card, present: Card | None) -> Card:
    if present is None or present.family != stored.family:
        return stored
    kinds = {caveat.kind for caveat in present.caveats if not caveat.when}
    kept = [c for c in stored.caveats if c.kind not in kinds and c not in present.caveats]
    return stored.changed(
        caveats=present.caveats + kept,
        features=[term for term in stored.features if term in present.features],
        requirements=list(dict.fromkeys([*stored.requirements, *present.requirements])),
        level=min(filter(None, [stored.level, present.level]), default=None),
        powers=present.powers or stored.powers,
    )


def rate(contender: Contender, params: Params) -> None:
    """Sets its level and its caveats for this case."""
    card = contender.card
    contender.security = card.security_level(contender.curve)
    contender.caveats = card.caveats_at(contender.options)
    if card.status is None and all(each.kind != UNPROVEN for each in contender.caveats):
        contender.caveats.append(_NO_STATUS)
    if (powers := _public_powers(card, params)) is None:
        contender.security = None
        return
    curve = known_curve(contender.curve) if powers > 1 else None
    if curve is None or curve.order_bits is None:
        return
    bits = (curve.order_bits - log2(powers)) / 2
    if bits < curve.estimate[-1]:
        note = (
            f"It publishes {format_count(round(powers))} powers of one secret, so Cheon's attack "
            f"leaves {floor(bits)} bits, where the curve is estimated at {curve.estimate_text}."
        )
        contender.caveats.append(Caveat.model_construct(kind="powers", note=note))
    if bits < _LEAST_CHEON_BITS and contender.security:
        contender.security = min(contender.security, max(floor(bits), 1))


def _public_powers(card: Card, params: Params) -> float | None:
    """None if the card declares some, but no formula gives their number here."""
    with suppress(BadValue):
        for formula in card.powers:
            if formula_names(formula) <= params.keys():
                return evaluate(formula, as_numbers(params))
    return None if card.powers else 0


def level_obstacle(contender: Contender, wanted: int) -> Obstacle | None:
    level, curve = contender.security, contender.curve
    if level is None:
        lack = "security.powers has no value here" if curve else "card states no security.level"
        return Obstacle(f"Its level of security is unknown: its {lack}.")
    if level >= wanted:
        return None
    where = f" on {curve}" * bool(curve)
    cause = " against Cheon's attack" * (level != contender.card.security_level(curve))
    text = f"It has {level} bits of security{where}{cause}, below security={wanted}."
    return Obstacle(text, "security")


def card_obstacles(card: Card, options: Params, needs: Needs) -> Iterator[Obstacle]:
    """What rules a scheme out before any figure is looked at."""
    notes = {caveat.kind: caveat.note for caveat in card.caveats_at(options)}
    unsound = [kind for kind in _NEVER_OFFERED if kind in notes]
    for kind in unsound:
        yield Obstacle(
            f"It is {_NEVER_OFFERED[kind]}, and so is never offered. {notes[kind]}".strip()
        )
    if UNPROVEN in notes and UNPROVEN not in needs.allow and not unsound:
        text = f"It is unproven, and so is offered only with allow=[unproven]. {notes[UNPROVEN]}"
        yield Obstacle(text.strip(), "allow", UNPROVEN)
    for term in needs.require:
        if not card.lists(term):
            yield Obstacle(f"It lacks {term}, which is required.", "require", term)
    for term in needs.avoid:
        if card.lists(term):
            yield Obstacle(f"It has {term_title(card, term)}, which is avoided.", "avoid", term)
