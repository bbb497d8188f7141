"""Arithmetic over parameters, for the bounds, costs and memory on a card. It runs no code."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from runner.inputs.quantities import parse_bytes
from runner.inputs.text import BadValue

MAX_LENGTH = 200

# Everything is a float, so a huge power overflows at once instead of filling the memory.
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_UNARY: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "log": math.log2,
    "ceil": math.ceil,
    "floor": math.floor,
}
_EXTREMES: dict[str, Callable[[list[float]], float]] = {"min": min, "max": max}
_FIX = "Use numbers, parameters, + - * / ^, sqrt, log, ceil, floor, min and max, as in n * log(n)."
_TYPESET = str.maketrans(
    {"\u00b7": "*", "\u00d7": "*", "\u2212": "-", "\u00b2": "^2", "\u00b3": "^3"}
)
_SIZE = re.compile(r"(?<![\w.])\d[\d.]* ?[kmgt]i?b\b")
_LEADING_ZERO = re.compile(r"(?<![\w.])(?<!e[+-])0[\d_xob]")
# Python's parser would warn of a word that touches a number, or of an escape in a string.
_FOREIGN = re.compile(r"[^\w\s.,()*/+-]|(?<![\w.])[\d_.]++(?!e[+-]?\d)[^\W\d]")


class Overflow(BadValue):
    """The value is beyond 1e308, as opposed to undefined."""


def evaluate(formula: str, params: Mapping[str, object]) -> float:
    """The value of `formula`. Raises `BadValue` if it is malformed or has no finite value here."""
    return _finite(_parse(formula)[0], params)


def _finite(tree: ast.expr, params: Mapping[str, object]) -> float:
    try:
        value = _value(tree, params)
    except BadValue:
        raise
    except OverflowError:
        value = math.inf
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        kind = Overflow if value == math.inf else BadValue
        raise kind("has no finite value", "Keep its numbers below 1e308, and divide by no zero.")
    return value


def formula_names(formula: str) -> frozenset[str]:
    """The parameters that `formula` uses. Raises `BadValue` if it is malformed."""
    return _parse(formula)[1]


@lru_cache(maxsize=1024)
def _parse(formula: str) -> tuple[ast.expr, frozenset[str]]:
    if len(formula) > MAX_LENGTH:
        raise BadValue(f"is longer than {MAX_LENGTH} characters", "Simplify it.")
    source = formula.strip().lower().translate(_TYPESET).replace("^", "**")
    source = re.sub(r"\$\{(\w+)\}", r"(\1)", source)
    source = _SIZE.sub(lambda size: str(parse_bytes(size[0])), source)
    if _LEADING_ZERO.search(source):  # max(1,000, n) has three arguments
        raise BadValue(
            "has a number that starts with a zero", "Write 1,000 as 1000, and 010 as 10."
        )
    if _FOREIGN.search(source):
        raise BadValue("is not a formula", _FIX)
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        raise BadValue("is not a formula", _FIX) from None
    return tree, _names(tree)


def _names(node: ast.expr) -> frozenset[str]:
    if not (names := _names_below(node)):
        _finite(node, {})  # or a part such as 10^10^10 would void the formula for every case
    return names


def _names_below(node: ast.expr) -> frozenset[str]:
    """Also the gate: it refuses every construct that `_value` does not know."""
    match node:
        case ast.Constant(value) if type(value) in (int, float):
            return frozenset()
        case ast.Name(name):
            return frozenset([name])
        case ast.UnaryOp(ast.USub(), operand):
            return _names(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _names(left) | _names(right)
        case ast.Call(ast.Name(name), [argument], []) if name in _UNARY:
            return _names(argument)
        case ast.Call(ast.Name(name), [_, *_] as arguments, []) if name in _EXTREMES:
            return frozenset().union(*map(_names, arguments))
    raise BadValue("is not a formula", _FIX)


def _value(node: ast.expr, params: Mapping[str, object]) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(name):
            if not isinstance(value := params.get(name), int | float):
                raise BadValue(f"needs a number for {name}")
            return float(value)
        case ast.UnaryOp(_, operand):
            return -_value(operand, params)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left, params), _value(right, params))
        case ast.Call(ast.Name(name), arguments):
            values = [_value(argument, params) for argument in arguments]
            return float(_UNARY[name](values[0]) if name in _UNARY else _EXTREMES[name](values))
    raise AssertionError(ast.dump(node))
