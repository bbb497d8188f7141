"""Times at the host's usual speed, taken sample by sample, for ratios that must be close.

Where the speed flipped during a measurement, its median time and its median reference loop can lie
on different sides of the flip. Each sample and the loop beside it do not.
"""

from collections.abc import Hashable
from dataclasses import replace
from statistics import median

from db.reader import REFERENCE_LOOP, Raw
from runner.analysis.results import Results, Selection
from runner.analysis.rows import Row
from runner.analysis.steady import FOLLOWING, at_usual_speed


def steady_times(results: Results, selection: Selection) -> list[tuple[Row, float]]:
    """The selection's measured times, each with its seconds at the host's usual speed."""
    selection = replace(selection, statuses=["ok"])
    loops = {
        _samples_of(row, raw): (row, raw)
        for row, raw in results.raw_rows(replace(selection, metrics=[REFERENCE_LOOP]))
    }
    rows, aligned = [], []
    for row, raw in results.raw_rows(replace(selection, metrics=["time"])):
        if row.value and row.origin == "measured":
            beside = loops.get(_samples_of(row, raw))
            rows.append(row)
            aligned.append(_at_median_loop(row, raw, *beside) if beside else row)
    steady = at_usual_speed(results, aligned)
    return [(row, each.value or 0) for row, each in zip(rows, steady, strict=True)]


def _samples_of(row: Row, raw: Raw) -> Hashable:
    return raw.case_id, row.operation, frozenset(row.params.items())


def _at_median_loop(row: Row, times: Raw, loop: Row, loops: Raw) -> Row:
    if not loop.value or "slept" in loop.flags:
        return row
    scaled = [
        time * (loop.value / beside) ** FOLLOWING
        for number in times.rounds.keys() & loops.rounds.keys()
        for time, beside in zip(
            times.rounds[number].per_call, loops.rounds[number].per_call, strict=False
        )
        if beside
    ]
    return replace(row, value=median(scaled)) if scaled else row
