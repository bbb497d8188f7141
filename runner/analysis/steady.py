"""Times as a host gives them at its usual speed, for setting one against another."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from statistics import median

from db.reader import REFERENCE_LOOP
from runner.analysis.results import Results, Selection
from runner.analysis.rows import Row

# Group arithmetic slows down by about this power of the reference loop's factor.
FOLLOWING = 0.85


def at_usual_speed(results: Results, rows: Iterable[Row]) -> list[Row]:
    """Stored rows, each time scaled by the reference loop that was timed beside it."""
    rows = list(rows)
    timed = [row for row in rows if row.metric == "time"]
    loops = _beside(results, timed, REFERENCE_LOOP)
    cpu_times = _beside(results, [row for row in timed if "preempted" in row.flags], "cpu_time")

    def steadied(row: Row) -> Row:
        loop = loops.get(samples := _samples_of(row))
        if not (row.value and loop and loop.value) or "slept" in loop.flags:
            return row
        factor = (_usual_loops(results)[row.host_id] / loop.value) ** FOLLOWING
        if "preempted" in row.flags and (cpu := cpu_times.get(samples)) and cpu.value:
            factor *= cpu.value / row.value
        scaled = row.copy()
        scaled.value = row.value * factor
        scaled.ci_low, scaled.ci_high = (end and end * factor for end in (row.ci_low, row.ci_high))
        return scaled

    return [steadied(row) if row.metric == "time" else row for row in rows]


def steady_times(results: Results, selection: Selection) -> list[tuple[Row, float]]:
    """The selection's measured times, each with its seconds at the host's usual speed."""
    stored = results.stored_rows(replace(selection, metrics=["time"], statuses=["ok"]))
    rows = [row for row in stored if is_measured(row)]
    steady = at_usual_speed(results, rows)
    return [(row, each.value or 0) for row, each in zip(rows, steady, strict=True)]


def is_measured(row: Row) -> bool:
    return bool(row.value) and row.origin == "measured"


def loop_behind(time: float, samples: Sequence[float], loops: Sequence[float]) -> float:
    """The reference loop at the speed at which `samples` would take `time`, their summary.

    Where the speed flipped among them, the median loop can lie across the flip from the median
    time. Each sample and the loop beside it do not.
    """
    work = median(sample / loop**FOLLOWING for sample, loop in zip(samples, loops, strict=True))
    return float((time / work) ** (1 / FOLLOWING))


def _beside(results: Results, rows: list[Row], metric: str) -> dict[Hashable, Row]:
    """Another metric of the same samples."""
    selection = Selection(
        schemes={row.card.name for row in rows},
        metrics=[metric],
        params={frozenset(row.params.items()) for row in rows},
        begun_by={row.run for row in rows},
    )
    return {_samples_of(each): each for each in results.stored_rows(selection)} if rows else {}


def _samples_of(row: Row) -> Hashable:
    place = row.curve, row.operation, frozenset(row.params.items())
    return row.run, row.host_id, row.card.name, *place


def _usual_loops(results: Results) -> dict[int, float]:
    def find() -> dict[int, float]:
        loops = results.values_by_host(Selection(metrics=[REFERENCE_LOOP]))
        return {host: median(values) for host, values in loops.items()}

    return results.remembered("usual loops", find)
