"""Each scheme's answer to each term of the vocabulary, arranged for a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from runner.errors import UsageError
from runner.inputs.text import fold, nearest, quotation
from runner.results import Card

NOT_APPLICABLE = "n/a"
UNKNOWN = "not stated"  # on a stored card that is older than the term


class Answer(NamedTuple):
    listed: bool
    text: str
    note: str


class TermLine(NamedTuple):
    name: str
    title: str
    description: str
    is_feature: bool
    answers: list[Answer]  # one for each card


@dataclass
class TermSection:
    lines: list[TermLine] = field(default_factory=list)
    not_applicable: list[str] = field(default_factory=list)  # titles


def term_sections(cards: Sequence[Card]) -> dict[str, TermSection]:
    """By heading. A term without a topic is there only if one of the cards names it."""
    sections = {"Features": TermSection(), "Requirements": TermSection()}
    for name, term in described_terms(cards).items():
        is_feature = term["kind"] == "feature"
        heading = term.get("topic") or ("Features" if is_feature else "Requirements")
        section, title = sections.setdefault(heading, TermSection()), term.get("title") or name
        answers = [_answer(card, name, term) for card in cards]
        if all(answer == Answer(False, NOT_APPLICABLE, "") for answer in answers):
            section.not_applicable.append(title)
        else:
            section.lines.append(
                TermLine(name, title, term.get("description") or "", is_feature, answers)
            )
    return sections


def narrowed(
    cards: Sequence[Card],
    require: Collection[str] = (),
    avoid: Collection[str] = (),
    text: str = "",
) -> list[Card]:
    """Those that list each term of `require`, none of `avoid`, and each word of `text`."""
    known = described_terms(cards)
    require, avoid = list(map(fold, require)), list(map(fold, avoid))
    for name in (*require, *avoid):
        if name not in known:
            raise UsageError(f"no scheme has the term {quotation(name)}", nearest(name, known))

    def fits(card: Card) -> bool:
        snapshot = card.snapshot
        listed = {*(snapshot.get("features") or []), *(snapshot.get("requirements") or [])}
        about = f"{card.name} {card.title} {card.family_title} {snapshot.get('citation')}".lower()
        is_found = all(word in about for word in text.lower().split())
        return is_found and listed >= set(require) and listed.isdisjoint(avoid)

    return list(filter(fits, cards))


def export_matrix(cards: Sequence[Card]) -> list[dict[str, Any]]:
    """A record for each scheme and term."""
    return [
        {
            "family": card.family,
            "scheme": card.name,
            "term": line.name,
            "title": line.title,
            "kind": "feature" if line.is_feature else "requirement",
            "section": heading,
            "listed": answer.listed,
            "answer": answer.text,
            "note": answer.note,
            "description": line.description,
            "caveats": [caveat["kind"] for caveat in card.caveats],
        }
        for members in by_family(cards).values()
        for heading, section in term_sections(members).items()
        for line in section.lines
        for card, answer in zip(members, line.answers, strict=True)
    ]


def by_family(cards: Sequence[Card]) -> dict[str, list[Card]]:
    families: dict[str, list[Card]] = {}
    for card in sorted(cards, key=lambda card: (card.family, card.name)):
        families.setdefault(card.family, []).append(card)
    return families


def described_terms(cards: Sequence[Card]) -> dict[str, dict[str, Any]]:
    terms: dict[str, dict[str, Any]] = {}
    for card in cards:
        described = card.snapshot.get("terms") or {}
        terms |= {name: {"kind": "feature"} | term for name, term in described.items()}
        for kind in ("feature", "requirement"):
            for name in card.snapshot.get(f"{kind}s") or []:
                terms.setdefault(name, {})["kind"] = kind
    return terms


def _answer(card: Card, name: str, term: dict[str, Any]) -> Answer:
    snapshot = card.snapshot
    present, absent = term.get("answers") or ("yes", "no")
    note = (snapshot.get("notes") or {}).get(name, "")
    if name in (snapshot.get(f"{term['kind']}s") or []):
        return Answer(True, present, note)
    if name in (snapshot.get("not_applicable") or []):
        return Answer(False, NOT_APPLICABLE, note)
    is_known = not term.get("topic") or name in (snapshot.get("terms") or {})
    return Answer(False, absent if is_known else UNKNOWN, note)
