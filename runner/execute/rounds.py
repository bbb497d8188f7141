"""Which round of which job runs next, and how long the rest will take."""

import random
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from runner.execute.forecast import Forecast
from runner.jobs import Job


class Stored(Protocol):
    def rounds_done(self, job_index: int, case_index: int) -> set[int]: ...

    def is_complete(self, job_index: int, case_index: int) -> bool: ...


class Place(NamedTuple):
    """Where a slot is."""

    site: str = ""  # all rounds of a job run at one, since only those are pooled
    machine: str = ""  # rounds on one share its memory, and can disturb each other
    memory: int | None = None
    most_memory: int = 0  # of any place


@dataclass(slots=True)
class Turn:
    """One round of one job."""

    job: int
    round: int
    cases: list[int] = field(default_factory=list)  # those that have not reported yet
    started: float = 0.0
    most_at_once: int = 1  # on its machine
    machine: str = ""


class Rounds:
    """First rounds go longest first. Later ones are shuffled, so a slow spell hits all alike.

    The driver asks after every report, so no answer may take longer as the sweep grows.
    """

    def __init__(
        self,
        jobs: list[Job],
        stored: Stored,
        clock: Callable[[], float] = time.monotonic,
        homes: Mapping[int, str] | None = None,
    ) -> None:
        self._jobs = jobs
        self._stored = stored
        self._homes = dict(homes or {})  # the site of each job that has begun
        self._set_aside: dict[str, deque[Turn]] = defaultdict(deque)  # for a site, by the others
        self._clock = clock
        self._waiting = deque(self._lacking_turns(range(len(jobs))))
        self._rounds_left = [0] * len(jobs)
        for turn in self._waiting:
            self._rounds_left[turn.job] += 1
        self._forecast = Forecast(jobs, self._rounds_left)
        self.running: dict[int, Turn] = {}  # by slot
        self.finished = 0
        self.left = len(self._waiting)

    def _lacking_turns(self, jobs: Iterable[int]) -> Iterator[Turn]:
        order = list(jobs)
        shuffler = random.Random(self._jobs[0].seed)
        for number in range(max((self._jobs[i].effort.rounds for i in order), default=0)):
            turns = (Turn(i, number) for i in order if number < self._jobs[i].effort.rounds)
            yield from filter(self._lacking, turns)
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

    def start(self, slot: int, place: Place) -> Turn | None:
        """The first waiting turn that can run there, beside those that are running."""
        for queue in (self._set_aside[place.site], self._waiting):
            position = 0
            while position < len(queue):
                turn = queue[position]
                home = self._homes.get(turn.job, place.site)
                if not self._rounds_left[turn.job]:
                    del queue[position]
                elif home != place.site:
                    del queue[position]
                    self._set_aside[home].append(turn)
                elif self._awaits_first_round(turn) or self._awaits_more_memory(turn, place):
                    position += 1
                elif not self._fits(turn, place):
                    return None
                else:
                    del queue[position]
                    turn.cases = self._lacking(turn)
                    if turn.cases:
                        return self._begin(slot, turn, place)
                    self._set_left(turn.job, self._rounds_left[turn.job] - 1)
        return None

    def _awaits_first_round(self, turn: Turn) -> bool:
        """Which tells whether the job needs more."""
        return any(other.job == turn.job and other.round == 0 for other in self.running.values())

    def _awaits_more_memory(self, turn: Turn, place: Place) -> bool:
        if turn.job in self._homes or place.memory is None:
            return False
        return place.memory < min(self._jobs[turn.job].expected_memory, place.most_memory)

    def _beside(self, place: Place) -> list[Turn]:
        return [turn for turn in self.running.values() if turn.machine == place.machine]

    def _begin(self, slot: int, turn: Turn, place: Place) -> Turn:
        turn.started, turn.machine = self._clock(), place.machine
        self._homes[turn.job] = place.site
        self.running[slot] = turn
        for each in (together := self._beside(place)):
            each.most_at_once = max(each.most_at_once, len(together))
        return turn

    def _fits(self, turn: Turn, place: Place) -> bool:
        together = [self._jobs[each.job] for each in (turn, *self._beside(place))]
        needed = sum(job.expected_memory for job in together)
        return len(together) == 1 or (
            not any(job.exclusive for job in together)
            and (place.memory is None or needed <= place.memory)
        )

    def drop(self, job: int) -> None:
        """None of its waiting rounds will run."""
        self._set_left(job, 0)

    def again(self, slot: int) -> None:
        """Instead of `end`: what the turn did not report is next at its site."""
        turn = self.running.pop(slot)
        self._set_aside[self._homes[turn.job]].appendleft(Turn(turn.job, turn.round))

    def evacuate(self, site: str, start_over: Callable[[int], object]) -> None:
        """Frees the unfinished jobs of a site that is gone, and where nothing runs any more."""
        jobs = {job for job, home in self._homes.items() if home == site and self._rounds_left[job]}
        for job in jobs:
            del self._homes[job]
            start_over(job)
            self._set_left(job, 0)
        self._set_aside.pop(site, None)
        others = [turn for turn in self._waiting if turn.job not in jobs]
        moved = list(self._lacking_turns(sorted(jobs)))
        for turn in moved:
            self._set_left(turn.job, self._rounds_left[turn.job] + 1)
        self._waiting = deque(sorted(moved + others, key=lambda turn: turn.round))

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
