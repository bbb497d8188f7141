"""The backend's own map to the BN curves gives the points that mcl 3.08's gives."""

from hashlib import sha256

import pytest

from runner.sdk import G1, G2, use_curve


@pytest.mark.parametrize(
    ("name", "kind", "of_mcl"),
    [
        ("bn254", G1, "d26d94e7d2d30981"),
        ("bn254", G2, "b694b823cb55b955"),
        ("bn_snark", G1, "128819d8d46545d6"),
        ("bn_snark", G2, "dd1827be43994eff"),
    ],
)
def test_hashes_of_all_three_branches_and_both_signs_are_mcls(name, kind, of_mcl):
    use_curve(name)
    points = b"".join(bytes(kind.hash("test", bytes([k]))) for k in range(64))
    assert sha256(points).hexdigest().startswith(of_mcl)
