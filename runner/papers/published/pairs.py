"""Published figures beside the measurements that they match. They are never stored themselves."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from runner.errors import PairbenchError, UsageError
from runner.exporting import Number, at
from runner.papers.matching import Quantity, RowIndex, case_of, unsampled
from runner.papers.published.cases import check_figures, named_case
from runner.papers.published.figures import BUILTIN_FOLDER, Figure, published_files, read_figures
from runner.papers.values import EXACT
from runner.results import (
    PREPARE,
    SERVES,
    Measurement,
    Results,
    Row,
    Selection,
    installed_cards,
    preparations_for,
)

_INEXACT = {"about": "an approximation", "range": "a range", "rank": "a rank"}


class PublishedError(PairbenchError):
    """A file of published figures that cannot be read."""


class PublishedRow(Measurement):
    """A figure that a paper prints. It has the `params` of ours, so that the two can be joined."""

    host: str = at("figure.source.hardware")
    language: None
    source: str = at("figure.source.name")
    citation: str = at("figure.source.citation")
    table: str = at("figure.table")
    qualifier: str = at("figure.stated.qualifier", "`value` is null unless this is `exact`.")
    stated: Number
    stated_high: float | None = at("figure.stated.high")
    comparable: bool
    note: str = at("figure.note")


@dataclass(frozen=True)
class Pair:
    figure: Figure
    ours: Row
    prepares: list[Row]  # the precomputation that our time relies on, and leaves out
    unstated: list[str]  # what the figure does not say of its case

    @property
    def prepare(self) -> float | None:
        return sum(row.value or 0 for row in self.prepares) or None

    @property
    def no_ratio(self) -> str | None:
        """Why dividing one by the other would mislead, if it would."""
        stated = self.figure.stated
        if stated.qualifier != EXACT:
            return f"The published figure is only {_INEXACT.get(stated.qualifier, 'a bound')}."
        if not self.figure.comparable:
            return "The published figure does not measure what ours does."
        if self.unstated:
            return f"The published figure does not state its {' or '.join(self.unstated)}."
        return None if self.ours.value and stated.number else "One of the two is zero."

    @property
    def ratio(self) -> float | None:
        """Published over ours: for a cost, above 1 where ours is the lower."""
        if self.no_ratio or not self.ours.value:
            return None
        return self.figure.stated.number / self.ours.value

    @property
    def published(self) -> PublishedRow:
        stated = self.figure.stated
        number = int(stated.number) if self.ours.exact and stated.number % 1 == 0 else stated.number
        return PublishedRow.of(
            unsampled(self.ours, "published"),
            figure=self.figure,
            unit=stated.unit,
            # A script that ignores the qualifier must not take a bound for a measurement.
            exported_value=number if stated.qualifier == EXACT else None,
            language=None,
            caveats=[],
            stated=number,
            comparable=self.no_ratio is None,
        )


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
                matches.warnings.extend(check_figures(figures, results.cards() | installed_cards()))
            matches.pairs.extend(_stored_pairs(results, selection, figures))
        except UsageError as error:
            raise PublishedError(error.message, error.fix) from None
    return matches


def count_matches(results: Results, run_id: int) -> int:
    """For a passing mention, which a file that cannot be read must not get in the way of."""
    count = 0
    for path in published_files(Path.cwd()):
        with suppress(UsageError):
            pairs = _stored_pairs(results, Selection(run_id), read_figures(path))
            count += len({pair.figure for pair in pairs})
    return count


def latest_pairs(results: Results, paper: str, run: int | None) -> list[Pair]:
    """Each figure in the file of the paper's name, beside the latest row of each case."""
    paths = [path for path in published_files(Path.cwd()) if path.stem == paper]
    figures = read_figures(paths[0]) if paths else []
    latest: dict[Hashable, Pair] = {}
    for pair in _stored_pairs(results, Selection(run, latest=True), figures):
        key = pair.figure, pair.ours.curve, frozenset(pair.ours.params.items())
        latest[key] = max(pair, latest.get(key, pair), key=lambda each: each.ours.run)
    return list(latest.values())


def _stored_pairs(results: Results, selection: Selection, figures: Sequence[Figure]) -> list[Pair]:
    filters = selection.schemes, selection.operations, selection.metrics
    chosen = [
        figure
        for figure in figures
        if all(
            name in (each or [name]) for name, each in zip(figure.quantity, filters, strict=True)
        )
    ]
    wanted = [figure.quantity for figure in chosen]
    wanted += [Quantity(each.scheme, PREPARE, "time") for each in wanted]
    index = RowIndex.read(results, selection, wanted)
    return [pair for figure in chosen for pair in pairs_of(figure, index)]


def pairs_of(figure: Figure, index: RowIndex) -> Iterator[Pair]:
    case_on = cache(partial(named_case, figure))

    def fits(row: Row) -> bool:
        case, stated = case_on(row.card), figure.stated
        is_alike = row.origin == "measured" and (
            stated.qualifier == "rank" or stated.is_in(row.unit)
        )
        return is_alike and case is not None and case.admits(row.curve, row.params)

    details = {}
    for row in index.find(figure.quantity, fits):
        if (key := case_of(row)) not in details and (case := case_on(row.card)):
            details[key] = _relied_on(row, index), case.unstated(row.curve, row.params)
        yield Pair(figure, row, *details[key])


def _relied_on(row: Row, index: RowIndex) -> list[Row]:
    """Of a precomputation that several runs timed, the latest."""
    served = preparations_for(row.card, [row.operation]) if row.unit == "s" else ()

    def serves(prepare: Row) -> bool:
        return (
            prepare.params.get(SERVES) in served
            and (prepare.card, prepare.host_id, prepare.curve) == (row.card, row.host_id, row.curve)
            and all(
                prepare.params.get(name) == row.params.get(name)
                for name in {*row.card.options, *prepare.params.keys() & row.params.keys()}
            )
        )

    found = index.find(Quantity(row.card.name, PREPARE, "time"), serves)
    return list({case_of(prepare): prepare for prepare in found}.values())
