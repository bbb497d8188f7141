import pytest

from runner import _native
from runner.sdk import G1, G2, GT, use_curve

PAIRING_CURVES = ["bn254", "bn_snark", "bls12_381", "bls12_377"]
NIST_CURVES = ["p192", "p224", "p256", "p384", "p521"]
# A toy of composite order. Real sizes are too slow for tests that run on every curve.
COMPOSITE_CURVE = "composite_2x80"
CURVES = [*PAIRING_CURVES, *NIST_CURVES, "ed25519", COMPOSITE_CURVE]
GROUPS = [(curve, G1) for curve in CURVES] + [(c, g) for c in PAIRING_CURVES for g in (G2, GT)]
GROUPS.append((COMPOSITE_CURVE, GT))
VARIABLE = "PAIRBENCH_ARITHMETIC"
LEVELS = ["portable", "avx512", "ifma", "ifma_emulated"]


@pytest.fixture(params=CURVES)
def curve(request):
    use_curve(request.param)
    return request.param


@pytest.fixture(params=PAIRING_CURVES)
def pairing_curve(request):
    use_curve(request.param)
    return request.param


@pytest.fixture(params=GROUPS, ids=lambda pair: f"{pair[0]}-{pair[1].__name__}")
def group(request):
    use_curve(request.param[0])
    return request.param[1]


@pytest.fixture
def use_level(monkeypatch):
    def use(level, curve):
        if level not in _native.available_arithmetic():
            pytest.skip(f"this processor cannot run {level}")
        monkeypatch.setenv(VARIABLE, level)
        use_curve(curve)
        assert _native.arithmetic() == level

    yield use
    monkeypatch.undo()
    use_curve("bn254")
