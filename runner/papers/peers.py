"""Other implementations' times beside ours, both in yardsticks.

A yardstick is one multiplication in G1 of BN254, timed on the same machine as what it measures.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

from runner.errors import NotFound, UsageError
from runner.papers.matching import RowIndex
from runner.papers.published.figures import Figure, read_figures
from runner.papers.published.pairs import Pair, pairs_of
from runner.paths import BUILTIN_CONF
from runner.prediction import primitive_times
from runner.results import Results, Row, RunInfo, Selection, steady_times

BUILTIN_FOLDER = BUILTIN_CONF / "peers"
EXPERIMENT = "peer_figures"
_METRIC = "yardsticks"
_YARDSTICK = "bn254", "g1_mul"


@dataclass(frozen=True)
class Standing:
    """In its pairs our rows are in yardsticks, and `ratio` is our speed-up."""

    run: RunInfo
    yardstick: float  # seconds; with several hosts, their median
    pairs: list[Pair]
    of_schemes: list[Pair]  # those that do not time a primitive, the least speed-up first
    unmatched: list[str]  # the file and line of each figure without a partner

    @property
    def mean_speed_up(self) -> float | None:
        speed_ups = [pair.ratio or 0 for pair in self.of_schemes]
        return geometric_mean(speed_ups) if speed_ups else None

    @property
    def arithmetic(self) -> str | None:
        level: str | None = self.run.host.get("arithmetic")
        return level


def read_peers(paths: Sequence[Path] = ()) -> list[Figure]:
    """Left out, the files are the built-in ones."""
    figures = [
        f for path in paths or sorted(BUILTIN_FOLDER.glob("*.csv")) for f in read_figures(path)
    ]
    for figure in figures:
        stated = figure.stated
        if stated.metric != _METRIC or stated.unit not in ("", _METRIC):
            problem = f"the figure is not in yardsticks ({figure.operation.origin})"
            raise UsageError(problem, f"Write bare numbers, under a line `# metric: {_METRIC}`.")
    return figures


def race_peers(results: Results, run_id: int | None, figures: Sequence[Figure]) -> Standing:
    """Our times are taken at the host's usual speed, as is the yardstick that divides them."""
    run = results.run(run_id)
    primitives = {row.card for row in primitive_times(results, run.id)}
    times = [replace(row, value=time) for row, time in steady_times(results, Selection(run.id))]
    yardsticks = _yardsticks(row for row in times if row.card in primitives)
    if not yardsticks:
        raise NotFound(
            f"run {run.id} has no yardstick, as it did not time the primitives on {_YARDSTICK[0]}",
            f"Measure them with the schemes, as `pairbench +experiment={EXPERIMENT}` does.",
        )
    index = RowIndex(
        replace(row, value=row.value / yardsticks[row.host_id])
        for row in times
        if row.value and row.host_id in yardsticks
    )
    as_times = [replace(f, stated=replace(f.stated, metric="time", unit="s")) for f in figures]
    pairs = [pair for figure in as_times for pair in pairs_of(figure, index) if pair.ratio]
    of_schemes = [pair for pair in pairs if pair.ours.card not in primitives]
    of_schemes.sort(key=lambda pair: pair.ratio or 0)
    matched = {pair.figure for pair in pairs}
    unmatched = [figure.operation.origin for figure in as_times if figure not in matched]
    return Standing(run, median(yardsticks.values()), pairs, of_schemes, unmatched)


def _yardsticks(primitives: Iterable[Row]) -> dict[int, float]:
    """For each host."""
    times: dict[int, list[float]] = {}
    for row in primitives:
        if row.value and (row.curve, row.operation) == _YARDSTICK:
            times.setdefault(row.host_id, []).append(row.value)
    return {host: median(each) for host, each in times.items()}
