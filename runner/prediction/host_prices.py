"""A host's speed for each primitive, from the rows that timed them."""

from collections import defaultdict
from collections.abc import Iterable

from runner.results import PriceList, Results, Row, Selection, Speed, at_usual_speed

EXPERIMENT = "device"  # times the primitives at a few sizes
_CALL = "empty"  # the primitive that times a call alone
_ON_NO_CURVE = ("box", "digest", "word_mul")
_OF_ONE_SIZE = {"g1_sum_long": ("g1_sum", 20_000)}  # each is a further size of another

# For each curve, or None, and each primitive: the seconds at each size.
Speeds = dict[str | None, dict[str, dict[int, float]]]


def primitive_plugins(results: Results) -> set[str]:
    """Those that time the primitives."""
    cards = results.cards().values()
    return {card.name for card in cards if _CALL in card.operations and card.language == "c++"}


def primitive_times(results: Results, run: int | None = None) -> list[Row]:
    """Oldest first."""
    schemes = primitive_plugins(results)
    selection = Selection(run, schemes=schemes, metrics=["time"], statuses=["ok"], latest=True)
    return (
        [row for row in results.stored_rows(selection) if row.origin == "measured"]
        if schemes
        else []
    )


def measured_speeds(rows: Iterable[Row]) -> Speeds:
    """Less the cost of a call, which a scheme does not pay for each primitive."""
    rows = list(rows)
    call = min((row.value or 0 for row in rows if row.operation == _CALL), default=0)
    speeds: Speeds = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        if row.value and row.operation != _CALL:
            sizes = [int(row.params[name]) for name in row.card.depends_on(row.operation)]
            curve = None if row.operation in _ON_NO_CURVE else row.curve
            name, size = _OF_ONE_SIZE.get(row.operation, (row.operation, max([1, *sizes])))
            speeds[curve][name][size] = max(row.value - call, row.value / 2)
    return speeds


def host_prices(results: Results, host_id: int, curve: str | None) -> PriceList | None:
    def find() -> Speeds:
        rows = [row for row in primitive_times(results) if row.host_id == host_id]
        return measured_speeds(at_usual_speed(results, rows))

    speeds = results.remembered(("speeds", host_id), find)
    return prices_on(speeds, curve) if curve in speeds else None


def prices_on(speeds: Speeds, curve: str | None) -> PriceList:
    known = speeds.get(None, {}) | speeds.get(curve, {})
    return PriceList({name: Speed(sorted(times.items())) for name, times in known.items()})
