"""Rough time and memory of a job, from its card. They order, place and refuse jobs."""

from runner.catalog.cards import cost_formula
from runner.catalog.schemes import Scheme
from runner.inputs.formula import evaluate, formula_names
from runner.inputs.text import BadValue
from runner.jobs import Case, Params

_START_SECONDS = 1.0
_SECONDS_PER_UNIT = 10e-6
INTERPRETER_BYTES = 100 * 2**20
_MESSAGE_COPIES = 6  # plaintext, ciphertext and decryption, on both sides of the binding
_MOST = 2.0**80
_SHARED = ("setup", "keygen")  # a job runs them whether or not it reports them


def expected_seconds(scheme: Scheme, cases: list[Case]) -> float:
    units = 0.0
    for name, cost in scheme.card.costs.items():
        if name in scheme.family.operations:
            paying = cases[:1] if name in _SHARED else [c for c in cases if name in c.reports]
            formula = cost_formula(cost)
            units += sum(_amount(formula, case.params) for case in paying)
    return _START_SECONDS + _SECONDS_PER_UNIT * units


def expected_memory(scheme: Scheme, cases: list[Case]) -> int:
    formula = scheme.card.memory or "0"
    return INTERPRETER_BYTES + max(
        int(_amount(formula, case.params) + _MESSAGE_COPIES * _amount("message_size", case.params))
        for case in cases
    )


def _amount(formula: str, params: Params) -> float:
    """Zero where it names a parameter that is left out. One that overflows is beyond any host."""
    try:
        return min(max(evaluate(formula, params), 0.0), _MOST)
    except BadValue:
        numbers = [params.get(name) for name in formula_names(formula)]
        overflowed = numbers and all(isinstance(n, int | float) and n > 1 for n in numbers)
        return _MOST if overflowed else 0.0
