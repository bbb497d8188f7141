"""Other implementations' times beside ours, both in yardsticks.

A yardstick is one multiplication in G1 of BN254, timed on the same machine as what it measures.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from runner.errors import NotFound, UsageError
from runner.papers.published.figures import Figure, read_figures
from runner.papers.published.matching import RowIndex
from runner.paths import BUILTIN_CONF
from runner.prediction import primitive_times
from runner.results import Results, Row, RunInfo, Selection, steady_times

BUILTIN_FOLDER = BUILTIN_CONF / "peers"
EXPERIMENT = "peer_figures"
_METRIC = "yardsticks"
_YARDSTICK = "bn254", "g1_mul"


@dataclass(frozen=True)
class Race:
    figure: Figure
    row: Row
    ours: float  # in yardsticks, as is `prepare`
    prepare: float | None  # the precomputation that ours relies on, and leaves out
    is_primitive: bool

    @property
    def speed_up(self) -> float:
        return self.figure.stated.number / self.ours

    def exported(self) -> dict[str, Any]:
        row = self.row.exported()
        kept = ("host", "scheme", "curve", "params", "operation", "flags", "caveats")
        return {key: row[key] for key in kept} | {
            "source": self.figure.source.name,
            "peer": self.figure.stated.number,
            "ours": self.ours,
            "speed_up": self.speed_up,
            "prepare": self.prepare,
            "note": " ".join(self.figure.notes),
        }


@dataclass(frozen=True)
class Standing:
    run: RunInfo
    yardstick: float  # seconds; with several hosts, their median
    races: list[Race]
    unmatched: list[Figure]

    @property
    def of_schemes(self) -> list[Race]:
        """Those that time a scheme and not a primitive, the least speed-up first."""
        races = [race for race in self.races if not race.is_primitive]
        return sorted(races, key=lambda race: race.speed_up)

    @property
    def mean_speed_up(self) -> float | None:
        speed_ups = [race.speed_up for race in self.of_schemes]
        return geometric_mean(speed_ups) if speed_ups else None

    @property
    def arithmetic(self) -> str | None:
        level: str | None = self.run.host.get("arithmetic")
        return level

    def exported(self) -> dict[str, Any]:
        return {
            "run": self.run.id,
            "arithmetic": self.arithmetic,
            "yardstick": self.yardstick,
            "mean_speed_up": self.mean_speed_up,
            "rows": [race.exported() for race in self.races],
            "unmatched": [str(figure.operation.origin) for figure in self.unmatched],
        }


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
    scaled = [
        replace(row, value=row.value / yardsticks[row.host_id])
        for row in times
        if row.value and row.host_id in yardsticks
    ]
    index = RowIndex(scaled, [row for row in scaled if row.operation == "prepare"])
    races, unmatched = [], []
    for figure in figures:
        as_time = replace(figure, stated=replace(figure.stated, metric="time", unit="s"))
        pairs = [pair for pair in index.pairs([as_time]) if pair.ratio]
        unmatched += [] if pairs else [figure]
        for pair in pairs:
            prepare = sum(row.value or 0 for row in pair.prepares) or None
            row = pair.ours
            races.append(Race(figure, row, row.value or 0, prepare, row.card in primitives))
    return Standing(run, median(yardsticks.values()), races, unmatched)


def _yardsticks(primitives: Iterable[Row]) -> dict[int, float]:
    """For each host."""
    times: dict[int, list[float]] = {}
    for row in primitives:
        if row.value and (row.curve, row.operation) == _YARDSTICK:
            times.setdefault(row.host_id, []).append(row.value)
    return {host: median(each) for host, each in times.items()}
