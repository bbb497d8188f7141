"""Each scheme's answer to each term of the vocabulary, arranged for a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from runner.catalog.vocabulary import TermInfo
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


class MatrixCell(NamedTuple):
    card: Card
    section: str
    line: TermLine
    answer: Answer


@dataclass
class TermSection:
    lines: list[TermLine] = field(default_factory=list)
    not_applicable: list[str] = field(default_factory=list)  # titles


def term_sections(cards: Sequence[Card]) -> dict[str, TermSection]:
    """By heading. A term without a topic is there only if one of the cards names it."""
    sections = {"Features": TermSection(), "Requirements": TermSection()}
    for name, term in described_terms(cards).items():
        is_feature = term.kind == "feature"
        heading = term.topic or ("Features" if is_feature else "Requirements")
        section, title = sections.setdefault(heading, TermSection()), term.title
        answers = [_answer(card, name, term) for card in cards]
        if all(answer == Answer(False, NOT_APPLICABLE, "") for answer in answers):
            section.not_applicable.append(title)
        else:
            section.lines.append(TermLine(name, title, term.description, is_feature, answers))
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
        about = f"{card.name} {card.title} {card.family_title} {card.citation}".lower()
        is_found = all(word in about for word in text.lower().split())
        return is_found and all(map(card.lists, require)) and not any(map(card.lists, avoid))

    return list(filter(fits, cards))


def matrix_cells(cards: Sequence[Card]) -> list[MatrixCell]:
    return [
        MatrixCell(card, heading, line, answer)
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


def described_terms(cards: Sequence[Card]) -> dict[str, TermInfo]:
    terms: dict[str, TermInfo] = {}
    for card in cards:
        listed = card.listed_terms
        terms |= card.terms | {n: t for n, t in listed.items() if n in card.terms or n not in terms}
    return terms


def _answer(card: Card, name: str, term: TermInfo) -> Answer:
    present, absent = term.answers
    note = card.notes.get(name, "")
    if name in (card.features if term.kind == "feature" else card.requirements):
        return Answer(True, present, note)
    if name in card.not_applicable:
        return Answer(False, NOT_APPLICABLE, note)
    is_known = not term.topic or name in card.terms
    return Answer(False, absent if is_known else UNKNOWN, note)
