"""A run's progress on standard error: live on a terminal, plain lines elsewhere."""

import sys
import time
from functools import lru_cache

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from runner.execute.rounds import Rounds, Turn
from runner.jobs import Job, Params
from runner.reports import CaseReport
from runner.terminal import printable, tell
from runner.units import format_params

_FRAME_SECONDS = 0.15  # drawing takes a core from the measurements


def describe_job(job: Job, params: Params | None = None) -> str:
    """With the given case's parameters, or those that all of the job's cases share."""
    if params is None:
        first, *others = (case.params for case in job.cases)
        params = {k: v for k, v in first.items() if all(case.get(k) == v for case in others)}
    return printable(" ".join(filter(None, (job.scheme, job.curve, format_params(params)))))


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class Progress:
    def __init__(self, jobs: list[Job], workers: int) -> None:
        self._jobs = jobs
        self._workers = workers
        self._next_frame = 0.0
        self._title = lru_cache(2 * workers)(lambda job: describe_job(jobs[job]))
        console = Console(stderr=True, highlight=False)
        live = sys.stderr.isatty() and not console.is_dumb_terminal
        self._live = (
            Live(console=console, transient=True, auto_refresh=False, redirect_stdout=False)
            if live
            else None
        )

    def __enter__(self) -> "Progress":
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def _say(self, line: str) -> None:
        if self._live:
            self._live.console.print(Text(line))
        else:
            tell(line)

    def _count(self, rounds: Rounds) -> str:
        return f"{rounds.finished}/{rounds.finished + rounds.left}"

    def _estimate(self, rounds: Rounds) -> str:
        seconds = rounds.seconds_left(self._workers)
        return "estimating" if seconds is None else f"about {_duration(seconds)} left"

    def _describe(self, turn: Turn) -> str:
        return f"{self._title(turn.job)}, round {turn.round + 1}"

    def failed(self, turn: Turn, report: CaseReport) -> None:
        job = self._jobs[turn.job]
        case = describe_job(job, job.cases[report.case].params)
        self._say(f"{report.status}: {case}: {printable(report.reason)}")

    def retried(self, turn: Turn, reason: str) -> None:
        self._say(f"{self._describe(turn)}: {printable(reason)}; running it again")

    def ended(self, turn: Turn, seconds: float, rounds: Rounds) -> None:
        if not self._live:
            left = f"; {self._estimate(rounds)}" if rounds.left else ""
            self._say(f"[{self._count(rounds)}] {self._describe(turn)}: {seconds:.1f} s{left}")

    def tick(self, rounds: Rounds) -> None:
        if not self._live or time.monotonic() < self._next_frame:
            return
        self._next_frame = time.monotonic() + _FRAME_SECONDS
        summary = Table.grid(padding=(0, 1))
        bar = ProgressBar(rounds.finished + rounds.left, rounds.finished, width=24)
        summary.add_row(bar, f"{self._count(rounds)} rounds, {self._estimate(rounds)}")
        running = [
            Text(f"  {self._describe(turn)}", style="dim", no_wrap=True, overflow="crop")
            for _, turn in sorted(rounds.running.items())
        ]
        self._live.update(Group(summary, *running), refresh=True)
