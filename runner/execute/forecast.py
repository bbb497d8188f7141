"""How long a run's remaining rounds will take, kept as running sums."""

from runner.jobs import Job

_PACE_TOLERANCE = 0.1


class Forecast:
    """A job goes by its own latest round or, until it has had one, by the others' pace."""

    def __init__(self, jobs: list[Job], rounds_left: list[int]) -> None:
        self._jobs = jobs
        self._left = list(rounds_left)
        self._latest: dict[int, float] = {}  # seconds
        self._taken = self._expected = 0.0  # over those latest rounds
        self._timed_left = 0.0  # seconds
        self._untimed_left = 0.0  # in the jobs' own expected seconds
        self._sorted_at: float | None = None  # the pace that tells which jobs get one round only

    def observe(self, job: int, seconds: float) -> None:
        self._count(job, -1)
        if job not in self._latest:
            self._expected += self._jobs[job].expected_seconds
        self._taken += seconds - self._latest.get(job, 0.0)
        self._latest[job] = seconds
        self._count(job, 1)

    def set_left(self, job: int, rounds: int) -> None:
        self._count(job, -1)
        self._left[job] = rounds
        self._count(job, 1)

    def seconds(self) -> float | None:
        """On one worker. None until a round has ended."""
        if not self._latest:
            return None
        pace = self._taken / self._expected if self._expected else 1.0
        # The pace is a mean, which settles, so this pass over the jobs becomes ever rarer.
        if self._sorted_at is None or abs(pace - self._sorted_at) > _PACE_TOLERANCE * pace:
            self._sorted_at = pace
            self._untimed_left = sum(
                self._expected_left(job)
                for job in range(len(self._jobs))
                if job not in self._latest
            )
        return self._timed_left + pace * self._untimed_left

    def _count(self, job: int, sign: int) -> None:
        if job in self._latest:
            self._timed_left += sign * self._left[job] * self._latest[job]
        else:
            self._untimed_left += sign * self._expected_left(job)

    def _expected_left(self, index: int) -> float:
        job, rounds = self._jobs[index], self._left[index]
        if (self._sorted_at or 0) * job.expected_seconds > 3 * job.effort.budget * len(job.cases):
            rounds = min(rounds, 1)  # some call will outlast the budget
        return rounds * job.expected_seconds
