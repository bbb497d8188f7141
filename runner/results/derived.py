"""Operations that a family defines as the sum of others, such as encrypt plus decrypt."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import reduce

from runner.results.rows import Row


def derive(rows: Iterable[Row], names: Collection[str] = ()) -> Iterator[Row]:
    """The derived times for the rows of one run: those in `names`, or else all.

    A sum that lacks a part is left out.
    """
    builds: dict[tuple[object, ...], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row.metric == "time" and row.value is not None:
            build = (row.card.name, row.card.fingerprint, row.host_id, row.curve, row.origin)
            builds[build][row.operation].append(row)
    for operations in builds.values():
        card = next(iter(operations.values()))[0].card
        for name, parts in card.summands.items():
            if names and name not in names:
                continue
            terms = ([_repeated(row, p.times) for row in operations[p.name]] for p in parts)
            for total in reduce(_add_matching, terms):
                row = total.copy()
                row.operation, row.case, row.by_round = name, None, None
                yield row


def _repeated(row: Row, times: str | None) -> Row:
    """As often as the parameter `times` says."""
    if times is None:
        return row
    count = int(row.params[times])
    value, low, high = (each and count * each for each in (row.value, row.ci_low, row.ci_high))
    return replace(row, value=value, ci_low=low, ci_high=high)


def _add_matching(left: list[Row], right: list[Row]) -> list[Row]:
    """Adds each pair of rows that agree on the parameters that both depend on."""
    if not left or not right:
        return []
    # An option that one row sets and another leaves out tells them apart as well.
    shared = sorted(_parameter_names(left) & _parameter_names(right))
    partners = defaultdict(list)
    for row in right:
        partners[tuple(map(row.params.get, shared))].append(row)
    return [
        _add(row, partner)
        for row in left
        for partner in partners[tuple(map(row.params.get, shared))]
    ]


def _parameter_names(rows: list[Row]) -> set[str]:
    return {name for row in rows for name in row.params}


def _add(first: Row, second: Row) -> Row:
    total = first.copy()
    total.run, total.params = max(first.run, second.run), first.params | second.params
    total.value = _plus(first.value, second.value)
    # Adding the ends assumes that the errors all point one way, which widens the interval.
    total.ci_low = _plus(first.ci_low, second.ci_low)
    total.ci_high = _plus(first.ci_high, second.ci_high)
    total.parts = first, second
    total.samples = min(first.samples, second.samples)
    total.rounds = min(first.rounds, second.rounds)
    total.flags = list(dict.fromkeys(first.flags + second.flags))
    return total


def _plus(a: float | None, b: float | None) -> float | None:
    return None if a is None or b is None else a + b
