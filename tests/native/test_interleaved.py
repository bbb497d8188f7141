"""Multi-exponentiations of tens of terms, against the sum of their logarithms."""

import pytest

from runner.sdk import Fr, Vector, multi_pow
from tests.support.plugins import rng

# Runs of ones that cross a word's end carry into the next word, or past the last one.
EDGES = [0, 1, -1, 2**63, 2**64 - 1, 2**64, 2**127 + 2**60, 2**128 - 1, 31 << 59, 17 << 123]


def expect_right(group, logs, scalars):
    g, total = group.generator(), sum(int(x) * int(k) for x, k in zip(logs, scalars, strict=True))
    bases = g ** Vector([Fr(int(x)) for x in logs])
    assert multi_pow(bases, Vector([Fr(int(k)) for k in scalars])) == g ** Fr(total)


@pytest.mark.parametrize("count", [8, 9, 64, 65])
def test_on_both_sides_of_each_switch(group, count):
    expect_right(group, rng().scalars(count), rng("other").scalars(count))


@pytest.mark.parametrize("edges", [EDGES, [k for k in EDGES if k >= 0], [0]])
def test_extreme_scalars_whether_or_not_they_are_split(group, edges):
    scalars = (edges * 20)[:20]
    expect_right(group, rng().scalars(20), scalars)


def test_bases_that_are_equal_opposite_or_the_identity(group):
    expect_right(group, [1, 1, -1, 0, 3] * 4, [rng().scalar()] * 20)
