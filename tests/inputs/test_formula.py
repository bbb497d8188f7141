import pytest

from runner.inputs.formula import Overflow, evaluate
from runner.inputs.text import BadValue


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 * n^2 + 1", 513),
        ("n ** 0.5 - -1", 5),
        ("N * log(n) / sqrt(n)", 16),
        ("max(1, min(n, 3), ceil(n / 5))", 4),
    ],
)
def test_formula_follows_the_rules_of_arithmetic(formula, value):
    assert evaluate(formula, {"n": 16}) == value


@pytest.mark.parametrize(
    "formula",
    [
        *("n.real", "abs(n)", "[n]", "'n' * 9", "n if n else 1", "n +", "", "sqrt(1, 2)"),
        *("m", "label", "1 / 0", "log(0)", "(-1) ^ 0.5", "9^9^9^9", "1e999", "-" * 5000 + "1"),
    ],
    ids=lambda formula: formula[:20],
)
def test_anything_but_finite_arithmetic_is_refused(formula):
    with pytest.raises(BadValue):
        evaluate(formula, {"n": 16, "label": "text"})


def test_overflow_is_told_from_an_undefined_value():
    with pytest.raises(Overflow):
        evaluate("2^n", {"n": 5000})
    with pytest.raises(BadValue) as caught:
        evaluate("1 / n", {"n": 0})
    assert not isinstance(caught.value, Overflow)
