"""Integer against Python's, primes, and the curves that are drawn from the seed."""

from functools import partial
from itertools import count, product
from math import factorial, gcd, isqrt, prod
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner._native import NativeTable, first_prime, random_safe_prime
from runner.compiler import CppPlugin
from runner.conformance.callers import LiveCaller
from runner.sdk import Refused, Rng, curves, random_prime, use_curve
from tests.support.damage import DAMAGE, assert_refused_or_canonical, seeded

NUMBERS = [0, 1, -1, 7, -(2**63), 2**63, 2**64 - 1, 2**64, -(3**200), 5**300]


@pytest.fixture(scope="module")
def native():
    library = CppPlugin(Path(__file__).parent / "integers", []).library()
    return LiveCaller(NativeTable(str(library)), {}, {})


def is_prime(n):
    return all(n % d for d in range(2, isqrt(n) + 1))


def test_arithmetic(native):
    for a, b in product(NUMBERS, NUMBERS[1:]):
        expected = (a + b, a - b, a * b, a // b, a % b, gcd(a, b), a << 70, a >> 3)
        assert native.call("arithmetic", a, b) == (*expected, a.bit_length(), a < b)
        x, y = native.call("bezout", a, b)
        assert a * x + b * y == gcd(a, b)
    assert native.call("factorial", 100) == factorial(100)


def test_modular_arithmetic(native):
    p = 2**127 - 1
    for a, exponent in product(NUMBERS[1:], NUMBERS):
        assert native.call("pow_mod", a, exponent, p) == pow(a, exponent, p)
        assert native.call("jacobi", a, p) % p == pow(a, p // 2, p)


@pytest.mark.parametrize(
    "call",
    [
        ("arithmetic", 1, 0),
        ("pow_mod", 3, -1, 9),
        ("pow_mod", 3, 1, 0),
        ("to_bytes", 256, 1),
        ("random_below", 0),
    ],
)
def test_impossible_arithmetic_is_refused(native, call):
    with pytest.raises(Refused):
        native.call(*call)


def test_random_numbers_fill_their_range(native):
    assert {native.call("random_below", 5, index=i) for i in range(60)} == set(range(5))


def test_each_number_has_one_encoding(native):
    for number in NUMBERS:
        assert native.decode("integer", native.encode("integer", number)) == number
    assert native.call("to_bytes", 258, 3) == b"\0\1\2"
    for data in (b"\1", b"\2\0", b"\4\0\1", b"\4\1"):
        with pytest.raises(Refused):
            native.decode("integer", data)


@seeded(100)
@given(st.integers(-(2**300), 2**300), DAMAGE)
def test_damaged_numbers_are_refused_or_canonical(native, number, damage):
    read, write = partial(native.decode, "integer"), partial(native.encode, "integer")
    assert read(write(number)) == number
    assert_refused_or_canonical(damage(write(number)), read, write)


@pytest.mark.parametrize("bits", [16, 17, 30, 36])
def test_primes(bits):
    rng = Rng(bytes(32))
    for _ in range(5):
        plain, safe = random_prime(bits, rng), random_safe_prime(bits, rng)
        assert all(map(is_prime, (plain, safe, safe // 2)))
        assert plain >> (bits - 4) == safe >> (bits - 4) == 15


def test_the_sieve_passes_over_no_prime():
    step = 4 * (3**300 + 2)
    candidates = count(step - 1, step)
    assert first_prime(step - 1, step) == next(n for n in candidates if pow(2, n, n) == 2)
    with pytest.raises(Refused):
        first_prime(6, 4)


def test_the_cofactor_is_the_least():
    factors, cofactor = curves.draw("composite_9x40", Rng(bytes(32)))
    order = prod(factors)
    assert (len(set(factors)), order.bit_length()) == (9, 360)
    fields = (h * order - 1 for h in count(4, 4))
    assert cofactor * order - 1 == next(p for p in fields if pow(2, p, p) == 2)


def factors(seed):
    use_curve("rsa256", seed)
    return curves.curve_in_use().drawn.factors


def test_primes_follow_the_seed_and_are_found_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PAIRBENCH_CACHE", str(tmp_path))
    first = factors(1)
    assert prod(first).bit_length() == 256
    assert factors(2) != first
    monkeypatch.setattr(curves, "draw", None)
    assert factors(1) == first


@pytest.mark.parametrize("damage", ["", '[[3, 5], 0, "00"]', "{", "7", "[]"])
def test_a_damaged_cache_is_not_believed(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PAIRBENCH_CACHE", str(tmp_path))
    first = factors(1)
    (tmp_path / "primes" / "rsa256-1.json").write_text(damage)
    assert factors(1) == first


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    first = factors(1)
    (tmp_path / "file").touch()
    monkeypatch.setenv("PAIRBENCH_CACHE", str(tmp_path / "file"))
    assert factors(1) == first
