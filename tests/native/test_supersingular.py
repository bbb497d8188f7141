"""The supersingular curves against PARI/GP, against their algebra, and against bad input.

pari/pairings.gp says how its values were computed. test_wide_field.py tests the multipliers alone.
"""

import hashlib
import json
from itertools import combinations, count
from math import gcd, prod
from pathlib import Path

import pytest

from runner import _native
from runner.sdk import (
    G1,
    G2,
    GT,
    ColumnTable,
    Fr,
    Lines,
    Refused,
    Set,
    SharedBases,
    Table,
    Tables,
    Vector,
    as_g1,
    as_g2,
    evaluate,
    final_exp,
    from_roots,
    has_symmetric_pairing,
    miller_loop,
    multi_pairing,
    multi_pow,
    multiply_polynomials,
    pair,
    product,
    read_counts,
    reset_counts,
    use_curve,
)
from tests.support.curves import LEVELS
from tests.support.plugins import rng

PARI = {
    name: {key: [int(number, 16) for number in numbers] for key, numbers in values.items()}
    for name, values in json.loads(
        (Path(__file__).parent / "pari/pairings.json").read_text()
    ).items()
}
TOYS = ["composite_3x16", "composite_2x96"]
SMALL = [*TOYS, "composite_2x512", "ss1536"]


class Curve:
    """Puts a given curve in use, and encodes coordinates without the backend's help."""

    def __init__(self, order, cofactor=None, name="composite_given"):
        if cofactor is None:
            cofactor = next(
                h for h in count(4, 4) if gcd(h, order) == 1 and is_prime(h * order - 1)
            )
        self.order, self.p = order, cofactor * order - 1
        self.size = self.p.bit_length() // 8 + 1
        _native.use_curve(name, *(() if name == "ss1536" else (order, cofactor)))

    def encode(self, first, second):
        return (first | second % 2 << 8 * self.size - 1).to_bytes(self.size, "little")

    def is_square(self, number):
        return pow(number, (self.p - 1) // 2, self.p) == 1


def is_prime(number):
    return all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7))


def pari_curve(name):
    return Curve(prod(PARI[name]["factors"]), *PARI[name]["cofactor"], name)


def accepts(group, data):
    try:
        return bytes(group.from_bytes(data)) == data or pytest.fail("a second encoding")
    except Refused:
        return False


def test_known_answer():
    curve = Curve((2**32 - 5) * (2**32 - 17), 332)
    p = G1.from_bytes(curve.encode(1299517148525365950405, 2597513651772354640859))
    q = G2.from_bytes(curve.encode(4704051792020175647849, 5216784423174704479942))
    assert bytes(pair(p, q)) == curve.encode(3334815765400786134772, 3715173135835922750760)


@pytest.mark.parametrize("name", PARI)
def test_pairing_and_powers_agree_with_pari(name):
    curve, values = pari_curve(name), PARI[name]
    p, q = G1.from_bytes(curve.encode(*values["P"])), G2.from_bytes(curve.encode(*values["Q"]))
    [k], result = values["k"], pair(p, q)
    assert bytes(result) == curve.encode(*values["pairing"])
    assert pair(p, Lines(q)) == result == GT.from_bytes(bytes(result))
    assert bytes(p**k) == curve.encode(*values["P^k"])
    assert bytes(result**k) == curve.encode(*values["pairing^k"])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["composite_2x512", "ss1536"])
def test_every_level_of_arithmetic_agrees_with_pari(use_level, level, name):
    use_level(level, "bn254")
    test_pairing_and_powers_agree_with_pari(name)


def test_another_level_of_arithmetic_is_another_curve(use_level):
    use_level("portable", "ss1536")
    g = G1.generator()
    use_level("avx512", "ss1536")
    with pytest.raises(RuntimeError, match="another curve"):
        g**2


@pytest.mark.slow
def test_an_order_of_the_most_words():
    Curve((2**8191 + 1912) // 8, 8)
    g, k = G1.generator(), rng().scalar()
    assert pair(g**k, G2.generator()) == GT.generator() ** k != GT.identity()


def test_ss1536_follows_its_rule():
    order = next(n for a in count(1) if is_prime(n := 2**255 + 2**a + 1))
    seed = int.from_bytes(hashlib.shake_256(b"pairbench ss1536").digest(192), "big") | 2**1535
    p = _native.first_prime((seed // (4 * order) + 1) * 4 * order - 1, 4 * order)
    # The backend's p is the one for which it agrees with PARI.
    assert (pari_curve("ss1536").p, Fr.order()) == (p, order)
    assert p.bit_length() == 1536
    assert [len(bytes(group.generator())) for group in (G1, G2, GT)] == [193] * 3


@pytest.mark.parametrize("name", SMALL)
def test_pairing_is_bilinear_and_symmetric(name):
    pari_curve(name)
    a, b, c = (G1.hash("test", label) for label in (b"a", b"b", b"c"))
    x, y = rng().scalars(2)
    base = pair(a, as_g2(b))
    assert pair(a**x, as_g2(b) ** y) == base ** (x * y) != base
    assert pair(a * c, as_g2(b)) == base * pair(c, as_g2(b))
    assert pair(b, as_g2(a)) == base
    assert pair(a.inverse(), as_g2(b)) == base.inverse()
    assert pair(G1.generator(), G2.generator()) == GT.generator()


@pytest.mark.parametrize("name", SMALL)
def test_pairing_is_not_degenerate_in_any_subgroup(name):
    curve = pari_curve(name)
    for prime in PARI[name]["factors"]:
        assert not (GT.generator() ** (curve.order // prime)).is_identity()


@pytest.mark.parametrize("name", [*TOYS, "composite_2x512", "composite_2x1536"])
def test_distinct_subgroups_pair_to_one(name):
    curve = pari_curve(name)
    parts = [G1.generator() ** (curve.order // prime) for prime in PARI[name]["factors"]]
    assert not pair(parts[0], as_g2(parts[0])).is_identity()
    for a, b in combinations(parts, 2):
        assert not b.is_identity()
        assert pair(a, as_g2(b)).is_identity()


@pytest.mark.parametrize("large", [1, 2**521 - 1], ids=["no_table", "table"])
def test_loops_that_meet_the_identity_or_their_own_point(large):
    small = (3, 5, 7, 11, 13, 37, 101)
    curve = Curve(prod(small) * large)
    points = [G1.hash("test", bytes([i])) for i in range(3)]
    for point in points:
        base = pair(point, as_g2(points[0]))
        for prime in small:
            k = curve.order // prime
            part = as_g2(point**k)
            assert pair(points[0], part) == pair(points[0], Lines(part)) == base**k
            assert part ** (k + 12345) == part ** ((k + 12345) % prime)


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize(("plain", "stored"), [(3, 0), (0, 2), (2, 2)])
def test_products_and_stored_lines_equal_plain_pairings(name, plain, stored):
    pari_curve(name)
    draws = rng()
    pairs = [
        (G1.generator() ** draws.scalar(), G2.generator() ** draws.scalar())
        for _ in range(plain + stored)
    ]
    fixed = [(a, Lines(b)) for a, b in pairs[plain:]]
    expected = prod((pair(a, b) for a, b in pairs), start=GT.identity())
    assert multi_pairing(pairs[:plain], fixed) == expected
    assert final_exp(miller_loop(pairs[:plain], fixed)) == expected
    assert multi_pairing([pairs[0], (pairs[0][0].inverse(), pairs[0][1])]).is_identity()


@pytest.mark.parametrize("name", ["composite_2x96", "composite_2x512"])
@pytest.mark.parametrize("group", [G1, GT])
def test_powers_of_every_length_and_sign(name, group):
    curve = pari_curve(name)
    base = group.generator() ** 12345
    bits = int(rng().scalar()) | 1 << curve.order.bit_length() - 2
    expected, k = group.identity(), 0
    for length, bit in enumerate(f"{bits:b}"):
        expected, k = expected * expected, 2 * k + int(bit)
        if bit == "1":
            expected *= base
        if length < 70 or length % 61 == 0:
            assert base**k == expected == (base**-k).inverse()


@pytest.mark.parametrize(("order", "cofactor"), [(11 * 13, 4), (5 * 7, 24), (3 * 5, 16)])
@pytest.mark.parametrize("group", [G1, GT])
def test_of_all_encodings_exactly_the_group_is_accepted(order, cofactor, group):
    curve = Curve(order, cofactor)
    encodings = [curve.encode(x, sign) for x in range(4 * curve.p) for sign in (0, 1)]
    members = [group.from_bytes(data) for data in encodings if accepts(group, data)]
    assert len(members) == order
    assert all((member ** (order // 2)) ** 2 * member == group.identity() for member in members)


@pytest.mark.parametrize("name", TOYS)
def test_points_with_a_part_of_small_order_are_refused(name):
    curve = pari_curve(name)
    assert len(PARI[name]["outsiders"]) > 5
    for x in PARI[name]["outsiders"]:
        assert not accepts(G1, curve.encode(x, 1))
        assert x == 0 or not accepts(G1, curve.encode(x, 0))


@pytest.mark.parametrize("name", ["composite_2x512", "ss1536", "composite_2x1536"])
def test_outsiders_are_refused_at_real_size(name):
    curve = pari_curve(name)
    p, (x, y), (a, b) = curve.p, PARI[name]["P"], PARI[name]["pairing"]
    assert bytes(G1.identity()) == curve.encode(0, 0)
    assert accepts(G1, curve.encode(x, y + 1))
    # Of order 2; off the curve; P plus (0, 0); not reduced.
    for wrong in (0, 1, p - 1, p - x, -pow(x, -1, p) % p, x + p):
        assert not accepts(G1, curve.encode(wrong, 1))

    other_norm = next(t for t in count(2) if not curve.is_square(1 - t * t))
    # With no b that gives norm 1; i; -1; 1 with a sign; of order 2N; not reduced.
    for wrong in ((other_norm, 0), (0, 1), (p - 1, 0), (1, 1), (p - a, b), (a + p, b)):
        assert not accepts(GT, curve.encode(*wrong))


@pytest.mark.parametrize("name", ["composite_2x96", "composite_2x512", "composite_9x400"])
def test_scalars_agree_with_integers_and_only_units_have_inverses(name):
    n, prime = pari_curve(name).order, PARI[name]["factors"][0]
    values = [1, 2, n - 1, n // 2, 2**64, 2**112 - 1, *map(int, rng().scalars(4))]
    for a in (0, prime, *values):
        assert Fr.from_bytes(bytes(Fr(a))) == Fr(a)
        for b in values:
            assert [int(Fr(a) + b), int(Fr(a) - b)] == [(a + b) % n, (a - b) % n]
            assert [int(Fr(a) * b), int(Fr(a) / b)] == [a * b % n, a * pow(b, -1, n) % n]
    assert Fr(prime) * (n // prime) == Fr(0)
    with pytest.raises(Refused, match="shares a factor"):
        Fr(1) / prime


@pytest.mark.parametrize("name", ["composite_2x512", "composite_9x400"])
def test_long_polynomials_over_a_composite_order(name):
    n = pari_curve(name).order
    roots, x = rng().scalars(70), rng("x").scalar()
    p, largest = from_roots(roots), Vector([Fr(-1)] * 60)
    assert int(evaluate(p, x)) == prod(int(x - root) for root in roots) % n
    assert evaluate(multiply_polynomials(p, largest), x) == evaluate(p, x) * evaluate(largest, x)


@pytest.mark.parametrize("group", [G1, GT])
def test_toolbox_on_a_wide_field(group):
    pari_curve("composite_2x512")
    g, draws = group.generator(), rng()
    table = Table(g, 64)
    logs = Vector([Fr(0), Fr(1), Fr(1), Fr(-1), *draws.scalars(46)])
    scalars = Vector([Fr(3), Fr(-1), Fr(1), Fr(0), *draws.scalars(46)])
    bases = table**logs
    assert [table**k for k in logs[:6]] == list(bases[:6]) == [g**k for k in logs[:6]]
    assert bases[:6] ** scalars[:6] == table ** (logs * scalars)[:6]
    for size in (2, 9, 17, 50):
        assert product(bases[:size]) == g ** sum(logs[:size], Fr(0))
        assert multi_pow(bases[:size], scalars[:size]) == g ** sum((logs * scalars)[:size], Fr(0))
    for size in (5, 8):
        assert Tables(bases[:size]) ** scalars[:size] == table ** (logs * scalars)[:size]
    rows = [scalars[start : start + 2] for start in range(8)]
    expected = [multi_pow(bases[4:6], row) for row in rows]
    assert list(SharedBases(bases[4:6], len(rows)).multi_pow(rows)) == expected
    assert list(ColumnTable(bases[:9]).row_products(Set.all(18))) == [product(bases[:9])] * 2


def test_g1_and_g2_are_one_group_with_counts_of_their_own():
    pari_curve("composite_2x96")
    a = G1.generator() ** 5
    assert has_symmetric_pairing()
    assert as_g2(a) == G2.generator() ** 5 == G2.from_bytes(bytes(a))
    reset_counts()
    assert as_g1(as_g2(a) ** 2 * as_g2(a)) == a**3
    assert read_counts() == {"g1_mul": 1, "g2_mul": 1, "g2_add": 1}


def test_an_asymmetric_curve_converts_nothing():
    use_curve("bn254")
    assert not has_symmetric_pairing()
    with pytest.raises(RuntimeError, match="bn254 has no symmetric pairing"):
        as_g2(G1.generator())


def test_the_pairing_that_makes_a_large_generator_is_counted_once():
    Curve((2**607 - 1) * (2**521 - 1))
    reset_counts()
    assert GT.generator() == GT.generator() != GT.identity()
    assert read_counts() == {"pairing": 1, "final_exp": 1}


def test_another_seed_is_another_curve():
    use_curve("composite_2x32", 1)
    order, g, lines = Fr.order(), G1.generator(), Lines(G2.generator())
    use_curve("composite_2x32", 2)
    assert Fr.order() != order
    for stale in (lambda: g**2, lambda: pair(G1.generator(), lines)):
        with pytest.raises(RuntimeError, match="another curve"):
            stale()
    use_curve("composite_2x32", 1)
    assert pair(g, lines) == GT.generator()


@pytest.mark.parametrize(
    ("order", "cofactor", "reason"),
    [
        (0, 0, "come from a seed"),
        (35, 0, "multiple of 4"),
        (35, 6, "multiple of 4"),
        (35, 20, "shares no factor"),
        (70, 4, "shares no factor"),
        (35, 8, "a prime"),
        (2**8192 + 1, 4, "at most 8192 bits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_parameters_that_give_no_curve_are_refused(order, cofactor, reason):
    with pytest.raises(ValueError, match=reason):
        _native.use_curve("composite_given", order, cofactor)
