"""Each level's multiplier for the supersingular curves, against Python's integers."""

import random
from pathlib import Path

import pytest

from runner._native import NativeTable
from runner.compiler import CppPlugin
from runner.conformance.callers import LiveCaller
from tests.support.curves import LEVELS

FEWEST_VECTOR_BITS, MOST_BITS = 768, 8192 + 64
# A word, and a vector of 27-bit, 28-bit or 52-bit digits. Two bits of a vector stay spare.
UNITS = {"portable": [64], "avx512": [216, 224], "ifma": [416], "ifma_emulated": [416]}


@pytest.fixture(scope="module")
def native():
    library = CppPlugin(Path(__file__).parent / "wide_field", []).library()
    return LiveCaller(NativeTable(str(library)), {}, {})


def sizes(level):
    """On both sides of each size that takes one more word or vector."""
    ends = {end for unit in UNITS[level] for end in range(unit, MOST_BITS, unit)}
    offsets = (0, 1) if level == "portable" else (-2, -1)
    return sorted({767, 768, MOST_BITS, *(end + offset for end in ends for offset in offsets)})


@pytest.mark.parametrize("level", LEVELS)
def test_products_at_every_size_and_with_the_longest_carries(native, use_level, level):
    use_level(level, "bn254")
    draws = random.Random(0)
    for bits in sizes(level):
        top = 1 << bits - 1
        for p in (2 * top - 1, draws.choice([top, top | draws.getrandbits(bits)]) | 1):
            x, y, run = draws.randrange(p), draws.randrange(p), 2 ** draws.randrange(bits) - 1
            cases = [
                (p - 1,) * 4,
                (top - 1, run, 1, 1),
                (0, x, 0, 0),
                (x, y, p - x, y),
                (y, x, x, run),
            ]
            radix_bits, *found = native.call("products", p, [n for case in cases for n in case])
            units = UNITS[level] if bits >= FEWEST_VECTOR_BITS else [64]
            assert any(
                radix_bits % unit == 0 and 0 <= radix_bits - bits < unit + 2 for unit in units
            )
            expected = [n for a, b, c, d in cases for n in (a * b, a * a, a * b + c * d)]
            for result, plain in zip(found, expected, strict=True):
                assert result < p and ((result << radix_bits) - plain) % p == 0, bits
