"""The backend's own membership tests and hash on BLS12-381, against py_ecc."""

import hashlib

import pytest
from py_ecc import optimized_bls12_381 as reference
from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature
from py_ecc.bls.hash_to_curve import hash_to_G2, map_to_curve_G1, map_to_curve_G2
from py_ecc.optimized_bls12_381.optimized_pairing import exp_by_p

from runner.sdk import G1, G2, GT, Refused, use_curve

P, R, Z = reference.field_modulus, reference.curve_order, -0xD201000000010000
G1_COFACTOR = (Z - 1) ** 2 // 3
G2_COFACTOR = (Z**8 - 4 * Z**7 + 5 * Z**6 - 4 * Z**4 + 6 * Z**3 - 4 * Z**2 - 4 * Z + 13) // 9


@pytest.fixture(autouse=True)
def on_the_curve():
    use_curve("bls12_381")


def of_prime_order(prime, cofactor, point_for):
    while cofactor % prime == 0:
        cofactor //= prime
    points = (reference.multiply(point_for(seed), R * cofactor) for seed in range(1, 9))
    point = next(each for each in points if not reference.is_inf(each))
    assert reference.is_inf(reference.multiply(point, prime))
    return point


def expect_only_the_member(group, encode, member, small):
    assert group.from_bytes(encode(member)) == group.generator()
    for outsider in (small, reference.add(member, small)):
        with pytest.raises(Refused):
            group.from_bytes(encode(outsider))


@pytest.mark.parametrize("prime", [3, 11, 10177, 859267, 52437899])
def test_g1_refuses_a_part_of_small_order(prime):
    small = of_prime_order(prime, G1_COFACTOR, lambda seed: map_to_curve_G1(reference.FQ(seed)))
    expect_only_the_member(G1, G1_to_pubkey, reference.G1, small)


@pytest.mark.parametrize("prime", [13, 23, 2713])
def test_g2_refuses_a_part_of_small_order(prime):
    small = of_prime_order(prime, G2_COFACTOR, lambda x: map_to_curve_G2(reference.FQ2((x, 1))))
    expect_only_the_member(G2, G2_to_signature, reference.G2, small)


def encode_gt(element):
    """py_ecc's basis is 1, w, ..., w¹¹ with w⁶ = 1 + i."""
    low, high = element.coeffs[:6], element.coeffs[6:]
    parts = (part for k in (0, 2, 4, 1, 3, 5) for part in (high[k], low[k] + high[k]))
    return b"".join((part % P).to_bytes(48) for part in parts)


def test_gt_refuses_the_rest_of_the_cyclotomic_subgroup():
    element = conjugate = reference.FQ12(range(1, 13))
    for _ in range(6):
        conjugate = exp_by_p(conjugate)
    unitary = conjugate / element
    cyclotomic = exp_by_p(exp_by_p(unitary)) * unitary
    member = cyclotomic ** ((P**4 - P**2 + 1) // R)
    assert bytes(GT.from_bytes(encode_gt(member)) ** 2) == encode_gt(member * member)
    for outsider in (unitary, cyclotomic):
        with pytest.raises(Refused):
            GT.from_bytes(encode_gt(outsider))


@pytest.mark.parametrize("length", range(0, 160, 32))
def test_g2_hashes_as_rfc_9380_says(length):
    domain, message = "QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_", b"a" * length
    expected = hash_to_G2(message, domain.encode(), hashlib.sha256)
    assert bytes(G2.hash(domain, message)) == G2_to_signature(expected)
