"""The bulk routines at a ladder of sizes, which straddles a switch of algorithm wherever it lies.

Elements come from plain additions and have known logarithms, so no routine vouches for another.
"""

from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner.sdk import (
    G1,
    G2,
    GT,
    ColumnTable,
    Fr,
    Set,
    SharedBases,
    Table,
    Tables,
    Vector,
    evaluate,
    from_roots,
    inner_product,
    inverses,
    multi_pow,
    multiply_polynomials,
    powers,
    product,
    product_given_total,
    select,
    use_curve,
)
from tests.support.damage import seeded
from tests.support.plugins import rng
from tests.support.scalars import awkward_scalars, total

MOST = 30_000
# One of each kind of backend, with the largest size that is quick on it.
GROUPS = [
    ("bn254", G1, 1100),
    ("bls12_381", G1, 300),
    ("bls12_381", G2, 140),
    ("bn254", GT, 70),
    ("p256", G1, 140),
    ("ed25519", G1, 300),
    ("composite_2x80", G1, 70),
    ("composite_2x80", GT, 70),
]


def ladder(largest):
    """Each size up to 9, and from there steps of a half, odd and even in turn."""
    sizes = list(range(10))
    while (size := sizes[-1] * 3 // 2 + 1) < largest:
        sizes.append(size)
    return [*sizes, largest]


def known_elements(group, count):
    """Among them are identities, and equal and opposite neighbours."""
    log, step = rng("logs").scalars(2)
    element, factor = group.generator() ** log, group.generator() ** step
    pairs = []
    while len(pairs) < count:
        log, element = log + step, element * factor
        pairs.append((log, element))
        if len(pairs) % 13 == 3:
            pairs += [(log, element), (-log, element.inverse()), (Fr(0), group.identity())]
    logs, elements = zip(*pairs[:count], strict=True)
    return Vector(logs), Vector(elements)


def assert_sums(group, logs, bases, scalars):
    g, size = group.generator(), len(logs)
    assert product(bases) == g ** total(logs), size
    expected = g ** total(a * b for a, b in zip(logs, scalars, strict=True))
    assert multi_pow(bases, scalars) == expected, size
    if size == 0:
        return
    assert list(SharedBases(bases, 2).multi_pow([scalars, scalars[:0]])) == [expected, g**0], size
    for members in (Set.draw(size, k, [], [], rng()) for k in (size // 3, size - size // 3)):
        part = g ** total(logs[j - 1] for j in members)
        assert product(bases, members) == product(select(bases, members)) == part, size
        assert product_given_total(product(bases), bases, members) == part, size
        assert list(ColumnTable(bases).row_products(members)) == [part], size


@pytest.mark.parametrize(("curve", "group", "largest"), GROUPS)
def test_sums_and_powers_of_every_size(curve, group, largest):
    use_curve(curve)
    logs, bases = known_elements(group, largest)
    g, k, scalars = group.generator(), rng("k").scalar(), awkward_scalars(largest)
    to_each = Vector([base**scalar for base, scalar in zip(bases, scalars, strict=True)])
    to_one = Vector([base**k for base in bases])
    for size in ladder(largest):
        assert_sums(group, logs[:size], bases[:size], scalars[:size])
        assert g ** logs[:size] == Table(g, size + 1) ** logs[:size] == bases[:size], size
        assert bases[:size] ** scalars[:size] == to_each[:size], size
        assert bases[:size] ** k == to_one[:size], size
    for size in ladder(largest // 4)[::3]:
        assert Tables(bases[:size]) ** scalars[:size] == to_each[:size], size


@pytest.mark.slow
@pytest.mark.parametrize(("curve", "group"), [entry[:2] for entry in GROUPS])
def test_sums_and_powers_of_30000_terms(curve, group):
    use_curve(curve)
    (logs, bases), scalars = known_elements(group, MOST), awkward_scalars(MOST)
    for size in (2500, 9000, MOST):
        assert_sums(group, logs[:size], bases[:size], scalars[:size])
        assert group.generator() ** logs[:size] == bases[:size], size


@pytest.mark.parametrize(("curve", "group"), [entry[:2] for entry in GROUPS])
def test_terms_that_collide_everywhere(curve, group):
    use_curve(curve)
    g, x = group.generator(), rng("x").scalar()
    few = [Fr(0), Fr(1), Fr(-1), Fr(2), x, -x]
    elements = [g**log for log in few]
    plain = [[element**k for k in few] for element in elements]
    choices = st.integers(0, len(few) - 1)

    @seeded(8)
    @given(st.lists(st.tuples(choices, choices), min_size=1, max_size=6), st.integers(1, 24))
    def test(pattern, repeats):
        terms = pattern * repeats
        bases, scalars = Vector([elements[i] for i, _ in terms]), Vector([few[j] for _, j in terms])
        assert_sums(group, Vector([few[i] for i, _ in terms]), bases, scalars)
        assert list(bases**scalars) == [plain[i][j] for i, j in terms]
        assert list(elements[terms[0][0]] ** scalars) == [plain[terms[0][0]][j] for _, j in terms]

    test()


@pytest.mark.parametrize("size", [0, 1, 2, 1001, pytest.param(MOST, marks=pytest.mark.slow)])
def test_arrays_of_scalars(size):
    use_curve("bn254")
    x, values = rng("x").scalar(), awkward_scalars(size)
    plain = list(map(int, values))
    assert inner_product(values, values) == Fr(sum(a * a for a in plain))
    steps = powers(x, size)
    assert (steps[0], steps[1:]) == (Fr(1), steps[:size] * x)
    assert evaluate(values, x) == inner_product(values, steps[:size])
    assert inverses(steps) * steps == Vector([Fr(1)] * (size + 1))
    p = from_roots(values)
    assert evaluate(p, x) == prod((x - a for a in plain), start=Fr(1))
    assert evaluate(multiply_polynomials(p, values), x) == evaluate(p, x) * evaluate(values, x)
