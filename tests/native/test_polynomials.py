"""The toolbox's polynomials against Python's integers, on both sides of each change of method."""

import random

import pytest

from runner.sdk import (
    Fr,
    Refused,
    Vector,
    divide_by_root,
    evaluate,
    from_roots,
    hash_to_scalars,
    inner_product,
    multiply_polynomials,
    read_counts,
    reset_counts,
    use_curve,
)


@pytest.fixture
def order(curve):
    return Fr.order()


def vector(integers):
    return Vector[Fr]([Fr(value) for value in integers])


def integers(scalars):
    return [int(value) for value in scalars]


def drawn(count, order):
    rng = random.Random(count)
    return [rng.randrange(order) for _ in range(count)]


def schoolbook(a, b, order):
    product = [0] * (len(a) + len(b) - 1)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[i + j] += x * y
    return [c % order for c in product]


def horner(p, x, order):
    value = 0
    for c in reversed(p):
        value = (value * x + c) % order
    return value


def test_product_tree_matches_one_factor_at_a_time(order):
    roots = drawn(100, order)
    roots[3:7] = [0, 1, order - 1, roots[0]]
    expected = [1]
    for count, root in enumerate(roots):
        assert integers(from_roots(vector(roots[:count]))) == expected
        expected = schoolbook(expected, [-root, 1], order)


def test_long_product_tree_has_the_right_value_at_a_random_point(order):
    x, *roots = drawn(3002, order)
    expected = 1
    for root in roots:
        expected = expected * (x - root) % order
    p = integers(from_roots(vector(roots)))
    assert (len(p), p[-1], horner(p, x, order)) == (len(roots) + 1, 1, expected)


def test_products_match_the_schoolbook_in_either_order(order):
    for short in range(1, 20):
        for long in (short, short + 1, 67):
            a, b = drawn(short, order), drawn(long + 1, order)[1:]
            expected = vector(schoolbook(a, b, order))
            assert multiply_polynomials(vector(a), vector(b)) == expected
            assert multiply_polynomials(vector(b), vector(a)) == expected


@pytest.mark.parametrize("length", [12, 13, 16, 17, 18, 48, 513, 1024])
def test_the_largest_coefficients_neither_overflow_nor_wrap_around(order, length):
    minus_ones = vector([order - 1] * length)
    overlaps = [*range(1, length), *range(length, 0, -1)]
    assert integers(multiply_polynomials(minus_ones, minus_ones)) == overlaps


def test_terms_that_cancel_leave_a_reduced_zero(order):
    roots = drawn(64, order)
    p = from_roots(vector(roots + [-root for root in roots]))
    assert p[1::2] == vector([0] * 64)


def test_zero_coefficients_at_either_end_are_kept(order):
    a = [0] * 20 + [5] + [0] * 20
    assert integers(multiply_polynomials(vector(a), vector(a))) == schoolbook(a, a, order)


def test_no_coefficients_is_the_zero_polynomial(order):
    zero, p = vector([]), vector([1, 2])
    assert multiply_polynomials(zero, p) == multiply_polynomials(p, zero) == zero
    assert divide_by_root(zero, 3) == (zero, Fr(0))


@pytest.mark.parametrize("length", [1, 2, 40])
def test_quotient_and_remainder_give_back_the_dividend(order, length):
    x, *p = drawn(length + 1, order)
    quotient, remainder = divide_by_root(vector(p), x)
    assert int(remainder) == int(evaluate(vector(p), x)) == horner(p, x, order)
    rebuilt = schoolbook(integers(quotient), [-x, 1], order)
    assert [(rebuilt[0] + int(remainder)) % order, *rebuilt[1:]] == p


def test_inner_product_sums_the_products_of_equally_long_arrays(order):
    a, b = drawn(9, order), drawn(10, order)
    expected = sum(x * y for x, y in zip(a, b[1:], strict=True)) % order
    assert int(inner_product(vector(a), vector(b[1:]))) == expected
    with pytest.raises(Refused):
        inner_product(vector(a), vector(b))


def test_many_texts_hash_as_each_does_alone(order):
    texts = ["", "ada@example.org", "zoë", "a\0b"]
    assert list(hash_to_scalars("names", texts)) == [Fr.hash("names", t.encode()) for t in texts]


def test_work_is_counted_under_the_primitive_that_prices_it():
    use_curve("bn254")
    long, short = vector(range(100)), vector([1, 2])
    reset_counts()
    from_roots(long)
    multiply_polynomials(long, long)
    multiply_polynomials(long, short)
    assert read_counts() == {
        "fr_from_roots": 1,
        "fr_from_roots_terms": 100,
        "fr_poly_mul": 1,
        "fr_poly_mul_terms": 199,
        "fr_mul": 200,
    }
