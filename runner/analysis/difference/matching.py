"""Finds each row's partner in the other run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from runner.analysis.difference.sides import Entry, Side
from runner.analysis.rows import Row
from runner.analysis.runs import FAILURES, WHOLE_CASE
from runner.jobs import Params


@dataclass
class Matches:
    pairs: list[tuple[Entry, Entry]] = field(default_factory=list)
    only_before: list[Row] = field(default_factory=list)
    only_after: list[Row] = field(default_factory=list)


def match(before: Side, after: Side) -> Matches:
    matches = Matches()
    waiting: dict[tuple[object, ...], list[Entry]] = defaultdict(list)
    for entry in before.entries:
        waiting[_identity(entry.row)].append(entry)
    # A sweep over seeds repeats its rows, so those of one seed get the first choice.
    alone = after.entries
    for any_seed in (False, True):
        entries, alone = alone, []
        for entry in entries:
            candidates = waiting[_identity(entry.row)]
            for index, partner in enumerate(candidates):
                if any_seed or partner.seed == entry.seed:
                    del candidates[index]
                    if not partner.row.status == entry.row.status == "skipped":
                        matches.pairs.append((partner, entry))
                    break
            else:
                alone.append(entry)

    left = before.alone + [entry.row for entries in waiting.values() for entry in entries]
    right = after.alone + [entry.row for entry in alone]
    ended, begun = list(_whole_cases(right, before)), list(_whole_cases(left, after))
    matches.pairs += [(Entry(working), Entry(row)) for row, working in ended]
    matches.pairs += [(Entry(row), Entry(working)) for row, working in begun]
    explained = _by_scheme(row for row, _ in ended + begun)
    matches.only_before = [row for row in left if not _belongs_to(row, explained)]
    matches.only_after = [row for row in right if not _belongs_to(row, explained)]
    return matches


def _is_whole_case(row: Row) -> bool:
    return row.status in FAILURES or row.operation == WHOLE_CASE


def _identity(row: Row) -> tuple[object, ...]:
    params = frozenset(row.params.items())
    if _is_whole_case(row):
        return row.card.name, row.curve, params
    return row.card.name, row.curve, params, row.operation, row.metric, row.origin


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
