"""Each routine against the plain computation, on both sides of every switch of algorithm."""

import pytest

from runner.sdk import (
    G1,
    GT,
    ColumnTable,
    Fr,
    Refused,
    Set,
    Table,
    Vector,
    has_pairing,
    multi_pow,
    product,
    product_given_total,
    select,
    use_curve,
)
from tests.support.plugins import rng
from tests.support.scalars import awkward_scalars, total


def spot_checks(count):
    return [i for i in (*range(9), count // 2, count - 1) if 0 <= i < count]


@pytest.mark.parametrize("count", [0, 1, 4, 5, 31, 32, 1001])
def test_one_base_to_many_exponents(group, count):
    g, scalars = group.generator(), awkward_scalars(count)
    powers = g**scalars
    assert len(powers) == count
    assert all(powers[i] == g ** scalars[i] for i in spot_checks(count))
    assert product(powers) == g ** total(scalars)


@pytest.mark.parametrize("uses", [1, 512, 5000])
def test_table_of_any_width(group, uses):
    for base in (group.generator() ** 7, group.identity()):
        table = Table(base, uses)
        assert all(table**k == base**k for k in awkward_scalars(9))


@pytest.mark.parametrize("count", [0, 1, 127, 128, 385])
def test_many_bases_to_one_or_many_exponents(group, count):
    if count > 128 and not (group is G1 and has_pairing()):
        count = 3  # only lock step works in slices
    g, logs, scalars = group.generator(), awkward_scalars(count), awkward_scalars(count, "other")
    bases, k = g**logs, rng("k").scalar()
    assert bases**k == g ** (logs * k)
    assert bases**scalars == g ** (logs * scalars)


@pytest.mark.parametrize("k", [0, 1, -1, 2**127, -(2**64)])
def test_lock_step_with_an_extreme_exponent(pairing_curve, k):
    logs = awkward_scalars(130)
    assert (G1.generator() ** logs) ** k == G1.generator() ** (logs * Fr(k))


@pytest.mark.parametrize("count", [0, 1, 2, 16, 17, 100, 700])
def test_multi_exponentiation(group, count):
    g, logs, scalars = group.generator(), awkward_scalars(count), awkward_scalars(count, "other")
    assert multi_pow(g**logs, scalars) == g ** total(logs * scalars)


@pytest.mark.parametrize("value", [0, 1, -1, 3, 2**100])
def test_multi_exponentiation_with_all_terms_equal(group, value):
    g = group.generator()
    assert multi_pow(Vector([g] * 70), Vector([Fr(value)] * 70)) == g ** (70 * value)


@pytest.mark.parametrize("name", ["bn254", "bls12_381", "p256"])
def test_30000_terms(name):
    use_curve(name)
    g, logs, scalars = G1.generator(), awkward_scalars(30000), awkward_scalars(30000, "other")
    points = g**logs
    assert product(points) == g ** total(logs)
    assert multi_pow(points, scalars) == g ** total(logs * scalars)


@pytest.mark.parametrize("count", [0, 1, 63, 64, 65, 129, 2001])
def test_product_equals_the_plain_loop(group, count):
    elements = group.generator() ** awkward_scalars(count)
    expected = group.identity()
    for element in elements:
        expected *= element
    assert product(elements) == expected


def test_product_of_equal_and_of_opposite_elements(group):
    g = group.generator()
    assert product(Vector([g] * 200)) == g**200
    assert product(Vector([g] * 100 + [g.inverse()] * 100)).is_identity()


@pytest.mark.parametrize("size", [0, 1, 100, 101, 199, 200])
def test_product_over_a_set_with_and_without_the_total(curve, size):
    g, logs = G1.generator(), awkward_scalars(200)
    points, members = g**logs, Set.draw(200, size, [], [], rng())
    expected = g ** total(logs[j - 1] for j in members)
    assert product(points, members) == product(select(points, members)) == expected
    assert product_given_total(product(points), points, members) == expected


@pytest.mark.parametrize(
    ("width", "n", "size"), [(1, 5, 3), (3, 10, 10), (37, 1000, 90), (64, 600, 0)]
)
def test_row_products(group, width, n, size):
    g, logs = group.generator(), awkward_scalars(width)
    cells = Set.draw(n, size, [], [], rng())
    sums = [0] * -(-n // width)
    for j in cells:
        sums[(j - 1) // width] += int(logs[(j - 1) % width])
    assert ColumnTable(g**logs).row_products(cells) == g ** Vector(map(Fr, sums))


def test_row_products_beyond_one_batch():
    use_curve("bn254")
    g, logs = G1.generator(), rng().scalars(300)
    rows = ColumnTable(g**logs).row_products(Set.all(300 * 700))
    assert rows == Vector([g ** total(logs)] * 700)


def test_entrywise_products(group):
    g, a, b = group.generator(), awkward_scalars(50), awkward_scalars(50, "other")
    assert g**a * g**b == g ** (a + b)
    assert g**a / g**b == g ** (a - b)
    assert g**a * g**a == g ** (a + a)
    assert g**a / g**a == Vector([group.identity()] * 50)
    assert g**a * g == g ** (a + Vector([Fr(1)] * 50))
    assert g**a != g**b


def test_batch_normalisation_keeps_values(group):
    g = group.generator()
    values = [g**5, group.identity(), g, g**7 * g, group.identity(), g**-1]
    assert list(Vector(values)) == values


def test_arrays_that_do_not_fit_are_refused():
    use_curve("bn254")
    three, two = GT.generator() ** rng().scalars(3), rng().scalars(2)
    for misfit in (
        lambda: multi_pow(three, two),
        lambda: three**two,
        lambda: three * three[:2],
        lambda: three[3],
        lambda: product(three, Set(4, [4])),
    ):
        with pytest.raises(Refused):
            misfit()
