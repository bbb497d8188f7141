"""Which of a scheme's `prepare` rows an operation relies on."""

from collections.abc import Iterable
from itertools import chain

from runner.catalog.cards import Card


def preparations_for(card: Card, operations: Iterable[str]) -> tuple[str, ...]:
    """The values of those rows' `for`, each once. It is the operation's name unless it shares."""
    shared = card.family_info.prepared_together
    steps = (step for each in operations for step in card.derived.get(each, [each]))
    names = ([name for name in shared if step in shared[name]] or [step] for step in steps)
    return tuple(dict.fromkeys(chain.from_iterable(names)))
