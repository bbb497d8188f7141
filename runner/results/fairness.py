"""What a reader must know before setting rows side by side."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from runner.catalog.cards import Card
from runner.results.rows import Row


def fairness_notes(rows: Collection[Row]) -> list[str]:
    cards = {row.card.name: row.card for row in rows}
    marked = (
        f"{row.card.name} is marked {caveat}"
        for row in rows
        for caveat in row.card.caveats_at(row.params)
    )
    notes = list(dict.fromkeys(marked))
    families = defaultdict(list)
    for name, card in sorted(cards.items()):
        families[card.family].append(name)
    if len(families) > 1:
        members = (f"{family} ({', '.join(families[family])})" for family in sorted(families))
        notes.append(f"Families are mixed, and differ in what they offer: {'; '.join(members)}.")
    notes += mixed_levels({(row.card, row.curve) for row in rows})
    if simulated := sorted({row.operation for row in rows if row.origin == "simulated"}):
        notes.append(
            f"Simulated, not measured: {', '.join(simulated)}. A model computes these from times"
            " and sizes that were measured."
        )
    return notes + mixed_timings([row for row in rows if not row.exact])


def mixed_timings(timed: Collection[Row]) -> list[str]:
    notes = []
    if len({row.card.language for row in timed}) > 1:
        notes.append("Languages are mixed: times compare implementations as well as schemes.")
    if len({row.host_id for row in timed}) > 1:
        notes.append("Hosts are mixed: times compare machines as well as schemes.")
    return notes


def mixed_levels(used: Iterable[tuple[Card, str | None]]) -> list[str]:
    """A note if these schemes differ in their nominal security."""
    curves = defaultdict(set)
    for card, curve in used:
        if level := card.security_level(curve):
            curves[level].add(curve or card.name)
    levels = [f"{level} bits ({', '.join(sorted(curves[level]))})" for level in sorted(curves)]
    return [f"Security levels are mixed: {'; '.join(levels)}."] if len(levels) > 1 else []
