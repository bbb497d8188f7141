"""Finds the published figures that match stored measurements. They are never stored themselves."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path

from runner.errors import PairbenchError, UsageError
from runner.inputs.text import fold
from runner.papers.published.cases import NamedCase, doubts, named_case
from runner.papers.published.figures import BUILTIN_FOLDER, Figure, published_files, read_figures
from runner.papers.published.pairs import Pair
from runner.results import (
    PREPARE,
    SERVES,
    Card,
    Results,
    Row,
    Selection,
    installed,
    preparations_for,
)


class PublishedError(PairbenchError):
    """A file of published figures that cannot be read."""


@dataclass(frozen=True)
class Matches:
    pairs: list[Pair]
    warnings: list[str]  # of names in the user's files that can match nothing


def find_matches(results: Results, selection: Selection) -> Matches:
    """The selected rows that have a published partner."""
    matches = Matches([], [])
    for path in published_files(Path.cwd()):
        try:
            figures = read_figures(path)
            if path.parent.resolve() != BUILTIN_FOLDER.resolve():
                matches.warnings.extend(check_figures(figures, results.cards() | _installed()))
            matches.pairs.extend(_pairs(results, selection, figures))
        except UsageError as error:
            raise PublishedError(error.message, error.fix) from None
    return matches


def count_matches(results: Results, run_id: int) -> int:
    """For a passing mention, which a file that cannot be read must not get in the way of."""
    count = 0
    for path in published_files(Path.cwd()):
        with suppress(UsageError):
            pairs = _pairs(results, Selection(run_id), read_figures(path))
            count += len({pair.figure for pair in pairs})
    return count


def check_figures(figures: Iterable[Figure], cards: Mapping[str, Card]) -> list[str]:
    """Raises for a bad value. An unknown name only warns: a paper may cover more than we do."""
    by_name = {fold(name): card for name, card in cards.items()}
    warnings: dict[str, str] = {}
    for figure in figures:
        if card := by_name.get(fold(figure.scheme)):
            named_case(figure, card)
        for problem, fix in doubts(figure, cards):
            warnings.setdefault(problem, f"{problem} ({figure.operation.origin})\n  {fix}")
    return list(warnings.values())


def _installed() -> dict[str, Card]:
    try:
        return installed().cards
    except PairbenchError:
        return {}  # results must stay readable whatever state the plugins are in


def _pairs(results: Results, selection: Selection, figures: Sequence[Figure]) -> list[Pair]:
    """It reads only the quantities that the figures state."""
    stated: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for figure in figures:
        operation, metric = fold(figure.operation), figure.stated.metric
        if _wanted(operation, selection.operations) and _wanted(metric, selection.metrics):
            stated[fold(figure.scheme)][metric].add(operation)
    rows, prepares = [], []
    for name in results.cards():
        if fold(name) in stated and _wanted(name, selection.schemes):
            own = replace(selection, schemes=[name])
            for metric, operations in stated[fold(name)].items():
                part = replace(own, operations=operations, metrics=[metric])
                rows += [*results.stored_rows(part), *results.derived_rows(part)]
            prepares += results.stored_rows(replace(own, operations=[PREPARE], metrics=["time"]))
    return RowIndex(rows, prepares).pairs(figures)


def _wanted(name: str, accepted: Collection[str]) -> bool:
    return not accepted or name in accepted


class _Repeats:
    """Rows of one scheme. Runs repeat their cases, so each case is tested only once."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._positions: dict[object, list[int]] = defaultdict(list)

    def add(self, row: Row) -> None:
        self._positions[_case_of(row)].append(len(self._rows))
        self._rows.append(row)

    def where(self, test: Callable[[Row], bool]) -> list[Row]:
        """In the order in which they came."""
        passing = (each for each in self._positions.values() if test(self._rows[each[0]]))
        return [self._rows[position] for position in sorted(chain.from_iterable(passing))]


def _case_of(row: Row) -> Hashable:
    return row.host_id, row.curve, row.unit, *row.params.items()


class RowIndex:
    def __init__(self, rows: Iterable[Row], prepares: Iterable[Row]) -> None:
        self._rows: dict[tuple[str, str, str], dict[Card, _Repeats]] = defaultdict(
            lambda: defaultdict(_Repeats)
        )
        folded = cache(fold)
        for row in rows:
            if row.value is not None and row.origin == "measured":
                self._rows[folded(row.card.name), row.operation, row.metric][row.card].add(row)
        self._prepares: dict[object, _Repeats] = defaultdict(_Repeats)
        for row in prepares:
            if row.value is not None:
                self._prepares[row.card, row.host_id, row.curve].add(row)

    def pairs(self, figures: Iterable[Figure]) -> list[Pair]:
        pairs: list[Pair] = []
        for figure in figures:
            key = (fold(figure.scheme), fold(figure.operation), figure.stated.metric)
            for card, rows in self._rows.get(key, {}).items():
                if case := named_case(figure, card):
                    pairs += self._pairs_at(figure, case, rows)
        return pairs

    def _pairs_at(self, figure: Figure, case: NamedCase, rows: _Repeats) -> Iterator[Pair]:
        def fits(row: Row) -> bool:
            return case.admits(row.curve, row.params) and (
                figure.stated.qualifier == "rank" or _same_unit(figure.stated.unit, row.unit)
            )

        details = {}
        for row in rows.where(fits):
            if (key := _case_of(row)) not in details:
                details[key] = self._relied_on(row), case.unstated(row.curve, row.params)
            yield Pair(figure, row, *details[key])

    def _relied_on(self, row: Row) -> list[Row]:
        if row.unit != "s":
            return []
        served = preparations_for(row.card, [row.operation])

        def serves(prepare: Row) -> bool:
            return prepare.params.get(SERVES) in served and all(
                prepare.params.get(name) == row.params.get(name)
                for name in {*row.card.options, *prepare.params.keys() & row.params.keys()}
            )

        return self._prepares[row.card, row.host_id, row.curve].where(serves)


def _same_unit(first: str, second: str) -> bool:
    return first.lower() == second.lower() or {first, second} <= {"", "1", "count"}
