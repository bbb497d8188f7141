import random

import pytest

from runner.stats.interval import interval_rank, median_interval
from runner.stats.summary import summarize

STEADY = [1.0] * 10


def test_the_ranks_are_those_of_the_binomial_table():
    table = {0: 0, 5: 0, 6: 1, 9: 2, 12: 3, 20: 6, 30: 10, 100: 40}
    assert {count: interval_rank(count) for count in table} == table
    assert median_interval([9, 1, 8, 2, 7, 3, 6, 4, 5]) == (2, 8)


def test_five_values_give_no_interval():
    summary = summarize([[1, 2, 3, 4, 5]])
    assert (summary.value, summary.ci_low, summary.ci_high) == (3, None, None)
    assert summary.flags == ["few_samples", "one_process"]


@pytest.mark.parametrize("value", [0.0, 2.5])
def test_equal_values_raise_no_flag(value):
    rounds = [[value] * 30] * 6
    summary = summarize(rounds, cpu_rounds=rounds)
    assert (summary.ci_low, summary.value, summary.ci_high) == (value,) * 3
    assert summary.flags == []


def test_with_six_rounds_each_round_counts_once():
    summary = summarize([[1.0] * 50, [2.0], [3.0], [4.0], [5.0], [6.0]])
    assert (summary.ci_low, summary.value, summary.ci_high) == (1, 3.5, 6)
    assert (summary.samples, summary.rounds) == (55, 6)


def one_process(draw):
    return lambda rng: [[draw(rng) for _ in range(30)]]


def shifted_rounds(rng):
    shifts = [rng.gauss(1, 0.03) for _ in range(6)]
    return [[shift + rng.gauss(0, 0.01) for _ in range(10)] for shift in shifts]


def two_peaks(rng):
    return rng.gauss(1 if rng.random() < 0.7 else 2, 0.01)


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        (one_process(lambda rng: rng.gauss(1, 0.05)), 1),
        (one_process(lambda rng: rng.lognormvariate(0, 0.5)), 1),
        (one_process(two_peaks), 1.00566),  # the first peak's 5/7 quantile
        (shifted_rounds, 1),
    ],
    ids=["normal", "log-normal", "two peaks", "shifted rounds"],
)
def test_the_interval_holds_the_true_median(draw, truth):
    rng = random.Random(1)
    summaries = [summarize(draw(rng)) for _ in range(2000)]
    assert sum(s.ci_low <= truth <= s.ci_high for s in summaries) >= 0.93 * 2000


@pytest.mark.parametrize(
    ("rounds", "cpu_rounds", "flags"),
    [
        ([STEADY] * 5 + [[1.19]], [], []),
        ([STEADY] * 5 + [[1.21]], [], ["noisy"]),
        ([[*STEADY[1:], 2.0]] * 6, [], []),
        ([[*STEADY[2:], 2.0, 2.0]] * 6, [], ["noisy"]),
        ([[*STEADY[2:], 1.04, 1.04]] * 6, [], []),
        ([STEADY] * 6, [[0.91] * 10] * 6, []),
        ([STEADY] * 6, [[0.89] * 10] * 6, ["preempted"]),
        ([STEADY] * 5 + [[1.0] * 6 + [1.04] * 6], [], []),
        ([STEADY] * 5 + [[1.0] * 6 + [1.06] * 6], [], ["drift"]),
        ([STEADY] * 5 + [[1.0] * 5 + [1.06] * 6 + [1.0]], [], []),
        ([STEADY] * 5, [], ["one_process"]),
    ],
)
def test_each_flag_is_raised_just_past_its_threshold(rounds, cpu_rounds, flags):
    assert summarize(rounds, cpu_rounds=cpu_rounds).flags == flags
