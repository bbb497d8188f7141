from collections import defaultdict
from dataclasses import replace
from functools import partial

import pytest

from runner.execute.rounds import Place, Rounds
from runner.jobs import Case, Effort, Job
from tests.support.counting import lines_run

EFFORT = Effort("standard", rounds=6, warm_up=0.02, shortest_sample=0.001, samples=10, budget=2)
JOB = Job("any", "any", None, [Case({}, {})], EFFORT, expected_seconds=1, expected_memory=100)


class Stored:
    def __init__(self, one_round=()):
        self.done, self.one_round = defaultdict(set), one_round

    def rounds_done(self, job, case):
        return self.done[job]

    def is_complete(self, job, case):
        return len(self.done[job]) >= (1 if job in self.one_round else 6)


def run_all(jobs, stored):
    rounds, order = Rounds(jobs, stored), []
    while turn := rounds.start(0, Place()):
        order.append((turn.job, turn.round))
        stored.done[turn.job].add(turn.round)
        rounds.end(0)
    assert rounds.left == 0
    return order


def test_first_rounds_keep_the_plans_order_and_later_ones_are_shuffled_among_jobs():
    order = run_all([JOB] * 8, Stored())
    passes = [[job for job, number in order if number == n] for n in range(6)]
    assert [number for _, number in order] == sorted(number for _, number in order)
    assert passes[0] == list(range(8))
    assert all(sorted(each) == passes[0] for each in passes)
    assert len(set(map(tuple, passes))) == 6


def test_job_that_needs_one_round_gets_no_other():
    order = run_all([JOB] * 2, Stored(one_round=[0]))
    assert [number for job, number in order if job == 0] == [0]


def test_only_missing_rounds_run():
    stored = Stored()
    stored.done[0] = {0, 1, 4}
    assert run_all([JOB], stored) == [(0, 2), (0, 3), (0, 5)]


def test_later_rounds_wait_for_the_first_and_then_run_side_by_side():
    stored = Stored()
    rounds = Rounds([JOB], stored)
    assert rounds.start(0, Place()).round == 0
    assert rounds.start(1, Place()) is None
    stored.done[0].add(0)
    rounds.end(0)
    assert [rounds.start(slot, Place()).round for slot in (0, 1)] == [1, 2]
    assert rounds.running[0].most_at_once == 2


@pytest.mark.parametrize(
    ("job", "memory", "side_by_side"),
    [
        (JOB, 200, True),
        (JOB, 199, False),
        (JOB, 50, False),
        (replace(JOB, effort=replace(EFFORT, exclusive=True)), None, False),
    ],
)
def test_jobs_share_a_host_only_if_memory_and_profile_allow(job, memory, side_by_side):
    rounds = Rounds([job, job], Stored())
    assert rounds.start(0, Place(memory=memory))
    assert bool(rounds.start(1, Place(memory=memory))) == side_by_side


def test_time_left_follows_the_rounds_that_have_run():
    now, stored = [0.0], Stored()
    rounds = Rounds([JOB, JOB], stored, lambda: now[0])
    rounds.start(0, Place())
    assert rounds.seconds_left(2) is None
    now[0] = 3
    stored.done[0].add(0)
    rounds.end(0)
    assert rounds.seconds_left(2) == 11 * 3 / 2


def test_time_left_expects_one_round_of_a_job_that_will_outlast_its_budget():
    now, stored = [0.0], Stored(one_round=[0])
    rounds = Rounds([JOB, replace(JOB, expected_seconds=100), JOB], stored, lambda: now[0])
    rounds.start(0, Place())
    now[0] = 2
    stored.done[0].add(0)
    rounds.end(0)
    assert rounds.seconds_left(1) == 200 + 6 * 2


def drive(jobs, memory):
    """Asks what the driver and its display ask, as often as they do, with a slot to spare."""
    now, stored = [0.0], Stored()
    rounds = Rounds(jobs, stored, lambda: now[0])
    while rounds.left:
        rounds.start(0, Place(memory=memory))
        for _ in rounds.running[0].cases:
            if 1 not in rounds.running:
                rounds.start(1, Place(memory=memory))
            rounds.seconds_left(2)
        now[0] += 1
        for slot in list(rounds.running):
            stored.done[rounds.running[slot].job].add(rounds.running[slot].round)
            rounds.end(slot)
    assert rounds.finished == 6 * len(jobs)


@pytest.mark.parametrize("memory", [None, 150], ids=["side by side", "one at a time"])
@pytest.mark.parametrize(
    "sweep",
    [lambda size: [JOB] * size, lambda size: [replace(JOB, cases=JOB.cases * size)]],
    ids=["jobs", "cases of one job"],
)
def test_scheduling_ten_times_as_much_is_ten_times_the_work(sweep, memory):
    small, large = (lines_run(partial(drive, sweep(size), memory)) for size in (20, 200))
    assert large < 11 * small
