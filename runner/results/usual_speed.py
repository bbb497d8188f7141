"""Times as a host gives them at its usual speed, for setting one against another."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from db.sampling import ByRound, read_by_round
from runner.results.reading import Results, Selection
from runner.results.rows import Row
from runner.stats import Trend, is_preempted

_MOST_CASES = 100  # of each host, spread over the file, tell its habits


class _Habits(NamedTuple):
    """Of one host."""

    loop: float  # the median
    power: float  # by which times follow it
    powers: Mapping[Hashable, float]  # for each operation of a scheme, over its sizes


def at_usual_speed(results: Results, rows: Iterable[Row]) -> list[Row]:
    """Stored rows, each time scaled by the reference loop that was timed beside it."""
    habits = _habits(results)
    return [
        _steadied(row, habits.get(row.host_id)) if row.metric == "time" else row for row in rows
    ]


def _steadied(time: Row, habits: _Habits | None) -> Row:
    if not (habits and time.value and time.by_round):
        return time
    if not (own := _own_times(rounds := read_by_round(time.by_round))):
        return time
    power = Trend.of(own, rounds.loops).power(habits.powers.get(_kind(time), habits.power))
    usual = [t * (habits.loop / loop) ** power for t, loop in zip(own, rounds.loops, strict=True)]
    factor = median(usual) / median(rounds.medians)
    scaled = time.copy()
    scaled.value, scaled.by_round = time.value * factor, None
    scaled.ci_low, scaled.ci_high = (end and end * factor for end in (time.ci_low, time.ci_high))
    return scaled


def steady_times(results: Results, selection: Selection) -> list[tuple[Row, float]]:
    """The selection's measured times, each with its seconds at the host's usual speed."""
    stored = results.stored_rows(replace(selection, metrics=["time"], statuses=["ok"]))
    rows = [row for row in stored if is_measured(row)]
    steady = at_usual_speed(results, rows)
    return [(row, each.value or 0) for row, each in zip(rows, steady, strict=True)]


def is_measured(row: Row) -> bool:
    return bool(row.value) and row.origin == "measured"


def _own_times(rounds: ByRound) -> list[float]:
    """Without the turns of other programs. Empty if they cannot be scaled, as a sleep cannot."""
    if rounds.slept or not rounds.loops:
        return []
    clocks = zip(rounds.medians, rounds.cpu_times or rounds.medians, strict=True)
    times = [cpu if is_preempted(wall, cpu) else wall for wall, cpu in clocks]
    return times if min(*times, *rounds.loops) > 0 else []


def _kind(row: Row) -> Hashable:
    return row.card.name, row.curve, row.operation


def _habits(results: Results) -> dict[int, _Habits]:
    def find() -> dict[int, _Habits]:
        loops: dict[int, list[float]] = defaultdict(list)
        trends: dict[int, dict[Hashable, Trend]] = defaultdict(lambda: defaultdict(Trend))
        some = Selection(metrics=["time"], cases=results.some_cases(_MOST_CASES))
        for row in results.stored_rows(some):
            if row.by_round and (own := _own_times(rounds := read_by_round(row.by_round))):
                loops[row.host_id] += rounds.loops
                of_host, kind = trends[row.host_id], _kind(row)
                of_host[kind] = of_host[kind].joined(Trend.of(own, rounds.loops))
        found = {}
        for host, kinds in trends.items():
            power = Trend(*map(sum, zip(*kinds.values(), strict=True))).power()
            powers = {kind: trend.power(power) for kind, trend in kinds.items()}
            found[host] = _Habits(median(loops[host]), power, powers)
        return found

    return results.remembered("habits", find)
