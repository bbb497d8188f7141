"""Which of a scheme's `prepare` rows an operation relies on."""

from collections.abc import Iterable

from runner.analysis.cards import Card


def preparations_for(card: Card, operations: Iterable[str]) -> tuple[str, ...]:
    """The values of those rows' `for`, each once. It is the operation's name unless it shares."""
    shared = card.family_info.get("prepared_together") or {}
    names = {operation: name for name, served in shared.items() for operation in served}
    steps = (step for each in operations for step in card.derived.get(each, [each]))
    return tuple(dict.fromkeys(names.get(step, step) for step in steps))
