"""The ratios that come with operation counts: as published, as predicted, and as a run measured.

A test names one case. These tables also show the other cases at which a run has both its rows.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import NamedTuple

from runner.inputs.formula import evaluate
from runner.inputs.text import BadValue
from runner.jobs import Params
from runner.papers.claims.checks import Ratio
from runner.papers.claims.reading import Paper, for_papers
from runner.papers.claims.subjects import Subject
from runner.papers.matching import NamedCase, Quantity, RowIndex, case_of, unsampled
from runner.papers.values import EXACT
from runner.results import Results, Row, Selection, at_usual_speed, mixed_levels


class Times(NamedTuple):
    ratio: float | None
    slow: Row | None = None
    fast: Row | None = None


@dataclass(frozen=True)
class Step:
    check: Ratio
    slow: Row
    fast: Row
    predicted: Times

    @property
    def params(self) -> Params:
        return self.slow.card.without_options(self.slow.params)

    @property
    def is_published(self) -> bool:
        """Whether these are the parameters for which the paper gives its ratio."""
        sides = zip(self.check.subjects, (self.slow, self.fast), strict=True)
        return all(subject.is_at(row.card, subject.curve, row.params) for subject, row in sides)

    @property
    def published(self) -> Times:
        stated = self.check.stated[0]
        return Times(stated.number if self.is_published and stated.qualifier == EXACT else None)

    @property
    def measured(self) -> Times:
        return Times(self.check.measure([self.slow, self.fast]).value, self.slow, self.fast)


@dataclass(frozen=True)
class RatioTable:
    """The steps of two schemes at one case."""

    paper: Paper
    params: Params
    steps: list[Step]

    @property
    def slow(self) -> Row:
        return self.steps[0].slow

    @property
    def fast(self) -> Row:
        return self.steps[0].fast

    @property
    def notes(self) -> list[str]:
        return mixed_levels((row.card, row.curve) for row in (self.slow, self.fast))


@dataclass(frozen=True)
class Ratios:
    tables: list[RatioTable]
    warnings: list[str]  # of files that cannot be read, which must not hide a run's results

    @property
    def predictions(self) -> list[Row]:
        """Each once, though a scheme may be set against several curves."""
        predicted = (step.predicted for table in self.tables for step in table.steps)
        rows = (row for each in predicted for row in (each.slow, each.fast) if row)
        return list({(case_of(row), row.operation, row.value): row for row in rows}.values())


def find_ratios(results: Results, run_id: int) -> Ratios:
    found, errors = for_papers([], lambda paper: list(_tables(results, run_id, paper)))
    return Ratios([table for tables in found for table in tables], list(map(str, errors)))


def _tables(results: Results, run_id: int, paper: Paper) -> Iterator[RatioTable]:
    wanted = []
    for check in paper.counted:
        wanted += [
            Quantity(subject.scheme, subject.operation, "time") for subject in check.subjects
        ]
        wanted += [Quantity(paper.unit_times, name, "time") for name in chain(*check.counts)]
    index = RowIndex.read(results, Selection(run_id), wanted)
    by_sides: dict[Hashable, list[Step]] = defaultdict(list)
    for check in paper.counted:
        for rows in _pairs(index, check, paper.also_on):
            slow, fast = (
                _predict(results, index, paper.unit_times, row, counts)
                for row, counts in zip(rows, check.counts, strict=True)
            )
            ratio = (slow.value or 0) / fast.value if slow and fast and fast.value else None
            key = tuple(
                (r.card, r.host_id, r.curve, *r.card.options_in(r.params).items()) for r in rows
            )
            by_sides[key].append(Step(check, *rows, Times(ratio, slow, fast)))
    for steps in by_sides.values():
        # A case is the parameters of a step that no other step's include.
        cases = {frozenset(step.params.items()): step.params for step in steps}
        for case, params in cases.items():
            if not any(case < other for other in cases):
                yield RatioTable(paper, params, [s for s in steps if s.params.items() <= case])


def _pairs(index: RowIndex, check: Ratio, also_on: Mapping[str, str]) -> Iterator[tuple[Row, Row]]:
    """Rows of one host, which agree on each parameter that the test does not set apart."""
    slow, fast = check.subjects
    apart = {n for n in slow.params | fast.params if slow.params.get(n) != fast.params.get(n)}

    def rows_of(subject: Subject, curve: str | None) -> list[Row]:
        def fits(row: Row) -> bool:
            values = subject.case(row.card).values
            kept = {name: values[name] for name in values.keys() & {*apart, *row.card.options}}
            case = NamedCase(row.card, curve, kept)
            return bool(row.value) and case.admits(row.curve, row.params)

        return index.find(Quantity(subject.scheme, subject.operation, "time"), fits)

    own = slow.curve, fast.curve
    for curves in dict.fromkeys([tuple(also_on.get(c or "", c) for c in own), own]):
        for first, second in product(*map(rows_of, check.subjects, curves)):
            shared = first.params.keys() & second.params.keys() - apart
            is_alike = all(first.params[name] == second.params[name] for name in shared)
            if is_alike and first.host_id == second.host_id:
                yield first, second


def _predict(
    results: Results, index: RowIndex, scheme: str, row: Row, counts: Mapping[str, str]
) -> Row | None:
    """The row's time by those counts, at the times of `scheme` on its host and curve."""

    def fits(unit: Row) -> bool:
        return (unit.host_id, unit.curve) == (row.host_id, row.curve)

    found = [index.find(Quantity(scheme, name, "time"), fits) for name in counts]
    if not all(found):
        return None
    units = at_usual_speed(results, [rows[-1] for rows in found])
    try:
        value = sum(evaluate(counts[u.operation], row.params) * (u.value or 0) for u in units)
    except BadValue:
        return None
    flags = sorted({flag for unit in units for flag in unit.flags})
    return replace(unsampled(row, "predicted"), value=value, flags=flags)
