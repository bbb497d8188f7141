"""Exponents that meet the special cases of group arithmetic."""

from runner.sdk import Fr, Vector
from tests.support.plugins import rng


def awkward_scalars(count, label=""):
    """Random ones, among which are zeros, extremes, and equal and opposite neighbours."""
    values = list(rng(label).scalars(count))
    for start in range(0, count - 7, 40):
        x = values[start]
        values[start + 1 : start + 8] = [x, -x, Fr(0), Fr(1), Fr(-1), Fr(2**64), Fr(0)]
    return Vector[Fr](values)


def total(scalars):
    return Fr(sum(map(int, scalars)))
