"""Families whose schemes can be compared for one workload, as their declarations show."""

from collections.abc import Iterable
from dataclasses import dataclass

from runner.catalog.cards import Card
from runner.catalog.parameters import Parameter


@dataclass(frozen=True)
class Cohort:
    cards: list[Card]  # one of each family, for what it says of the family

    @property
    def families(self) -> list[str]:
        return [card.family for card in self.cards]

    @property
    def name(self) -> str:
        return ",".join(self.families)

    @property
    def title(self) -> str:
        return " / ".join(card.family_title for card in self.cards)

    @property
    def description(self) -> str:
        if len(self.cards) == 1:
            return self.cards[0].family_info.description
        return "These families serve the same workload, so their schemes are shown together."

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {name: entry for card in self.cards for name, entry in card.parameters.items()}

    @property
    def headline(self) -> list[str]:
        return _merged(card.headline for card in self.cards)

    @property
    def quantities(self) -> list[str]:
        """Operations, derived operations and objects, in the families' own order."""
        return _merged([*card.operations, *card.derived, *card.objects] for card in self.cards)


def find_cohorts(cards: Iterable[Card]) -> list[Cohort]:
    """Each family is in one. Of several cards of a family, the last speaks for it."""
    groups: list[list[Card]] = []
    for card in {card.family: card for card in cards}.values():
        joined = [group for group in groups if any(_alike(card, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([card, *(other for group in joined for other in group)])
    cohorts = (Cohort(sorted(group, key=lambda card: card.family)) for group in groups)
    return sorted(cohorts, key=lambda cohort: cohort.name)


def _alike(first: Card, second: Card) -> bool:
    """Whether one family does all that the other does, on the same parameters."""
    shared = set(first.operations) & set(second.operations)
    if len(shared) < min(len(first.operations), len(second.operations)):
        return False
    ours, theirs = ({p for name in shared for p in c.depends_on(name)} for c in (first, second))
    return bool(shared) and ours == theirs


def _merged(lists: Iterable[list[str]]) -> list[str]:
    longest_first = sorted(lists, key=len, reverse=True)
    return list(dict.fromkeys(name for names in longest_first for name in names))
