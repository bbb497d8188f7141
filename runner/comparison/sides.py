"""One run's rows, and the host's speed while they were measured."""

from dataclasses import replace
from functools import cached_property
from statistics import quantiles

from db.sampling import Origin
from runner.metrics import METRICS, counted
from runner.results import FAILURES, CaseInfo, Results, Selection, derive

STEADY = 1.05  # the reference loop may move this far


class Side:
    def __init__(self, results: Results, run_id: int | str | None, *, brief: bool = False) -> None:
        self.run = results.run(run_id)
        self._results = results
        self.origins: dict[int | None, Origin] = {None: Origin(None, {})}  # by a row's case
        self.origins.update(results.origins.items())
        selection = whole = Selection(self.run.id)
        if brief:
            selection = replace(
                whole, metrics=set(filter(_may_be_judged, results.stored_metrics()))
            )
        stored = results.stored_rows(selection)
        self.rows = [*stored, *derive(stored), *results.predictions(whole)]

    @cached_property
    def cases(self) -> list[CaseInfo]:
        return self._results.cases(self.run.id, ("ok", "skipped", *FAILURES))

    @property
    def loops(self) -> list[float]:
        """The reference loop as each of its processes began."""
        cases = {row.case for row in self.rows}
        return [loop for case in cases for loop in self.origins[case].first_loops.values() if loop]


def _may_be_judged(metric: str) -> bool:
    """A failure is stored as a time."""
    return not (metric in METRICS and METRICS[metric].minor) and not counted(metric)


def swing(loops: list[float]) -> float:
    """The host's slow speed over its fast one, leaving out the rarest tenth at each end."""
    if len(loops) < 2:
        return 1.0
    fast, *_, slow = quantiles(loops, n=10, method="inclusive")
    return slow / fast if slow > STEADY * fast else 1.0
