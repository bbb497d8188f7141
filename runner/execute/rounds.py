"""Which round of which job runs next, and how long the rest will take."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from runner.execute.forecast import Forecast
from runner.jobs import Job


class Stored(Protocol):
    def rounds_done(self, job_index: int, case_index: int) -> set[int]: ...

    def is_complete(self, job_index: int, case_index: int) -> bool: ...


@dataclass(slots=True)
class Turn:
    """One round of one job."""

    job: int
    round: int
    cases: list[int] = field(default_factory=list)  # those that have not reported yet
    started: float = 0.0
    most_at_once: int = 1


class Rounds:
    """First rounds go longest first. Later ones are shuffled, so a slow spell hits all alike.

    The driver asks after every report, so no answer may take longer as the sweep grows.
    """

    def __init__(
        self,
        jobs: list[Job],
        stored: Stored,
        memory: int | None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._jobs = jobs
        self._stored = stored
        self._memory = memory
        self._clock = clock
        self._waiting = deque(turn for turn in self._all_turns() if self._lacking(turn))
        self._rounds_left = [0] * len(jobs)
        for turn in self._waiting:
            self._rounds_left[turn.job] += 1
        self._forecast = Forecast(jobs, self._rounds_left)
        self.running: dict[int, Turn] = {}  # by slot
        self.finished = 0
        self.left = len(self._waiting)

    def _all_turns(self) -> Iterator[Turn]:
        order = list(range(len(self._jobs)))
        shuffler = random.Random(self._jobs[0].seed)
        for number in range(max(job.effort.rounds for job in self._jobs)):
            yield from (Turn(i, number) for i in order if number < self._jobs[i].effort.rounds)
            shuffler.shuffle(order)

    def _lacking(self, turn: Turn) -> list[int]:
        return [
            case
            for case in range(len(self._jobs[turn.job].cases))
            if not self._stored.is_complete(turn.job, case)
            and turn.round not in self._stored.rounds_done(turn.job, case)
        ]

    def _set_left(self, job: int, rounds: int) -> None:
        rounds = max(rounds, 0)
        self.left += rounds - self._rounds_left[job]
        self._rounds_left[job] = rounds
        self._forecast.set_left(job, rounds)

    def start(self, slot: int) -> Turn | None:
        """The first waiting turn that can run beside those that are running."""
        position = 0
        while position < len(self._waiting):
            turn = self._waiting[position]
            if not self._rounds_left[turn.job]:
                del self._waiting[position]
            elif any(other.job == turn.job and other.round == 0 for other in self.running.values()):
                position += 1  # the first round tells whether the job needs more
            elif not self._fits(turn):
                return None
            else:
                del self._waiting[position]
                turn.cases = self._lacking(turn)
                if turn.cases:
                    return self._begin(slot, turn)
                self._set_left(turn.job, self._rounds_left[turn.job] - 1)
        return None

    def _begin(self, slot: int, turn: Turn) -> Turn:
        turn.started = self._clock()
        self.running[slot] = turn
        for each in self.running.values():
            each.most_at_once = max(each.most_at_once, len(self.running))
        return turn

    def _fits(self, turn: Turn) -> bool:
        together = [self._jobs[each.job] for each in (turn, *self.running.values())]
        needed = sum(job.expected_memory for job in together)
        return len(together) == 1 or (
            not any(job.exclusive for job in together)
            and (self._memory is None or needed <= self._memory)
        )

    def end(self, slot: int) -> tuple[Turn, float]:
        """The turn, and the seconds that it took."""
        turn = self.running.pop(slot)
        self.finished += 1
        seconds = self._clock() - turn.started
        self._forecast.observe(turn.job, seconds)
        cases = range(len(self._jobs[turn.job].cases))
        complete = all(self._stored.is_complete(turn.job, case) for case in cases)
        self._set_left(turn.job, 0 if complete else self._rounds_left[turn.job] - 1)
        return turn, seconds

    def seconds_left(self, workers: int) -> float | None:
        if (total := self._forecast.seconds()) is None:
            return None
        spent = sum(self._clock() - turn.started for turn in self.running.values())
        return max(0.0, total - spent) / workers
