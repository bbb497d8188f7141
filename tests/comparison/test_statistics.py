"""The verdicts on times, against known values and on seeded synthetic runs."""

from math import atan, exp, pi, sqrt
from random import Random
from statistics import median

import numpy as np
import pytest

from runner.catalog.cards import Card
from runner.comparison.sides import Timing, swing
from runner.comparison.speed import TimedPair
from runner.comparison.timings import judge
from runner.results.rows import Row
from runner.stats.significance import holm, welch
from runner.stats.student import critical_t, two_sided_p


@pytest.mark.parametrize("t", [0, 0.01, 0.7, 3, -40, 1e4])
def test_tails_equal_the_closed_forms_for_one_and_two_degrees(t):
    expected = [1 - 2 * atan(abs(t)) / pi, 1 - abs(t) / sqrt(2 + t * t)]
    assert two_sided_p(np.array([t, t]), np.array([1.0, 2.0])) == pytest.approx(expected, rel=1e-7)


def test_critical_values_equal_the_printed_tables():
    found = critical_t(np.array([1, 5, 10, 1e5]), 0.05)
    assert found == pytest.approx([12.706, 2.571, 2.228, 1.960], abs=1e-3)


def test_welch_allows_for_unequal_variances():
    # Means 1 and 5, squared errors 1/3 and 4/3: t = 4 / sqrt(5/3) on 50/17 degrees.
    ratio, _, high, p_value = welch(np.exp([[0, 1, 2]]), np.exp([[3, 5, 7]]))
    freedom = np.array([50 / 17])
    assert np.log(ratio) == pytest.approx([4])
    assert p_value == pytest.approx(two_sided_p(np.array([4 / sqrt(5 / 3)]), freedom))
    assert np.log(high / ratio) == pytest.approx(sqrt(5 / 3) * critical_t(freedom, 0.05))


def test_equal_values_divide_by_no_zero():
    same, larger = welch(np.full((2, 6), 2), np.array([[2] * 6, [3] * 6])).T
    assert list(same) == [1, 1, 1, 1]
    assert larger == pytest.approx([1.5, 1.5, 1.5, 0])


def test_holm_steps_down_and_never_reorders():
    corrected = holm(np.array([0.04, 0.01, 0.03, 0.005, 0.9]))
    assert corrected == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])


def timing(medians, loops):
    value, low, high = median(medians), min(medians), max(medians)
    place = 1, "host", 1, Card(name="alpha", family="cast"), None, {}, "encrypt", "time", "s", False
    row = Row(*place, value, low, high, 60, 6, [], "ok", None, "measured")
    return Timing(row, medians, loops, beside=True, watched=True)


def steady(random, factors):
    """Processes differ by 3%, and the median of ten samples within one by a further 0.4%."""
    return [
        timing([factor * exp(random.gauss(0, 0.0303)) for _ in range(6)], [1.0] * 6)
        for factor in factors
    ]


def flipping(random, factors):
    """The host runs 1.7 times slower in spells. Rows follow that fully, partly or not at all."""
    share = random.choice([0.1, 0.5, 0.5, 0.9])
    spells = [random.random() < share for _ in range(6)]
    timings = []
    for index, factor in enumerate(factors):
        speeds = [1.7 if spell != (random.random() < 0.15) else 1.0 for spell in spells]
        power = (1.1, 1.0, 0.5, 0.0)[index % 4]
        medians = [factor * speed**power * exp(random.gauss(0, 0.03)) for speed in speeds]
        timings.append(timing(medians, [speed * exp(random.gauss(0, 0.03)) for speed in speeds]))
    return timings


def compare(host, seed, factors):
    random = Random(seed)
    before, after = host(random, [1.0] * len(factors)), host(random, factors)
    return judge(list(map(TimedPair, before, after)), 0.05, swing(before + after))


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


def test_a_rows_estimate_is_its_own_whatever_stands_beside_it():
    random = Random(1)
    pairs = [
        TimedPair(*(host(random, [factor])[0] for factor in (1, 1.1)))
        for host in (steady, flipping) * 20
    ]
    for cut in 3, 5, 8:  # too few rounds, and more on one side
        before, after = pairs[cut]
        pairs[cut] = TimedPair(timing((before.medians * 2)[:cut], (before.loops * 2)[:cut]), after)
    for pair, among in zip(pairs, judge(pairs, 0.05, 1.7), strict=True):
        (alone,) = judge([pair], 0.05, 1.7)
        assert (alone.before, alone.adjusted) == (among.before, among.adjusted)
        figures = [(each.ratio, each.ci_low, each.ci_high) for each in (alone, among)]
        assert figures[0] == pytest.approx(figures[1], rel=1e-4)
