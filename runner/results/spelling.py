"""Names and values as rows spell them, from any form that a spec accepts.

What cannot be read comes back as it was typed, and so matches no row.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import Any

from runner.catalog.curves import curve_name, installed_curves
from runner.catalog.parameters import Parameter
from runner.inputs.quantities import format_share
from runner.inputs.text import BadValue, choose
from runner.units import format_parameter


def spelt_curve(text: str) -> str:
    """`BLS12-381` as `bls12_381`. Other names need only `fold`."""
    try:
        return curve_name(text, installed_curves())
    except BadValue:
        return text


def spelt_value(text: str, kind: str | None, stored: Collection[str]) -> str:
    """`1e6` as `1M`, `0.1` as `10%`, and `LAN` as the `lan` among the `stored` values."""
    if text in stored:
        return text
    declared: dict[str, Any] = {"kind": kind or "count", "min": "0"}
    try:
        if kind in ("choice", "profile"):
            return choose(text, stored, "stored")
        value = Parameter.model_construct(**declared).parse(text)
    except BadValue:
        return text
    return format_share(value) if isinstance(value, Fraction) else format_parameter(value, kind)
