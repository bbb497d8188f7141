"""Finds the stored rows that a check speaks of."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from runner.catalog.receiver import DEVICE
from runner.papers.claims.checks import Unjudgeable
from runner.papers.claims.subjects import Subject
from runner.papers.claims.totals import TOTALS, total_row
from runner.papers.matching import RowIndex
from runner.results import FAILURES, WHOLE_CASE, Results, Row, Selection


class Evidence:
    """The rows of one run, or of all, that concern some subjects."""

    def __init__(self, results: Results, subjects: Sequence[Subject], run: int | None) -> None:
        self._results = results
        self._run = run
        self._schemes = {subject.scheme for subject in subjects}
        cards = results.cards()
        self._quantities = {s: s.quantity(cards[s.scheme]) for s in subjects if s.scheme in cards}
        devices = any(DEVICE in subject.params for subject in subjects)
        within = Selection(run, statuses=["ok"])
        self._index = RowIndex.read(results, within, self._quantities.values(), devices)

    def rows(self, subjects: Sequence[Subject]) -> list[Row]:
        """One for each."""
        return [
            total_row(self._results, row, subject.metric) if subject.metric in TOTALS else row
            for subject, row in zip(subjects, self._latest(subjects), strict=True)
        ]

    def _latest(self, subjects: Sequence[Subject]) -> list[Row]:
        """From the latest run that has all, or else the latest of one host."""
        found = [self._matching(subject) for subject in subjects]
        for subject, rows in zip(subjects, found, strict=True):
            if not rows:
                raise Unjudgeable(self._absence(subject))
        for by_run in (True, False):
            groups: dict[tuple[int, int], dict[int, Row]] = defaultdict(dict)
            for place, rows in enumerate(found):
                for row in rows:
                    groups[row.host_id, row.run if by_run else 0][place] = row
            if whole := [[*each.values()] for each in groups.values() if len(each) == len(found)]:
                return max(whole, key=lambda rows: max(row.run for row in rows))
        if all(rows[-1].exact for rows in found):
            return [rows[-1] for rows in found]
        raise Unjudgeable("No one machine measured all of its rows.")

    def _matching(self, subject: Subject) -> list[Row]:
        """Oldest first."""
        if subject not in self._quantities:
            return []
        rows = self._index.find(
            self._quantities[subject], lambda row: subject.is_at(row.card, row.curve, row.params)
        )
        return sorted(rows, key=lambda row: row.run)

    def _absence(self, subject: Subject) -> str:
        for row in reversed(self._lost):
            if (
                row.card.name == subject.scheme
                # A failure in any operation loses the whole case.
                and (row.status in FAILURES or row.operation in (WHOLE_CASE, subject.operation))
                and subject.case(row.card).admits(row.curve, row.params)
            ):
                return f"{subject.scheme} is marked {row.status}: {row.reason}"
        if self._run is None:
            return "The results file lacks its rows."
        return f"Run {self._run} has no row for {subject}."

    @cached_property
    def _lost(self) -> list[Row]:
        statuses = [*FAILURES, "skipped"]
        selection = Selection(self._run, schemes=self._schemes, statuses=statuses)
        return self._results.stored_rows(selection)
