"""What a scheme's card says, in words."""

from collections.abc import Sequence

from runner.catalog.cards import Card
from runner.catalog.families import Family
from runner.views.blocks import Heading, Notes, View


def security_facts(card: Card) -> dict[str, str]:
    """Those that it does not state are empty."""
    facts = {name.capitalize(): text for name, text in card.stated_security.items()}
    level = f"{'at most ' * bool(card.offered_curves)}{card.level} bits" if card.level else ""
    return facts | {"Level": level, "Public powers": ", or else ".join(card.powers)}


def family_view(family: Family, cards: Sequence[Card], *, whole: bool) -> View:
    """With `whole`, these are all of its own schemes, and it also names those that it adapts."""
    yield Heading(f"{family.name}: {family.title}")
    for card in cards:
        details = {
            "curves": card.offered_curves,
            "features": card.features,
            "requires": card.requirements,
            "options": list(card.options),
        }
        lines = [f"{card.title} ({card.language})"]
        lines += [f"{label}: {', '.join(items)}" for label, items in details.items() if items]
        lines += [f"on {term}: {note}" for term, note in card.notes.items()]
        for caveat, text in zip(card.caveats, card.caveat_sentences, strict=True):
            lines.append(text.replace(caveat.mark, caveat.mark.upper(), 1))
        yield Notes(card.name, lines)
    if whole and family.adapts:
        text = f"Any scheme of {', '.join(family.adapts)}, adapted. It keeps its card."
        yield Notes(f"{family.name}:NAME", [text])
