"""The floor of each timed operation: what it counted, at a run's prices for the primitives."""

import shlex
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from runner.errors import NotFound
from runner.exporting import Export, Number, at
from runner.jobs import Params
from runner.metrics import counted
from runner.prediction.host_prices import (
    EXPERIMENT,
    Speeds,
    measured_speeds,
    prices_on,
    primitive_plugins,
)
from runner.results import (
    CaveatExport,
    PriceList,
    Results,
    Row,
    RunInfo,
    Selection,
    is_measured,
    steady_times,
)

_MOST_OF_A_FLOOR = 0.9


@dataclass(frozen=True)
class Floor:
    row: Row  # its time as measured
    time: float  # at the host's usual speed, as the prices are
    parts: dict[str, float]  # seconds for each primitive that has a price, the dearest first
    unpriced: list[str]

    @property
    def seconds(self) -> float | None:
        """None if a count has no price. Zero for an operation that counts nothing."""
        return None if self.unpriced else sum(self.parts.values())

    @property
    def ratio(self) -> float | None:
        return self.time / self.seconds if self.seconds else None

    @property
    def dominant(self) -> dict[str, float]:
        """The fewest primitives that make up most of the floor, each with its share."""
        shares: dict[str, float] = {}
        for name, seconds in self.parts.items():
            if self.seconds and sum(shares.values()) < _MOST_OF_A_FLOOR:
                shares[name] = seconds / self.seconds
        return shares

    @property
    def no_ratio(self) -> str | None:
        if self.unpriced:
            return f"no price for {', '.join(self.unpriced)}"
        return None if self.seconds else "counts nothing"

    def exceeds(self, seconds: float, ratio: float) -> bool:
        """An operation without a ratio is not known to be near its floor, so it exceeds any."""
        return self.time > seconds and (self.ratio is None or self.ratio > ratio)


@dataclass(frozen=True)
class Floors:
    run: RunInfo
    prices: RunInfo  # the run whose primitives give them
    floors: list[Floor]
    missing: str | None  # which of their primitives were not timed, and how to get them
    total: int  # of which `floors` may be a part

    def exceeding(self, seconds: float, ratio: float) -> "Floors":
        floors = [each for each in self.floors if each.exceeds(seconds, ratio)]
        return replace(self, floors=floors, total=len(floors))


class FloorExport(Export):
    run: int = at("row.run")
    host: str = at("row.host")
    scheme: str = at("row.card.name")
    curve: str | None = at("row.curve")
    params: Params = at("row.params")
    operation: str = at("row.operation")
    flags: list[str] = at("row.flags")
    caveats: list[CaveatExport] = at("row.caveats")
    measured: Number | None = at("row.value")
    time: Number
    floor: Number | None = at("seconds")
    ratio: Number | None
    no_ratio: str | None
    parts: dict[str, Number]


class FloorsExport(Export):
    run: int = at("run.id")
    prices: int = at("prices.id")
    missing: str | None
    floors: list[FloorExport]


def find_floors(
    results: Results,
    selection: Selection,
    prices_run: int | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Floors:
    """For the selected run, or else the latest. Left out, the prices are that run's own."""
    run = results.run(selection.run)
    prices = run if prices_run is None else results.run(prices_run)
    selection = replace(selection, run=run.id, statuses=["ok"])
    timed = _timed(results, selection)
    part = timed[offset:][:limit]
    floors = []
    if part:
        schemes, params = {row.card.name for row in part}, set(map(_place, part))
        near = replace(selection, schemes=schemes, params=params)
        question = "floors", near.key, prices.id
        floors = results.remembered(question, lambda: _priced(results, near, prices.id))
        # Rows outside the part may share a scheme and parameters with some in it.
        before = sum(row.card.name in schemes and _place(row) in params for row in timed[:offset])
        floors = floors[before : before + len(part)]
    speeds = _speeds(results, prices.id)
    if prices is not run and timed and not any(row.host_id in speeds for row in timed):
        raise NotFound(
            f"run {prices.id} timed no primitives on the host of run {run.id}",
            _how_to_time(results, run, timed),
        )
    lacking = [
        floor.row
        for floor in floors
        if floor.unpriced and floor.row.curve not in speeds.get(floor.row.host_id, {})
    ]
    missing = None
    if lacking:
        where = ", ".join(_curves(lacking)) or "this host"
        missing = f"Run {prices.id} did not time the primitives on {where}. "
        missing += _how_to_time(results, run, timed)
    return Floors(run, prices, floors, missing, len(timed))


def _timed(results: Results, selection: Selection) -> list[Row]:
    """The rows that get a floor."""
    primitives = primitive_plugins(results)
    rows = results.stored_rows(replace(selection, metrics=["time"]))
    return [row for row in rows if is_measured(row) and row.card.name not in primitives]


def _priced(results: Results, selection: Selection, prices_run: int) -> list[Floor]:
    speeds = _speeds(results, prices_run)
    counts: dict[Hashable, dict[str, float]] = defaultdict(dict)
    for row in results.stored_rows(replace(selection, metrics=())):
        if (primitive := counted(row.metric)) and row.value:
            counts[_call(row)][primitive] = row.value

    @cache
    def price_list(host_id: int, curve: str | None) -> PriceList:
        return prices_on(speeds.get(host_id, {}), curve)

    floors = []
    for row, time in steady_times(results, selection):
        costs = price_list(row.host_id, row.curve).itemized(counts[_call(row)])
        parts = [(name, cost.seconds) for name, cost in costs.items() if cost is not None]
        parts.sort(key=lambda part: -part[1])
        unpriced = [name for name, cost in costs.items() if cost is None]
        floors.append(Floor(row, time, dict(parts), unpriced))
    return floors


def _call(row: Row) -> Hashable:
    return row.run, row.host_id, row.card, row.curve, row.operation, _place(row)


def _place(row: Row) -> frozenset[tuple[str, Any]]:
    return frozenset(row.params.items())


def _speeds(results: Results, run_id: int) -> dict[int, Speeds]:
    """For each host."""

    def find() -> dict[int, Speeds]:
        by_host = defaultdict(list)
        if schemes := primitive_plugins(results):
            for row, time in steady_times(results, Selection(run_id, schemes=schemes)):
                by_host[row.host_id].append(replace(row, value=time))
        return {host: measured_speeds(rows) for host, rows in by_host.items()}

    return results.remembered(("floor speeds", run_id), find)


def _curves(rows: list[Row]) -> list[str]:
    return sorted({row.curve for row in rows if row.curve})


def _how_to_time(results: Results, run: RunInfo, rows: list[Row]) -> str:
    curves = [f"curve=[{','.join(_curves(rows))}]"] if _curves(rows) else []
    measure = ["pairbench", f"+experiment={EXPERIMENT}", *curves, f"db={results.path}"]
    price = ["pairbench", "floor", "--db", str(results.path), "--run", str(run.id), "--prices"]
    return (
        f"Time them with `{shlex.join(measure)}`, and give that run's number to"
        f" `{shlex.join(price)}`."
    )
