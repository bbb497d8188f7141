"""Pairings on stored lines equal the plain ones."""

import pytest

from runner.sdk import (
    G1,
    G2,
    GT,
    Lines,
    Rng,
    multi_pairing,
    pair,
    read_counts,
    reset_counts,
    use_curve,
)

pytestmark = pytest.mark.usefixtures("pairing_curve")


# From ten plain pairs on, they are walked together in affine coordinates.
@pytest.mark.parametrize(("plain", "stored"), [(0, 1), (1, 1), (0, 5), (3, 2), (9, 1), (10, 1)])
def test_any_mix_of_plain_and_stored_pairs(plain, stored):
    rng = Rng(bytes(32))
    logs = [(rng.scalar(), rng.scalar()) for _ in range(plain + stored)]
    pairs = [(G1.generator() ** x, G2.generator() ** y) for x, y in logs]
    fixed = [(a, Lines(b)) for a, b in pairs[plain:]]
    reset_counts()
    result = multi_pairing(pairs[:plain], fixed)
    counts = read_counts()
    assert result == GT.generator() ** sum(x * y for x, y in logs)
    assert (counts.get("pairing", 0), counts["pairing_fixed"], counts["final_exp"]) == (
        plain,
        stored,
        1,
    )


def test_many_pairs_may_repeat_a_point_or_its_inverse_or_hold_the_identity():
    g, q = G1.generator(), G2.generator()
    logs = [(1, 1), (1, 1), (1, -1), (0, 5), (5, 0), *((x, 2) for x in range(2, 14))]
    result = multi_pairing([(g**x, q**y) for x, y in logs])
    assert result == GT.generator() ** sum(x * y for x, y in logs)


def test_an_identity_on_either_side_pairs_to_one():
    assert pair(G1.identity(), Lines(G2.generator())).is_identity()
    assert pair(G1.generator(), Lines(G2.identity())).is_identity()


def test_lines_of_another_curve_are_refused(pairing_curve):
    lines = Lines(G2.generator())
    use_curve("bn_snark" if pairing_curve == "bn254" else "bn254")
    with pytest.raises(RuntimeError, match="another curve"):
        pair(G1.generator(), lines)
