"""Every level of arithmetic gives what the plain loop gives, whichever lane a case falls in."""

import pytest

from runner import _native
from runner.sdk import (
    G1,
    G2,
    ColumnTable,
    Fr,
    Set,
    Table,
    Vector,
    multi_pow,
    product,
    to_bytes,
    use_curve,
)
from tests.support.curves import LEVELS, PAIRING_CURVES, VARIABLE
from tests.support.plugins import rng

GROUPS = [(curve, group) for curve in PAIRING_CURVES for group in (G1, G2)]
GROUPS += [("p224", G1), ("p256", G1), ("p384", G1)]
LANES = 8


@pytest.fixture(params=GROUPS, ids=lambda pair: f"{pair[0]}-{pair[1].__name__}")
def curve_and_group(request):
    return request.param


@pytest.fixture(params=LEVELS)
def points(request, use_level, curve_and_group):
    """Makes distinct points, one plain addition after another, with a level in use."""
    curve, group = curve_and_group
    use_level(request.param, curve)

    def make(count, label):
        point, step = (group.generator() ** k for k in rng(label).scalars(2))
        return [point := point * step for _ in range(count)]

    return make


def assert_entry_by_entry(a, b):
    left, right = Vector(a), Vector(b)
    assert list(left * right) == [x * y for x, y in zip(a, b, strict=True)]
    assert list(left / right) == [x / y for x, y in zip(a, b, strict=True)]
    assert list(left * left) == [x * x for x in a]
    assert all(x.is_identity() for x in left / left)


def test_a_batch_of_any_length(points):
    a, b = points(5 * LANES, "a"), points(5 * LANES, "b")
    for count in range(2 * LANES, len(a) + 1):
        assert_entry_by_entry(a[:count], b[:count])


def test_an_exception_in_any_lane(points):
    a, b = points(3 * LANES + 1, "a"), points(3 * LANES + 1, "b")
    x, one = a[0] * b[0], type(a[0]).identity()
    for p, q in [(one, x), (x, one), (one, one), (x, x), (x, x.inverse())]:
        for at in range(2 * LANES, len(a)):
            assert_entry_by_entry([*a[:at], p, *a[at + 1 :]], [*b[:at], q, *b[at + 1 :]])
        assert_entry_by_entry([p] * len(a), [q] * len(a))


def test_many_bases_with_an_exception_in_any_lane(points):
    # Nine kinds in turn fall in a new lane each time. Short exponents start their lanes late, and
    # one just below the order can add a point to itself in its last step.
    kinds = [Fr(0), Fr(1), Fr(2**64), rng("k").scalar(), *map(Fr, (-1, -2, -6, -14, -26))]
    bases = points(5 * LANES + 1, "bases")
    bases[::7] = [type(bases[0]).identity()] * len(bases[::7])
    exponents = [kinds[i % len(kinds)] for i in range(len(bases))]
    assert list(Vector(bases) ** Vector(exponents)) == list(map(pow, bases, exponents))
    for k in kinds:
        assert list(Vector(bases[: LANES + 1]) ** k) == [x**k for x in bases[: LANES + 1]]


def test_equal_and_opposite_terms_among_steps_in_place(points):
    x, y = points(2, "bases")
    exponents = rng("exponents").scalars(40)
    assert multi_pow(Vector([x, y] * 20), exponents) == (
        x ** sum(map(int, exponents[0::2])) * y ** sum(map(int, exponents[1::2]))
    )


def bulk_results(group):
    g, logs, scalars = group.generator(), rng("logs").scalars(100), rng("scalars").scalars(100)
    _native.reset_counts()
    bases = g**logs
    cells = Set.draw(2000, 700, [], [], rng("cells"))
    results = [
        bases,
        Table(g, 1) ** scalars[:33],
        bases[:33] ** scalars[0],
        bases[:33] ** scalars[:33],
        product(bases),
        multi_pow(bases, scalars),
        ColumnTable(bases[:50]).row_products(cells),
    ]
    return [to_bytes(result) for result in results], _native.read_counts()


@pytest.mark.parametrize("level", LEVELS[1:])
def test_one_seed_gives_the_same_bytes_and_counts(use_level, curve_and_group, level):
    curve, group = curve_and_group
    use_level(level, curve)
    found = bulk_results(group)
    use_level("portable", curve)
    assert found == bulk_results(group)


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize("group", [G1, G2])
def test_results_too_near_the_modulus_for_the_quick_reduction(use_level, level, group):
    # With this curve's short top limb, one coordinate in a few thousand needs the exact reduction.
    # An unreduced one would be mistaken for another number, and spoil the product.
    use_level(level, "bls12_377")
    g, logs = group.generator(), rng("logs").scalars(1000)
    powers = g**logs
    use_level("portable", "bls12_377")
    assert product(powers) == g ** Fr(sum(map(int, logs)))


@pytest.mark.parametrize("name", [None, "", "auto"])
def test_the_best_real_level_is_the_default(use_level, monkeypatch, name):
    use_level("portable", "bn254")
    monkeypatch.delenv(VARIABLE) if name is None else monkeypatch.setenv(VARIABLE, name)
    use_curve("bn254")
    real = [level for level in LEVELS[:3] if level in _native.available_arithmetic()]
    assert _native.arithmetic() == real[-1]


@pytest.mark.parametrize("name", sorted({"fast", *LEVELS} - {*_native.available_arithmetic()}))
def test_a_level_that_cannot_run_is_refused(use_level, monkeypatch, name):
    use_level("portable", "bn254")
    monkeypatch.setenv(VARIABLE, name)
    cause = "this processor lacks" if name in LEVELS else "not a level"
    with pytest.raises(ValueError, match=f"{VARIABLE}={name} .*{cause}.* auto, portable"):
        use_curve("bn254")
    assert _native.arithmetic() == "portable"
