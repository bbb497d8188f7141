from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runner.sdk import (
    G1,
    G2,
    GT,
    Fr,
    Refused,
    Rows,
    Vector,
    Wire,
    from_bytes,
    has_pairing,
    read_counts,
    reset_counts,
    seal,
    to_bytes,
    unseal,
    use_curve,
)
from tests.support.plugins import rng

# Scalar, G1, G2, GT.
SIZES = {
    "bn254": [32, 32, 64, 384],
    "bn_snark": [32, 32, 64, 384],
    "bls12_381": [32, 48, 96, 576],
    "bls12_377": [32, 48, 96, 576],
    "p192": [24, 25],
    "p224": [28, 29],
    "p256": [32, 33],
    "p384": [48, 49],
    "p521": [66, 67],
    "ed25519": [32, 32],
    "composite_2x80": [20, 22, 22, 22],
}


def bn_prime(z):
    return 36 * z**4 + 36 * z**3 + 24 * z**2 + 6 * z + 1


def bls_prime(z):
    return (z - 1) ** 2 * (z**4 - z**2 + 1) // 3 + z


# The field's prime, the square of Fp2's generator, the curve's b, and the twist's as a quotient.
EQUATIONS = {
    "bn254": (bn_prime(-0x4080000000000001), -1, 2, ((2, 0), (1, 1))),
    "bn_snark": (bn_prime(4965661367192848881), -1, 3, ((3, 0), (9, 1))),
    "bls12_381": (bls_prime(-0xD201000000010000), -1, 4, ((4, 4), (1, 0))),
    "bls12_377": (bls_prime(0x8508C00000000001), -5, 1, ((1, 0), (0, 1))),
}


@dataclass
class Inner:
    name: str
    flag: bool


@dataclass
class Everything:
    n: int
    point: G1
    scalars: Vector[Fr]
    rows: Rows[G1]
    inner: list[Inner]
    both: tuple[bytes, G1]


def everything():
    g, scalars = G1.generator(), rng().scalars(5)
    return Everything(300, g**2, scalars, Rows(g**scalars), [Inner("é", True)], (b"\0", g))


def test_compressed_sizes(curve):
    groups = (G1, G2, GT) if has_pairing() else (G1,)
    values = [Fr(1), *(group.generator() for group in groups)]
    assert [len(bytes(value)) for value in values] == SIZES[curve]


def test_elements_round_trip(group):
    g = group.generator()
    for element in (group.identity(), g, g.inverse(), *(g ** rng().scalars(8))):
        assert group.from_bytes(bytes(element)) == element


def test_wrong_length_and_unreduced_coordinates_are_refused(group):
    data = bytes(group.generator())
    for wrong in (b"", data[:-1], data + b"\0", b"\xff" * len(data)):
        with pytest.raises(Refused):
            group.from_bytes(wrong)


def test_each_element_has_one_encoding(group):
    for element in (group.identity(), group.generator()):
        data = bytes(element)
        for position in (0, len(data) // 2, len(data) - 1):
            for bit in range(8):
                changed = bytearray(data)
                changed[position] ^= 1 << bit
                try:
                    assert group.from_bytes(bytes(changed)) != element
                except Refused:
                    continue


def test_scalar_at_the_order_is_refused(curve):
    size, r = len(bytes(Fr(1))), Fr.order()
    assert Fr.from_bytes((r - 1).to_bytes(size, "little")) == Fr(-1)
    with pytest.raises(Refused):
        Fr.from_bytes(r.to_bytes(size, "little"))


def encoded_x(curve, *coordinates):
    size = SIZES[curve][1]
    data = b"".join(value.to_bytes(size, "little") for value in coordinates)
    return bytes([data[-1] | 0x80]) + data[-2::-1] if curve == "bls12_381" else data


def is_square(value, p):
    return pow(value, (p - 1) // 2, p) == 1


def test_g1_takes_a_point_on_the_curve_only_if_it_is_in_the_subgroup(pairing_curve):
    p, _, b, _ = EQUATIONS[pairing_curve]
    whole_curve = pairing_curve.startswith("bn")
    for x in range(1, 30):
        if whole_curve and is_square(x**3 + b, p):
            assert not G1.from_bytes(encoded_x(pairing_curve, x)).is_identity()
        else:
            with pytest.raises(Refused):
                G1.from_bytes(encoded_x(pairing_curve, x))


def test_g2_refuses_points_of_the_twist_outside_the_subgroup(pairing_curve):
    p, square, _, ((b0, b1), (d0, d1)) = EQUATIONS[pairing_curve]

    def norm(real, imaginary):
        return real**2 - square * imaginary**2

    # x³ + b/d is a square in Fp2 if its norm is one in Fp. These x lie in Fp.
    on_twist = [
        x for x in range(1, 40) if is_square(norm(x**3 * d0 + b0, x**3 * d1 + b1) * norm(d0, d1), p)
    ]
    assert len(on_twist) > 5
    for x in on_twist:
        with pytest.raises(Refused):
            G2.from_bytes(encoded_x(pairing_curve, x, 0))


def test_gt_refuses_other_elements_of_its_field(pairing_curve):
    one, g = bytes(GT.identity()), bytes(GT.generator())
    doubled = bytes(2 * byte for byte in one)
    for outsider in (bytes(len(one)), doubled, one[: len(one) // 2] + g[len(g) // 2 :]):
        with pytest.raises(Refused):
            GT.from_bytes(outsider)


def test_struct_round_trips_and_every_shorter_prefix_is_refused():
    use_curve("bn254")
    data = to_bytes(everything())
    assert len(data) == 2 + 32 + 2 * (1 + 5 * 32) + (1 + 3 + 1) + (2 + 32)
    assert to_bytes(from_bytes(Everything, data)) == data
    for length in range(len(data)):
        with pytest.raises(Refused):
            from_bytes(Everything, data[:length])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, 394), st.binary(min_size=1, max_size=10))
def test_changed_bytes_are_refused_or_encode_what_was_read(position, patch):
    use_curve("bn254")
    data = to_bytes(everything())
    changed = data[:position] + patch + data[position + len(patch) :]
    try:
        read = from_bytes(Everything, changed)
    except Refused:
        return
    assert to_bytes(read) == changed


def test_huge_length_is_refused_before_anything_is_allocated():
    use_curve("bn254")
    with pytest.raises(Refused, match="end too soon"):
        from_bytes(Vector[G1], b"\xff" * 8 + b"\x7f")


def test_rows_decode_on_access_and_a_wire_remembers_which():
    use_curve("bn254")
    points = G1.generator() ** rng().scalars(100)
    wire = Wire(to_bytes(Rows(points)))
    reset_counts()
    rows = from_bytes(Rows[G1], wire)
    assert read_counts() == {}
    assert [rows[7], rows[42], rows[7]] == [points[7], points[42], points[7]]
    assert read_counts() == {"g1_decode": 2}

    reset_counts()
    eager = from_bytes(Rows[G1], wire.as_read())
    assert read_counts() == {"g1_decode": 2}
    assert eager[42] == points[42]
    assert read_counts() == {"g1_decode": 2}


def test_malformed_row_is_refused_when_it_is_read():
    use_curve("bn254")
    rows = from_bytes(Rows[G1], b"\2" + bytes(G1.generator()) + b"\xff" * 32)
    assert rows[0] == G1.generator()
    with pytest.raises(Refused):
        rows[1]


@pytest.mark.parametrize("size", [0, 1, 64, 100_000])
def test_box_opens_only_unchanged_and_with_its_secret(size):
    message = rng().bytes(size)
    box = seal(b"secret", message, b"label")
    assert len(box) == size + 16
    assert unseal(b"secret", box, b"label") == message
    for arguments in (
        (b"secret!", box, b"label"),
        (b"secret", box, b""),
        (b"secret", box[:-1], b"label"),
        (b"secret", bytes([box[0] ^ 1]) + box[1:], b"label"),
    ):
        with pytest.raises(Refused):
            unseal(*arguments)


def power_in_fp12(element, exponent, p, square, real):
    """Of coefficients of 1, w, ..., w¹¹, where w⁶ = real + i and i² = square."""

    def times(a, b):
        product = [0] * 23
        for j, x in enumerate(a):
            for k, y in enumerate(b):
                product[j + k] += x * y
        for k in range(22, 11, -1):
            product[k - 6] += 2 * real * product[k]
            product[k - 12] += (square - real**2) * product[k]
        return [value % p for value in product[:12]]

    result = element
    for bit in bin(exponent)[3:]:
        result = times(result, result)
        if bit == "1":
            result = times(result, element)
    return result


@pytest.mark.parametrize(("name", "real"), [("bn254", 1), ("bn_snark", 9), ("bls12_377", 0)])
def test_gt_refuses_the_rest_of_the_cyclotomic_subgroup(name, real):
    use_curve(name)
    p, square, *_ = EQUATIONS[name]

    def encoded(x):
        parts = ((x[k] + real * x[k + 6], x[k + 6]) for k in (0, 2, 4, 1, 3, 5))
        return b"".join(encoded_x(name, a % p, b) for a, b in parts)

    outsider = power_in_fp12(range(1, 13), (p**6 - 1) * (p**2 + 1), p, square, real)
    member = power_in_fp12(outsider, (p**4 - p**2 + 1) // Fr.order(), p, square, real)
    squared = power_in_fp12(member, 2, p, square, real)
    assert bytes(GT.from_bytes(encoded(member)) ** 2) == encoded(squared)
    with pytest.raises(Refused):
        GT.from_bytes(encoded(outsider))
