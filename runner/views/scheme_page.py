"""All that is known of one scheme: its card, its growth, and what one of its cases costs."""

from dataclasses import dataclass, replace

from runner.metrics import counted
from runner.prediction import Floor, find_floors
from runner.results import (
    OF_TABLES,
    SERVES,
    Card,
    CaseInfo,
    Results,
    Row,
    RunInfo,
    Selection,
    value_order,
)
from runner.views.charts.exponents import Growth, find_growth
from runner.views.operations import case_label, operation_title
from runner.views.palette import find_scheme


@dataclass(frozen=True)
class Cost:
    """One operation or object of one case."""

    name: str
    metrics: dict[str, Row]
    floor: Floor | None = None

    @property
    def counts(self) -> dict[str, int]:
        return {
            primitive: round(row.value)
            for metric, row in self.metrics.items()
            if (primitive := counted(metric)) and not metric.endswith(OF_TABLES) and row.value
        }


@dataclass(frozen=True)
class Portrait:
    card: Card
    runs: list[RunInfo]  # those that planned it
    run: RunInfo | None
    growth: list[Growth]
    cases: list[str]  # each as its curve and parameters, the largest last
    case: str | None
    costs: list[Cost]
    missing_prices: str | None = None  # as in `Floors`


def portray(
    results: Results, name: str, run_id: int | str | None = None, case: str = ""
) -> Portrait:
    """Left out, the run is the latest that measured it, and the case that run's largest."""
    card = find_scheme(results, name)
    name = card.name
    runs = [run for run in results.runs if name in run.schemes]
    for run in reversed(runs) if run_id is None else [results.run(run_id)]:
        rows = results.stored_rows(Selection(run.id, schemes=[name], statuses=["ok"]))
        if rows := [row for row in rows if row.origin == "measured" and row.value is not None]:
            cases = _cases(results, run, name)
            case = case if case in cases else next(reversed(cases), "")
            costs = _costs(rows, cases[case]) if cases else []
            at = {frozenset(row.params.items()) for cost in costs for row in cost.metrics.values()}
            found = find_floors(results, Selection(run.id, schemes=[name], params=at))
            costs = _with_floors(costs, found.floors)
            lacks = any(cost.floor and cost.floor.unpriced for cost in costs)
            growth, missing = find_growth(card, rows), found.missing if lacks else None
            return Portrait(card, runs, run, growth, list(cases), case, costs, missing)
    return Portrait(card, runs, None, find_growth(card, []), [], None, [])


def _with_floors(costs: list[Cost], floors: list[Floor]) -> list[Cost]:
    def floor_of(cost: Cost) -> Floor | None:
        return next((floor for floor in floors if floor.row == cost.metrics.get("time")), None)

    return [replace(cost, floor=floor_of(cost)) for cost in costs]


def _cases(results: Results, run: RunInfo, name: str) -> dict[str, CaseInfo]:
    cases = [case for case in results.cases(run.id, ["ok"]) if case.card.name == name]
    cases.sort(key=lambda case: [value_order(value) for value in case.params.values()])
    return {case_label(case).detail or name: case for case in cases}


def _costs(rows: list[Row], case: CaseInfo) -> list[Cost]:
    """A row holds only the parameters that its operation depends on, and the options."""
    options = case.card.options.keys() & case.params.keys()
    found: dict[tuple[str, object], dict[str, Row]] = {}
    for row in sorted(rows, key=lambda row: len(options & row.params.keys())):
        own = {name: value for name, value in row.params.items() if name != SERVES}
        if row.curve == case.curve and own.items() <= case.params.items():
            found.setdefault((row.operation, row.params.get(SERVES)), {})[row.metric] = row
    order = [*case.card.operations, *case.card.objects]
    places = sorted(found, key=lambda key: order.index(key[0]) if key[0] in order else len(order))
    return [Cost(operation_title(next(iter(found[key].values()))), found[key]) for key in places]
