"""A paper's ratios between two schemes, beside those that its counts predict and we measure."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from runner.errors import UsageError
from runner.inputs.formula import evaluate
from runner.inputs.text import BadValue
from runner.jobs import Params
from runner.papers.published.claims import Claim, Counts, Paper, Side, claim_files, read_paper
from runner.results import Card, Results, Row, Selection, mixed_levels


class Times(NamedTuple):
    """One step's time on each side, where there is one."""

    slow: Row | None
    fast: Row | None

    @property
    def ratio(self) -> float | None:
        if self.slow and self.fast and self.slow.value and self.fast.value:
            return self.slow.value / self.fast.value
        return None

    @property
    def rows(self) -> list[Row]:
        return [row for row in self if row is not None]

    def exported(self) -> dict[str, Any]:
        slow, fast = (row.exported() if row else None for row in self)
        return {"ratio": self.ratio, "slow": slow, "fast": fast}


@dataclass(frozen=True)
class StepRatios:
    operation: str
    published: float | None  # None at other parameters than the paper's
    predicted: Times
    measured: Times
    note: str


class Party(NamedTuple):
    """One side's case."""

    card: Card
    curve: str
    params: Params
    options: Params


@dataclass(frozen=True)
class RatioTable:
    paper: Paper
    title: str
    slow: Party
    fast: Party
    steps: list[StepRatios]

    @property
    def notes(self) -> list[str]:
        return mixed_levels((party.card, party.curve) for party in (self.slow, self.fast))

    def exported(self) -> dict[str, Any]:
        return {
            "citation": self.paper.citation,
            "title": self.title,
            "slow": {"scheme": self.slow.card.name, "curve": self.slow.curve},
            "fast": {"scheme": self.fast.card.name, "curve": self.fast.curve},
            "params": self.slow.params,
            "notes": self.notes,
            "steps": [
                {
                    "operation": step.operation,
                    "published": {"ratio": step.published},
                    "predicted": step.predicted.exported(),
                    "measured": step.measured.exported(),
                    "note": step.note,
                }
                for step in self.steps
            ],
        }


@dataclass(frozen=True)
class Ratios:
    tables: list[RatioTable]
    warnings: list[str]  # of files that cannot be read, which must not hide a run's results

    @property
    def predictions(self) -> list[Row]:
        """Each once, though a scheme may be set against several curves."""
        rows = (row for t in self.tables for step in t.steps for row in step.predicted.rows)
        return list({repr(row.exported()): row for row in rows}.values())


def find_ratios(results: Results, run_id: int) -> Ratios:
    """For each claim of which the run measured both sides on one host."""
    ratios = Ratios([], [])
    for path in claim_files(Path.cwd()):
        try:
            paper = read_paper(path)
        except UsageError as error:
            ratios.warnings.append(str(error))
            continue
        names = {side.scheme for claim in paper.claims for side in (claim.slow, claim.fast)}
        selection = Selection(run_id, schemes={*names, paper.unit_times}, metrics=["time"])
        by_host = defaultdict(list)
        for row in results.rows(selection):
            if row.value is not None and row.origin == "measured":
                by_host[row.host_id].append(row)
        for rows in by_host.values():
            host = _Host(paper, rows)
            ratios.tables.extend(table for claim in paper.claims for table in host.tables(claim))
    return ratios


def _options(row: Row) -> Params:
    return row.card.options_in(row.params)


class _Host:
    """What one machine measured."""

    def __init__(self, paper: Paper, rows: list[Row]) -> None:
        self._paper = paper
        self._rows = rows

    def tables(self, claim: Claim) -> Iterator[RatioTable]:
        slow, fast = (self._parties(claim, side) for side in (claim.slow, claim.fast))
        for first, second in product(slow, fast):
            if first.params == second.params:
                steps = list(self._steps(claim, first, second))
                yield RatioTable(self._paper, claim.title, first, second, steps)

    def _parties(self, claim: Claim, side: Side) -> Iterator[Party]:
        """A case is the parameters of a step that no other step's include."""
        for curve in side.curves:
            rows = [
                row
                for row in self._rows
                if (row.card.name, row.curve) == (side.scheme, curve)
                and row.operation in claim.steps
                and side.has_options(_options(row))
            ]
            cases = {frozenset(row.params.items()): row for row in rows}
            for case, row in cases.items():
                if not any(case < other for other in cases):
                    options = _options(row)
                    params = {k: v for k, v in row.params.items() if k not in options}
                    yield Party(row.card, curve, params, options)

    def _steps(self, claim: Claim, slow: Party, fast: Party) -> Iterator[StepRatios]:
        as_published = all(str(slow.params.get(name)) == text for name, text in claim.at.items())
        for name, step in claim.steps.items():
            yield StepRatios(
                name,
                evaluate(step.published, {}) if as_published else None,
                Times(self._predict(slow, name, step.slow), self._predict(fast, name, step.fast)),
                Times(self._measured(slow, name), self._measured(fast, name)),
                step.note,
            )

    def _measured(self, party: Party, operation: str) -> Row | None:
        for row in self._rows:
            if (
                (row.card, row.curve, row.operation) == (party.card, party.curve, operation)
                and _options(row) == party.options
                and row.params.items() <= (party.params | party.options).items()
            ):
                return row
        return None

    def _predict(self, party: Party, operation: str, counts: Counts) -> Row | None:
        units = {
            row.operation: row
            for row in self._rows
            if (row.card.name, row.curve) == (self._paper.unit_times, party.curve)
        }
        if not counts or not counts.keys() <= units.keys():
            return None
        try:
            times = {name: evaluate(count, party.params) for name, count in counts.items()}
        except BadValue:
            return None
        used = party.card.depends_on(operation)
        return replace(
            units[next(iter(counts))],
            card=party.card,
            params={k: v for k, v in party.params.items() if k in used} | party.options,
            operation=operation,
            value=sum(count * (units[name].value or 0) for name, count in times.items()),
            ci_low=None,
            ci_high=None,
            samples=0,
            rounds=0,
            flags=sorted({flag for name in counts for flag in units[name].flags}),
            origin="predicted",
        )
