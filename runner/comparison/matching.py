"""Finds each row's partner in the other run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from runner.comparison.sides import Side
from runner.jobs import Params
from runner.results import FAILURES, WHOLE_CASE, Row


@dataclass
class Matches:
    pairs: list[tuple[Row, Row]] = field(default_factory=list)
    only_before: list[Row] = field(default_factory=list)
    only_after: list[Row] = field(default_factory=list)


def match(before: Side, after: Side) -> Matches:
    matches = Matches()
    waiting: dict[tuple[object, ...], list[Row]] = defaultdict(list)
    for identity, row in _identified(before.rows):
        waiting[identity].append(row)
    # A sweep over seeds repeats its rows, so those of one seed get the first choice.
    right = after.rows
    for any_seed in (False, True):
        rows, right = right, []
        for identity, row in _identified(rows):
            candidates = waiting[identity]
            for index, partner in enumerate(candidates):
                if any_seed or before.origins[partner.case].seed == after.origins[row.case].seed:
                    del candidates[index]
                    if not partner.status == row.status == "skipped":
                        matches.pairs.append((partner, row))
                    break
            else:
                right.append(row)

    left = [row for rows in waiting.values() for row in rows]
    ended, begun = list(_whole_cases(right, before)), list(_whole_cases(left, after))
    matches.pairs += [(working, row) for row, working in ended] + begun
    explained = _by_scheme(row for row, _ in ended + begun)
    matches.only_before = [row for row in left if not _belongs_to(row, explained)]
    matches.only_after = [row for row in right if not _belongs_to(row, explained)]
    return matches


def _is_whole_case(row: Row) -> bool:
    return row.status in FAILURES or row.operation == WHOLE_CASE


def _identified(rows: list[Row]) -> Iterator[tuple[tuple[object, ...], Row]]:
    params, place = None, frozenset[object]()
    for row in rows:
        if row.params is not params:  # which neighbours mostly share
            params, place = row.params, frozenset(row.params.items())
        if row.status != "ok" and _is_whole_case(row):
            yield (row.card.name, row.curve, place), row
        else:
            yield (row.card.name, row.curve, place, row.operation, row.metric, row.origin), row


def _whole_cases(rows: list[Row], other: Side) -> Iterator[tuple[Row, Row]]:
    """Each failed or skipped case that works in the other run, with a stand-in row for there."""
    ended = [row for row in rows if _is_whole_case(row)]
    working = {
        (case.card.name, case.curve, frozenset(case.params.items())): case.card
        for case in (other.cases if ended else [])
        if case.status == "ok"
    }
    run, host = other.run.id, str(other.run.host.get("name"))
    for row in ended:
        if card := working.get((row.card.name, row.curve, frozenset(row.params.items()))):
            yield row, replace(row, run=run, host=host, card=card, status="ok", reason=None)


def _by_scheme(rows: Iterable[Row]) -> dict[tuple[str, str | None], list[Params]]:
    cases: dict[tuple[str, str | None], list[Params]] = defaultdict(list)
    for row in rows:
        cases[row.card.name, row.curve].append(row.params)
    return cases


def _belongs_to(row: Row, cases: dict[tuple[str, str | None], list[Params]]) -> bool:
    if not (explained := cases.get((row.card.name, row.curve))):
        return False
    own = {name: value for name, value in row.params.items() if name != "for"}
    return any(own.items() <= case.items() for case in explained)
