"""The mean and its clock error, by Equations 1 and 2 of Prantl et al. (2022)."""

import pytest

from runner.stats.mean_time import mean_time


def test_the_error_shrinks_with_the_root_of_the_number_of_timings():
    assert mean_time([(1, [1.0, 1.5]), (1, [1.5, 2.0])], 0.001) == pytest.approx((1.5, 0.0005))


def test_a_batch_counts_for_all_of_its_calls_and_shares_one_error_among_them():
    mean, error = mean_time([(1, [4.0]), (3, [2.0])], 0.004)
    assert (mean, error) == pytest.approx((2.5, 2**0.5 * 0.001))
