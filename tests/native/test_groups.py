import hashlib

import pytest

from runner.sdk import (
    G1,
    G2,
    GT,
    ColumnTable,
    Fr,
    Table,
    Vector,
    multi_pairing,
    multi_pow,
    pair,
    read_counts,
    reset_counts,
    use_curve,
)
from tests.support.plugins import rng


def test_scalars_agree_with_integers(curve):
    r = Fr.order()
    values = [0, 1, 2, r - 1, r - 2, r // 2, 2**64 - 1, 2**128, *map(int, rng().scalars(6))]
    for a in values:
        for b in values:
            assert int(Fr(a) + b) == (a + b) % r
            assert int(a - Fr(b)) == (a - b) % r
            assert int(Fr(a) * b) == a * b % r
            if b:
                assert int(Fr(a) / b) == a * pow(b, -1, r) % r
    assert int(Fr(-5)) == r - 5
    assert int(Fr(3) ** 1000) == pow(3, 1000, r)


def test_group_laws_hold(group):
    g, one = group.generator(), group.identity()
    x, y = rng().scalars(2)
    a, b = g**x, g**y
    assert not g.is_identity()
    assert a * b == b * a == g ** (x + y)
    assert a * a == g ** (2 * x)
    assert a / a == a * a.inverse() == one == g**0 == one**x
    assert a * one == one * a == a != b
    assert g**-1 == g.inverse()
    assert a**y == b**x


def test_pairing_is_bilinear_and_not_degenerate(pairing_curve):
    g, q = G1.generator(), G2.generator()
    x, y, z = rng().scalars(3)
    assert pair(g, q) == GT.generator() != GT.identity()
    assert pair(g**x, q**y) == GT.generator() ** (x * y)
    pairs = [(g**x, q**y), (G1.identity(), q), (g**z, q), (g, G2.identity())]
    assert multi_pairing(pairs) == GT.generator() ** (x * y + z)
    assert multi_pairing([]) == GT.identity()
    assert multi_pairing([(g**x, q**y)] * 19) == GT.generator() ** (19 * x * y)


def test_hashes_depend_on_domain_and_message_and_lie_in_the_group(group):
    if group is GT:
        with pytest.raises(RuntimeError, match="no hash"):
            GT.hash("a", b"b")
        return
    points = [group.hash(*both) for both in (("a", b"bc"), ("ab", b"c"), ("a", b"bd"), ("a", b""))]
    assert len(set(points)) == 4
    assert points[0] == group.hash("a", b"bc")
    assert all(group.from_bytes(bytes(point)) == point for point in points)


def test_p256_agrees_with_the_key_pair_of_rfc_6979():
    use_curve("p256")
    secret = 0xC9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721
    public = "0360fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
    assert bytes(G1.generator() ** secret).hex() == public
    assert bytes(Table(G1.generator()) ** secret).hex() == public


def test_bls12_381_hashes_as_rfc_9380_says():
    use_curve("bls12_381")
    point = G1.hash("QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_", b"abc")
    x = int.from_bytes(bytes(point), "big") % 2**381
    assert f"{x:096x}".startswith(
        "03567bc5ef9c690c2ab2ecdf6a96ef1c139cc0b2f284dca0a9a7943388a49a3a"
    )


def test_bn_snark_is_ethereums_curve_and_bn254_is_not():
    ethereum = 21888242871839275222246405745257275088548364400416034343698204186575808495617
    use_curve("bn_snark")
    assert Fr.order() == ethereum
    use_curve("bn254")
    assert Fr.order() != ethereum


def test_mixing_groups_is_a_type_error():
    use_curve("bn254")
    g, q, k = G1.generator(), G2.generator(), Fr(2)
    for mixed in (
        lambda: g * q,
        lambda: g / GT.generator(),
        lambda: g * k,
        lambda: g**g,
        lambda: pair(q, g),
        lambda: pair(g, g),
        lambda: Vector([g, q]),
        lambda: Vector([g]) * Vector([q]),
        lambda: multi_pow(Vector([g]), Vector([g])),
    ):
        with pytest.raises(TypeError):
            mixed()


def test_value_from_another_curve_is_refused_until_that_curve_returns():
    use_curve("bn254")
    g = G1.generator()
    many, table, cube = Vector([g]), Table(g), bytes(g**3)
    use_curve("p521")
    for stale in (lambda: g**3, lambda: many[0], lambda: table**3, lambda: bytes(g)):
        with pytest.raises(RuntimeError, match="another curve"):
            stale()
    with pytest.raises(RuntimeError, match="p521 has no pairing"):
        G2.generator()
    use_curve("bn254")
    assert bytes(g**3) == cube


def test_operations_are_counted():
    use_curve("bn254")
    g, q, scalars = G1.generator(), G2.generator(), rng().scalars(40)
    table = Table(g)
    reset_counts()
    points = table**scalars
    multi_pairing([(g**2 * g, q), (multi_pow(points, scalars), q**3), (table**5, q)])
    assert read_counts() == {
        "g1_add": 1,
        "g1_mul": 1,
        "g1_fixed": 1,
        "g1_fixed_batch": 40,
        "g1_msm": 1,
        "g1_msm_terms": 40,
        "g2_mul": 1,
        "pairing": 3,
        "final_exp": 1,
    }


def test_a_table_counts_its_entries_and_the_squarings_between_its_windows():
    use_curve("bn254")
    reset_counts()
    Table(GT.generator())  # 32 windows of 8 bits, with signed digits
    assert read_counts() == {
        "gt_sum": 31 * 8,
        "gt_table_entries": 32 * 128,
        "gt_table_bytes": 32 * 128 * 12 * 48,
        "gt_table_limit": 20 * 4096,  # with 14 bits, 19 windows would pass 48 MiB
    }


@pytest.mark.parametrize(
    "build",
    [lambda g: Table(g, 10**9), lambda g: ColumnTable(Vector([g] * 4096))],
    ids=["powers", "subsets"],
)
def test_a_table_for_much_work_comes_near_its_limit_and_stays_within_it(build):
    use_curve("bn254")
    reset_counts()
    build(G1.generator())
    counts = read_counts()
    assert 0.5 < counts["g1_table_entries"] / counts["g1_table_limit"] <= 1


def test_generator_repeats_for_a_seed_and_spreads_evenly():
    assert rng(1).bytes(2000) == rng(1).bytes(2000) != rng(2).bytes(2000)
    stream = rng().bytes(4096)
    assert len({hashlib.sha256(stream[i : i + 64]).digest() for i in range(0, 4096, 64)}) == 64
    draws = rng()
    tallies = [0] * 6
    for _ in range(6000):
        tallies[draws.below(6)] += 1
    assert all(880 < tally < 1120 for tally in tallies)
