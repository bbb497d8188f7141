"""`pairbench curves`: each curve's sizes and security, or the modulus that a level needs."""

from argparse import Namespace
from functools import partial
from typing import Any

from runner.catalog.curves import Curve, curve_name, export_curves, read_curves
from runner.catalog.estimator import least_prime_bits
from runner.catalog.moduli import PRIMES, Modulus
from runner.cli.arguments import VerbParser, read_flag
from runner.inputs.quantities import parse_count
from runner.render.terminal.view import print_json, print_view
from runner.views.curves import curves_view, moduli_view

_USUAL_LEVELS = (128, 192, 256)
_LEVELS = range(56, 513)


def _parse(arguments: list[str]) -> Namespace:
    parser = VerbParser("curves", "List the curves, with their element sizes and their security.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="only these, such as composite_4x815 or rsa4096"
    )
    parser.add_argument(
        "--security",
        type=read_flag("--security", partial(parse_count, allow_zero=True)),
        metavar="BITS",
        help="only those of this nominal level or more",
    )
    parser.add_argument(
        "--moduli",
        action="store_true",
        help="estimate the length of a modulus and its primes, for --security or the usual levels",
    )
    parser.add_format("table", "json")
    options = parser.parse_args(arguments)
    if options.security is not None and options.security not in _LEVELS:
        parser.error(
            f"--security {options.security} is not from {_LEVELS[0]} to {_LEVELS[-1]} bits"
        )
    if options.moduli and options.names:
        parser.error("--moduli takes no names")
    return options


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    if options.moduli:
        levels = [options.security] if options.security else _USUAL_LEVELS
        moduli = [_modulus_row(level, primes) for level in levels for primes in PRIMES]
        if options.format == "json":
            print_json(moduli)
        else:
            print_view(moduli_view(moduli))
        return 0
    curves = _chosen(options.names, options.security or 0)
    if options.format == "json":
        print_json(export_curves(curves))
    elif curves:
        print_view(curves_view(curves))
    else:
        print(f"No curve reaches {options.security} bits.")
    return 0


def _chosen(typed: list[str], level: int) -> dict[str, Curve]:
    curves = read_curves()
    read = read_flag("", lambda text: curve_name(text, curves))
    names = list(map(read, filter(None, ",".join(typed).split(","))))
    chosen = {name: curves[name] for name in names or list(curves)}
    return {name: curve for name, curve in chosen.items() if curve.security >= level}


def _modulus_row(level: int, primes: int) -> dict[str, Any]:
    row: dict[str, Any] = {"security": level, "primes": primes}
    for end, cautious in (("min", False), ("max", True)):
        modulus = Modulus(primes, least_prime_bits(level, primes, cautious=cautious), pairing=True)
        row[end] = {
            "prime_bits": modulus.prime_bits,
            "modulus_bits": modulus.bits,
            "attack": modulus.strength.attack,
        }
    return row
