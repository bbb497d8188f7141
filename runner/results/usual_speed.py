"""Times as a host gives them at its usual speed, for setting one against another."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from runner.results.reading import Results, Selection
from runner.results.rows import Row
from runner.stats import Rounds, Trend, at_speed, fit_powers, rounds_of

_MOST_CASES = 100  # of each host, spread over the file, tell its habits


class _Habits(NamedTuple):
    """Of one host."""

    loop: float  # the median
    powers: Mapping[Hashable, float]  # by which times follow it


def at_usual_speed(results: Results, rows: Iterable[Row]) -> list[Row]:
    """Stored rows, each time scaled by the reference loop that was timed beside it."""
    habits = _habits(results)
    return [
        _steadied(row, habits.get(row.host_id)) if row.metric == "time" else row for row in rows
    ]


def _steadied(time: Row, habits: _Habits | None) -> Row:
    if not (habits and time.value and (rounds := rounds_of(time)).loops):
        return time
    powers = habits.powers if rounds.kind in habits.powers else fit_powers([Trend.of(rounds)])
    power, beside = powers[rounds.kind] * rounds.busy, zip(rounds.times, rounds.loops, strict=True)
    factor = median(at_speed(own, loop, habits.loop, power) for own, loop in beside) / time.value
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


def _habits(results: Results) -> dict[int, _Habits]:
    def find() -> dict[int, _Habits]:
        by_host: dict[int, list[Rounds]] = defaultdict(list)
        some = Selection(metrics=["time"], cases=results.some_cases(_MOST_CASES))
        for rounds in map(rounds_of, results.stored_rows(some)):
            if rounds.loops:
                by_host[rounds.row.host_id].append(rounds)
        return {
            host: _Habits(
                median(loop for rounds in rows for loop in rounds.loops),
                fit_powers(map(Trend.of, rows)),
            )
            for host, rows in by_host.items()
        }

    return results.remembered("habits", find)
