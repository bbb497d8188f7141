"""The curves whose primes are drawn from the seed, so that a name may give any size."""

from dataclasses import dataclass
from functools import cache
from math import floor

from runner.catalog.estimator import Strength, strength
from runner.drawn_curves import drawn_size
from runner.inputs.text import BadValue

PRIMES = range(2, 10)
ORDER_BITS = range(1024, 8193)
RSA_BITS = range(1024, 4097, 2)
RSA_PATTERN, COMPOSITE_PATTERN = "rsa<bits>", "composite_<primes>x<bits>"

_NIST_MODULI = {1024: 80, 2048: 112, 3072: 128, 7680: 192}  # SP 800-57 part 1, table 2
_USUAL_LEVELS = (80, 96, 112, 128, 192)


@dataclass(frozen=True)
class Modulus:
    primes: int
    prime_bits: int
    pairing: bool  # whether it is the order of a pairing's groups, or an RSA modulus

    @property
    def bits(self) -> int:
        return self.primes * self.prime_bits

    @property
    def name(self) -> str:
        return f"composite_{self.primes}x{self.prime_bits}" if self.pairing else f"rsa{self.bits}"

    @property
    def patterns(self) -> list[str]:
        """The patterns that stand for it on a card."""
        if self.pairing:
            return [COMPOSITE_PATTERN, f"composite_{self.primes}x<bits>"]
        return [RSA_PATTERN]

    @property
    def strength(self) -> Strength:
        return strength(self.primes, self.prime_bits)

    @property
    def nominal_security(self) -> int:
        """NIST's level for a modulus of this length, or less if its primes are too short for it."""
        by_length = max(level for bits, level in _NIST_MODULI.items() if bits <= self.bits)
        estimate = self.strength
        reached = [level for level in _USUAL_LEVELS if level <= estimate.hopeful]
        return min(by_length, max(reached, default=floor(estimate.cautious)))


def named_modulus(text: str) -> Modulus | None:
    """None unless `text` has the shape of such a name; an error if its size is out of bounds."""
    if (size := drawn_size(text)) is None:
        return None
    if not size.pairing and size.bits not in RSA_BITS:
        fix = f"Use an even number of bits from {_span(RSA_BITS)}, as in rsa3072."
        raise BadValue("is not a supported size of RSA modulus", fix)
    if size.primes not in PRIMES:
        fix = f"Use {_span(PRIMES)} primes, as in composite_2x1536; ss1536 has prime order."
        raise BadValue("has an unsupported number of primes", fix)
    modulus = Modulus(size.primes, size.bits // size.primes, size.pairing)
    if modulus.bits not in ORDER_BITS:
        least, most = -(-ORDER_BITS[0] // modulus.primes), ORDER_BITS[-1] // modulus.primes
        raise BadValue(
            f"has an order of {modulus.bits} bits, outside {_span(ORDER_BITS)}",
            f"The name sizes each prime: use {least} to {most} bits for {modulus.primes} primes.",
        )
    return modulus


def curve_pattern(text: str) -> str:
    """Our spelling of a pattern on a card."""
    known = [RSA_PATTERN, COMPOSITE_PATTERN, *(f"composite_{count}x<bits>" for count in PRIMES)]
    spelling = text.strip().lower().replace("-", "_")
    if spelling not in known:
        raise BadValue(
            "is not a pattern of curves",
            f"Write {RSA_PATTERN}, {COMPOSITE_PATTERN}, or composite_2x<bits> with "
            f"{_span(PRIMES)} primes.",
        )
    return spelling


@cache
def least_modulus(pattern: str, level: int) -> Modulus | None:
    """The shortest that a pattern stands for and that has this nominal level."""
    if level > max(_NIST_MODULI.values()):
        return None
    if pattern == RSA_PATTERN:
        moduli = (Modulus(2, bits // 2, pairing=False) for bits in RSA_BITS)
    else:
        primes = next(k for k in PRIMES if pattern in Modulus(k, 0, pairing=True).patterns)
        lengths = (bits // primes for bits in ORDER_BITS if bits % primes == 0)
        moduli = (Modulus(primes, length, pairing=True) for length in lengths)
    return next((modulus for modulus in moduli if modulus.nominal_security >= level), None)


def describe_limits() -> str:
    return (
        f"{_span(PRIMES)} primes whose product has {_span(ORDER_BITS)} bits, and RSA moduli of"
        f" {_span(RSA_BITS)} bits"
    )


def _span(values: range) -> str:
    return f"{values[0]} to {values[-1]}"
