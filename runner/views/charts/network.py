"""A protocol that ran on a network: the stages of a request, and its latency under load."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass

from runner.jobs import Value
from runner.results import Results, Row, RunInfo, Selection

REQUEST, STAGE, RATE = "request", "stage", "rate"
LATENCY = "latency_"  # begins the name of each of a request's latencies
# The stages in which a message travels, and those in which a node does nothing for the request.
TRAVELLING, WAITING = ("deliver", "reply"), ("queue", "wait")


@dataclass(frozen=True)
class Point:
    """The metrics of one operation of one case, in the order in which its workload gave them."""

    metrics: dict[str, Row]

    @property
    def row(self) -> Row:
        """Any of its rows, for what they all share."""
        return next(iter(self.metrics.values()))

    @property
    def rows(self) -> list[Row]:
        return list(self.metrics.values())

    @property
    def rate(self) -> Value:
        return self.row.params.get(RATE, 0)


def protocol_rows(results: Results, run: int | None, families: Collection[str] = ()) -> list[Row]:
    selection = Selection(run, families, operations=[REQUEST, STAGE], statuses=["ok"])
    return [row for row in results.rows(selection) if row.value is not None]


def protocol_runs(results: Results) -> list[RunInfo]:
    """With those that kept such cases from the run that they resumed."""
    found = results.runs_with(Selection(operations=[REQUEST, STAGE], statuses=["ok"]))
    return [run for run in results.runs if run.id in found]


def identity(row: Row, without: str = "") -> Hashable:
    """Equal for the rows of one case. Runs, builds and origins are never pooled."""
    params = frozenset(item for item in row.params.items() if item[0] != without)
    return row.run, row.host_id, row.card, row.curve, row.origin, params


def points(rows: Iterable[Row], operation: str) -> dict[Hashable, Point]:
    found: dict[Hashable, Point] = defaultdict(lambda: Point({}))
    for row in rows:
        if row.operation == operation:
            found[identity(row)].metrics[row.metric] = row
    return dict(found)


def load_curves(rows: Iterable[Row]) -> list[list[Point]]:
    """The requests of each case, by rate."""
    curves: dict[Hashable, list[Point]] = defaultdict(list)
    for point in points(rows, REQUEST).values():
        curves[identity(point.row, without=RATE)].append(point)
    return [sorted(curve, key=lambda point: point.rate) for curve in curves.values()]


def stage_order(stacks: Iterable[Point]) -> list[str]:
    """One order that agrees with each stack's, though each may lack some stages."""
    order: list[str] = []
    for stack in stacks:
        place = len(order)
        for name in reversed(stack.metrics):
            if name not in order:
                order.insert(place, name)
            place = order.index(name)
    return order


def is_loaded(row: Row) -> bool:
    """A rate of 0 is one request at a time."""
    return bool(row.params.get(RATE))
