"""Finds the stored rows that a check speaks of."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from runner.catalog.receiver import DEVICE
from runner.papers.claims.checks import CPU_TIME, Unjudgeable, is_disturbed
from runner.papers.claims.subjects import Subject
from runner.papers.claims.totals import TOTALS, total_row
from runner.results import FAILURES, WHOLE_CASE, Results, Row, Selection


class Evidence:
    """The rows of one run, or of all, that concern some subjects."""

    def __init__(self, results: Results, subjects: Sequence[Subject], run: int | None) -> None:
        self._results = results
        self._run = run
        self._schemes = {subject.scheme for subject in subjects}
        self._operations = {subject.operation for subject in subjects}
        totals = (TOTALS.get(subject.metric or "", ()) for subject in subjects)
        self._side_metrics = {CPU_TIME, *chain.from_iterable(totals)}
        self._side_rows: dict[int, dict[object, dict[str, Row]]] = {}
        # Runs repeat their cases, so each distinct case is matched once.
        self._cases: dict[tuple[str, str, str], dict[object, list[Row]]] = {}
        self._cards = results.cards()
        for row in chain.from_iterable(
            self._read([subject for subject in subjects if subject.scheme == scheme])
            for scheme in self._schemes & self._cards.keys()
        ):
            if row.value is not None:
                cases = self._cases.setdefault((row.card.name, row.operation, row.metric), {})
                cases.setdefault((row.card, row.curve, *row.params.items()), []).append(row)

    def rows(self, subjects: Sequence[Subject]) -> list[Row]:
        """One for each. Where other programs got in the way of a time, its CPU time stands in."""
        return [
            total_row(row, subject.metric, self._beside(row))
            if subject.metric in TOTALS
            else self._undisturbed(row)
            for subject, row in zip(subjects, self._latest(subjects), strict=True)
        ]

    def _read(self, subjects: list[Subject]) -> list[Row]:
        """For subjects of one scheme."""
        card = self._cards[subjects[0].scheme]
        selection = Selection(
            self._run,
            schemes=[card.name],
            operations={subject.operation for subject in subjects},
            metrics={subject.stored_metric(card) for subject in subjects},
            statuses=["ok"],
        )
        # Sums and predictions are slow to compute in a large file.
        computed = any(s.operation in card.derived or DEVICE in s.params for s in subjects)
        return (self._results.rows if computed else self._results.stored_rows)(selection)

    def _undisturbed(self, row: Row) -> Row:
        if row.metric != "time" or not is_disturbed(row):
            return row
        twin = self._beside(row).get(CPU_TIME)
        return replace(twin, flags=row.flags) if twin else row

    def _beside(self, row: Row) -> dict[str, Row]:
        """The CPU time and the counts of the same calls, by metric."""
        if row.run not in self._side_rows:
            selection = Selection(
                row.run,
                schemes=self._schemes,
                operations=self._operations,
                metrics=self._side_metrics,
            )
            found = self._side_rows[row.run] = {}
            for each in self._results.stored_rows(selection):
                if each.value:
                    found.setdefault(_identity(each), {})[each.metric] = each
        return self._side_rows[row.run].get(_identity(row), {})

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
        card = self._cards.get(subject.scheme)
        key = (subject.scheme, subject.operation, subject.stored_metric(card) if card else "")
        cases = self._cases.get(key, {}).values()
        matching = (
            rows for rows in cases if subject.is_at(rows[0].card, rows[0].curve, rows[0].params)
        )
        return sorted((row for rows in matching for row in rows), key=lambda row: row.run)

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


def _identity(row: Row) -> object:
    return row.card.name, row.host_id, row.curve, row.operation, frozenset(row.params.items())
