"""The verdicts on times, on seeded synthetic runs."""

from dataclasses import replace
from math import exp
from random import Random

import pytest

from runner.comparison.sides import swing
from runner.comparison.timings import judge
from runner.stats import rounds_of
from tests.support.rounds import timed


def steady(random, factors):
    """Processes differ by 3%, and the median of ten samples within one by a further 0.4%."""
    return [
        timed([factor * exp(random.gauss(0, 0.0303)) for _ in range(6)], operation=str(index))
        for index, factor in enumerate(factors)
    ]


def flipping(random, factors):
    """The host runs 1.7 times slower in spells. Rows follow that fully, partly or not at all."""
    share = random.choice([0.1, 0.5, 0.5, 0.9])
    spells = [random.random() < share for _ in range(6)]
    rows = []
    for index, factor in enumerate(factors):
        speeds = [1.7 if spell != (random.random() < 0.15) else 1.0 for spell in spells]
        power = (1.1, 1.0, 0.5, 0.0)[index % 4]
        medians = [factor * speed**power * exp(random.gauss(0, 0.03)) for speed in speeds]
        loops = [speed * exp(random.gauss(0, 0.03)) for speed in speeds]
        rows.append(timed(medians, loops, operation=str(index)))
    return rows


def compare(host, seed, factors):
    random = Random(seed)
    before, after = host(random, [1.0] * len(factors)), host(random, factors)
    loops = [loop for row in before + after for loop in rounds_of(row).loops]
    return judge(list(zip(before, after, strict=True)), 0.05, swing(loops))


def alarms(host, pairs, rows):
    verdicts = ([c.verdict for c in compare(host, seed, [1.0] * rows)] for seed in range(pairs))
    return sum("regression" in each for each in verdicts)


def test_at_most_one_in_twenty_identical_pairs_raises_an_alarm():
    assert alarms(steady, pairs=200, rows=100) <= 10


def test_a_fifth_slower_in_one_row_of_a_hundred_is_caught_and_bounded():
    planted = [compare(steady, seed, [1.2] + [1.0] * 99)[0] for seed in range(60)]
    assert sum(change.verdict == "regression" for change in planted) >= 57
    assert sum(change.ci_low < 1.2 < change.ci_high for change in planted) >= 54


def test_a_host_that_flips_between_two_speeds_raises_no_more_alarms():
    assert alarms(flipping, pairs=100, rows=40) <= 5


def test_a_plugin_that_is_30_percent_slower_is_caught_on_such_a_host():
    runs = [compare(flipping, seed, [1.3] * 4 + [1.0] * 16)[:4] for seed in range(60)]
    assert sum(any(change.verdict == "regression" for change in run) for run in runs) >= 54
    assert not any(change.verdict in ("unchanged", "improvement") for run in runs for change in run)


def test_a_rows_estimate_is_its_own_whatever_other_operations_stand_beside_it():
    random = Random(1)
    pairs = [
        tuple(replace(host(random, [factor])[0], operation=str(index)) for factor in (1, 1.1))
        for index, host in enumerate((steady, flipping) * 20)
    ]
    for cut in 3, 5, 8:  # too few rounds, and more on one side
        before, after = pairs[cut]
        _, times, loops, *_ = rounds_of(before)
        pairs[cut] = timed((times * 2)[:cut], (loops * 2)[:cut], operation=str(cut)), after
    for pair, among in zip(pairs, judge(pairs, 0.05, 1.7), strict=True):
        (alone,) = judge([pair], 0.05, 1.7)
        assert (alone.before, alone.adjusted) == (among.before, among.adjusted)
        figures = [(each.ratio, each.ci_low, each.ci_high) for each in (alone, among)]
        assert figures[0] == pytest.approx(figures[1], rel=1e-4)


@pytest.mark.parametrize(("waiting", "verdict"), [(1, "regression"), (2, "inconclusive")])
def test_a_run_that_shared_its_core_may_have_lost_its_caches_too(waiting, verdict):
    long = timed([1.0] * 6), timed([waiting] * 6, cpu=[1.0] * 6)
    short = [timed([seconds] * 6, operation="keygen") for seconds in (1e-4, 1.1e-4)]
    tiny = [timed([seconds] * 6, operation="decode") for seconds in (1e-6, 1.4e-6)]
    verdicts = [change.verdict for change in judge([long, short, tiny], 0.05, 1)]
    # Less than a microsecond is within the luck of any run.
    assert verdicts == ["unchanged", verdict, "inconclusive"]


def test_a_sleeper_on_a_shared_core_must_outdo_the_waiting():
    long = timed([1.0] * 6), timed([2.0] * 6, cpu=[1.0] * 6)
    sleeper = [timed([t] * 6, cpu=[5e-3] * 6, slept=True, operation="nap") for t in (0.01, 0.015)]
    assert judge([sleeper], 0.05, 1)[0].verdict == "regression"
    assert judge([sleeper, long], 0.05, 1)[0].verdict == "inconclusive"
