"""The curves of `conf/curves.yaml`, those that a pattern names, and the names that they go by."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from pydantic import Field

from runner.catalog.moduli import COMPOSITE_PATTERN, RSA_PATTERN, Modulus, named_modulus
from runner.exporting import Export, at
from runner.inputs.models import Listed, Model, Name, read_model
from runner.inputs.text import BadValue, nearest
from runner.paths import BUILTIN_CONF

_USUAL_COFACTOR_BITS = 12  # the seed decides


class Sizes(Model):
    """In bytes, compressed."""

    scalar: int | None = None
    g1: int
    g2: int | None = None
    gt: int | None = None


class Curve(Model):
    title: str
    aliases: Listed[str] = Field(default_factory=list)
    pairing: bool
    security: int  # nominal, in bits
    estimate: Listed[int]  # today's, in bits: one figure, or the two ends of a range
    source: str  # of that estimate
    sizes: Sizes
    order_bits: float | None = None  # log2 of its group's order, or of that order's least prime

    @property
    def estimate_text(self) -> str:
        return " to ".join(map(str, self.estimate))

    @property
    def estimate_ends(self) -> dict[str, int]:
        return {"low": self.estimate[0], "high": self.estimate[-1]}

    @property
    def size_table(self) -> dict[str, int | None]:
        return dict(self.sizes)


class CurveExport(Export):
    name: str
    title: str
    aliases: list[str]
    pairing: bool
    security: int
    estimate: dict[str, int] = at("estimate_ends")
    source: str
    sizes: dict[str, int | None] = at("size_table")


def export_curves(curves: Mapping[str, Curve]) -> list[CurveExport]:
    return [CurveExport.of(curve, name=name) for name, curve in curves.items()]


class _CurveFile(Model):
    curves: dict[Name, Curve]
    examples: Listed[Name]


class Curves(dict[str, Curve]):
    """Holds the listed curves. Indexing finds every size of a pattern too."""

    def __missing__(self, name: str) -> Curve:
        try:
            modulus = named_modulus(name)
        except BadValue:
            modulus = None
        if modulus is None:
            raise KeyError(name)
        return _drawn_curve(modulus)


def read_curves() -> Curves:
    file = read_model(_CurveFile, BUILTIN_CONF / "curves.yaml")
    curves = Curves(file.curves)
    curves.update({name: curves[name] for name in file.examples})
    return curves


def known_curve(name: str | None) -> Curve | None:
    """None also for a stored curve that this installation lacks."""
    try:
        return installed_curves()[name or ""]
    except KeyError:
        return None


installed_curves = cache(read_curves)


def curve_name(text: str, curves: Mapping[str, Curve]) -> str:
    """Our name for the curve that `text` spells."""
    if modulus := named_modulus(text):
        return modulus.name
    if "<" in text:
        raise BadValue(
            "is a pattern, not a curve",
            "Give sizes, as in composite_2x1536 or rsa3072. A card lists patterns under "
            "`curve_patterns`.",
        )
    wanted = _letters_and_digits(text)
    for name, curve in curves.items():
        if wanted in map(_letters_and_digits, [name, *curve.aliases]):
            return name
    # A near miss is another curve, not a typing error: secp256k1 is not secp256r1.
    fix = nearest(text, curves)
    listing = f" The curves are {', '.join(curves)}." if fix.endswith("?") else ""
    patterns = f" Other sizes are named {RSA_PATTERN} and {COMPOSITE_PATTERN}."
    raise BadValue("is not a known curve", fix + listing + patterns)


def fits_pattern(name: str, patterns: Iterable[str]) -> bool:
    """Whether one of a card's patterns stands for the curve that we call `name`."""
    modulus = named_modulus(name)
    return modulus is not None and not set(modulus.patterns).isdisjoint(patterns)


def _drawn_curve(modulus: Modulus) -> Curve:
    primes = f"{modulus.primes} primes of {modulus.prime_bits} bits"
    if modulus.pairing:
        title = f"Supersingular curve whose order has {primes}"
        element = _bytes(modulus.bits + _USUAL_COFACTOR_BITS + 1)
        sizes = Sizes(scalar=_bytes(modulus.bits), g1=element, g2=element, gt=element)
    else:
        title, sizes = f"RSA modulus with {primes}", Sizes(g1=_bytes(modulus.bits))
    strength = modulus.strength
    return Curve(
        title=title,
        pairing=modulus.pairing,
        security=modulus.nominal_security,
        estimate=[round(strength.cautious), round(strength.hopeful)],
        source=(
            "Guillevic, Comparing the pairing efficiency over composite-order and prime-order "
            f"elliptic curves, ACNS 2013, section 2: the cost of factoring by {strength.attack}"
        ),
        sizes=sizes,
        order_bits=modulus.prime_bits if modulus.pairing else None,
    )


def _bytes(bits: int) -> int:
    return -(-bits // 8)


def _letters_and_digits(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
