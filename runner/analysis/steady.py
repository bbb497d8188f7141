"""Times as a host gives them at its usual speed, for setting one against another."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from statistics import median

from db.reader import REFERENCE_LOOP
from runner.analysis.results import Results, Selection
from runner.analysis.rows import Row

# Group arithmetic slows down by about this power of the reference loop's factor.
_FOLLOWING = 0.85


def at_usual_speed(results: Results, rows: Iterable[Row]) -> list[Row]:
    """Stored rows, each time scaled by the reference loop that was timed beside it."""
    return [_steadied(results, row) if row.metric == "time" else row for row in rows]


def _steadied(results: Results, row: Row) -> Row:
    loop = _beside(results, row, REFERENCE_LOOP)
    if not (row.value and loop and loop.value) or "slept" in loop.flags:
        return row
    factor = (_usual_loops(results)[row.host_id] / loop.value) ** _FOLLOWING
    if "preempted" in row.flags and (cpu := _beside(results, row, "cpu_time")) and cpu.value:
        factor *= cpu.value / row.value
    low, high = (end and end * factor for end in (row.ci_low, row.ci_high))
    return replace(row, value=row.value * factor, ci_low=low, ci_high=high)


def _beside(results: Results, row: Row, metric: str) -> Row | None:
    """Another metric of the same samples."""

    def find() -> dict[Hashable, Row]:
        rows = results.stored_rows(Selection(schemes=[row.card.name], metrics=[metric]))
        return {_samples_of(each): each for each in rows}

    return results.remembered(("beside", row.card.name, metric), find).get(_samples_of(row))


def _samples_of(row: Row) -> Hashable:
    return row.run, row.host_id, row.curve, row.operation, frozenset(row.params.items())


def _usual_loops(results: Results) -> dict[int, float]:
    def find() -> dict[int, float]:
        loops = defaultdict(list)
        for row in results.stored_rows(Selection(metrics=[REFERENCE_LOOP])):
            if row.value:
                loops[row.host_id].append(row.value)
        return {host: median(values) for host, values in loops.items()}

    return results.remembered("usual loops", find)
