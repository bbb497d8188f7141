"""The one rule, on each kind of figure."""

import subprocess
import sys
from dataclasses import replace
from math import exp, log
from random import Random

import pytest
from scipy.stats import ttest_ind

from runner.stats import best_rows, bounds_of, is_different, ratio_of
from runner.stats.significance import holm
from tests.support.rounds import timed

SCATTER = [1.0, 1.01, 0.99, 1.005, 0.995, 1.002]


def steady(value, **changes):
    return timed([value * each for each in SCATTER], **changes)


def exact(value):
    return timed([value], exact=True, by_round=None, ci_low=None, ci_high=None, unit="B")


def predicted(value, share):
    return timed([value], by_round=None, rounds=0, ci_low=value / share, ci_high=value * share)


def total(*parts):
    ends = {n: sum(getattr(p, n) for p in parts) for n in ("value", "ci_low", "ci_high")}
    return replace(parts[0], by_round=None, parts=parts, **ends)


def test_at_one_speed_the_rule_is_welchs_test_on_the_logarithms():
    before, after = [0, 1, 2, 1, 0.5, 1.5], [3, 5, 7, 2, 1, 6, 4]
    ratio = ratio_of(*(timed(list(map(exp, side))) for side in (before, after)))
    expected = ttest_ind(after, before, equal_var=False)
    assert (log(ratio.value), ratio.p_value) == pytest.approx((3, expected.pvalue))
    assert (log(ratio.low), log(ratio.high)) == pytest.approx(tuple(expected.confidence_interval()))


def test_equal_values_divide_by_no_zero():
    assert ratio_of(timed([2] * 6), timed([2] * 6))[:4] == pytest.approx((1, 1, 1, 1))
    assert ratio_of(timed([2] * 6), timed([3] * 6))[:4] == pytest.approx((1.5, 1.5, 1.5, 0))
    assert bounds_of(timed([2] * 6)) == pytest.approx((2, 2))


def test_holm_steps_down_and_never_reorders():
    assert holm([0.04, 0.01, 0.03, 0.005, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])


@pytest.mark.parametrize(
    ("lower", "higher", "differs"),
    [
        (exact(96), exact(97), True),
        (exact(96), exact(96), False),
        (exact(0), steady(1), True),
        (exact(1), steady(1.06), True),
        (steady(1), steady(1.06), True),
        (steady(1), steady(1.04), False),
        (steady(1), timed([1.45]), False),
        (steady(1), timed([1.55]), True),
        (timed([20e-9]), timed([80e-9]), False),
        (predicted(1, 1.1), predicted(1.2, 1.1), False),
        (predicted(1, 1.1), predicted(1.25, 1.1), True),
        (predicted(1, 2), steady(1.9), False),
        (predicted(20e-9, 1.1), predicted(80e-9, 1.1), True),
        (steady(1), timed([2] * 6, cpu=SCATTER), False),
    ],
)
def test_pairs_and_rankings_agree_on_every_kind_of_figure(lower, higher, differs):
    assert is_different(lower, higher) == is_different(higher, lower) == differs
    assert len(best_rows([higher, lower])) == 2 - differs


def test_a_slow_spell_loses_no_ranking_but_a_slow_machine_does():
    slow = steady(1.6, loops=[1.7] * 6)
    assert not is_different(steady(1), slow)
    assert is_different(steady(1), replace(slow, host_id=2))


def test_a_figure_that_is_shown_lower_never_loses():
    shown_lower, at_slow_speed = steady(1), steady(1.01, loops=[3] * 6, cpu=[0.2] * 6)
    assert ratio_of(at_slow_speed, shown_lower).differs
    assert len(best_rows([shown_lower, at_slow_speed])) == 2


def test_a_sum_is_tested_round_by_round_and_at_one_speed():
    swaying = [1, 2] * 3
    level = total(timed(swaying), timed(swaying[::-1]))
    assert is_different(level, total(steady(1.7), steady(1.7)))
    assert not is_different(level, total(*[steady(2.4, loops=[1.7] * 6)] * 2))
    twice = replace(level, value=2 * level.value)
    assert ratio_of(level, twice).value == pytest.approx(2)


def test_a_sum_of_unlike_parts_is_judged_by_its_interval():
    mixed = total(timed([1, 1, 1, 1, 1, 1.3]), timed([0.01]))
    assert [is_different(mixed, steady(value)) for value in (1.3, 1.4)] == [False, True]


def test_many_equal_rivals_seldom_lose_to_the_luckiest():
    def losers(random):
        rows = [timed([exp(random.gauss(0, 0.05)) for _ in range(6)]) for _ in range(20)]
        return 20 - len(best_rows(rows))

    assert sum(losers(Random(seed)) for seed in range(50)) <= 0.05 * 20 * 50


def test_bounds_hold_the_value_and_widen_as_the_evidence_thins():
    assert bounds_of(exact(96)) == (96, 96)
    assert bounds_of(steady(1)) == pytest.approx((0.993, 1.008), abs=1e-3)
    assert bounds_of(timed([1])) == pytest.approx((1.5**-0.5, 1.5**0.5))
    assert bounds_of(timed([2] * 6, cpu=[1] * 6)) == pytest.approx((1, 2))


def test_scipy_is_loaded_only_for_a_test():
    code = "import sys, runner.stats, runner.comparison; sys.exit('scipy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
