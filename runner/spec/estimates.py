"""Rough time and memory of a job, from its card. They order, place and refuse jobs."""

import re
from functools import cache

from runner.catalog.cards import cost_formula
from runner.catalog.parameters import as_numbers
from runner.catalog.schemes import Scheme
from runner.inputs.formula import Overflow, evaluate
from runner.inputs.text import BadValue
from runner.jobs import Case, Params

_START_SECONDS = 1.0
_SECONDS_PER_UNIT = 10e-6
INTERPRETER_BYTES = 100 * 2**20
_MESSAGE_COPIES = 9  # plaintext, ciphertext, its bytes and decryption, on both sides of the binding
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
    terms = _terms(f"{scheme.card.memory or 0} + {_MESSAGE_COPIES} * message_size")
    points = (as_numbers(case.params) for case in cases)
    return INTERPRETER_BYTES + max(int(sum(_amount(term, at) for term in terms)) for at in points)


@cache
def _terms(formula: str) -> list[str]:
    """Those of its outermost sum, so that an option that is left out drops only its own."""
    terms = [""]
    for part in re.split(r"(?<![\d.][eE])\+", formula):
        is_open = terms[-1].count("(") > terms[-1].count(")")
        terms[-1:] = [f"{terms[-1]}+{part}"] if is_open else [terms[-1], part]
    return terms[1:]


def _amount(formula: str, params: Params) -> float:
    """Zero where it names a parameter that is left out. One that overflows is beyond any host."""
    try:
        return min(max(evaluate(formula, params), 0.0), _MOST)
    except Overflow:
        return _MOST
    except BadValue:
        return 0.0
