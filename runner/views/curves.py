"""The curves with their sizes and security, and the moduli that a level needs."""

from collections.abc import Mapping
from typing import Any

from runner.catalog.curves import Curve
from runner.catalog.moduli import COMPOSITE_PATTERN, RSA_PATTERN, describe_limits
from runner.views.blocks import Notes, View
from runner.views.table import tabulate


def curves_view(curves: Mapping[str, Curve]) -> View:
    sources = list(dict.fromkeys(curve.source for curve in curves.values()))

    def cells(curve: Curve) -> list[str]:
        sizes = (str(getattr(curve.sizes, group) or "-") for group in ("scalar", "g1", "g2", "gt"))
        source = f"[{sources.index(curve.source) + 1}]"
        return [*sizes, str(curve.security), curve.estimate_text, source]

    headings = ["curve", "scalar", "G1", "G2", "GT", "nominal", "today", "source"]
    yield tabulate("", headings, [(name, cells(curve)) for name, curve in curves.items()])
    legend = [
        "Sizes are bytes, with points compressed. A curve without G2 has no pairing.",
        "nominal is the level in bits that security= compares against; today is the estimate.",
        f"{COMPOSITE_PATTERN} and {RSA_PATTERN} name other sizes: {describe_limits()}. Their primes"
        " come from the seed, which can move a point's size by a byte.",
    ]
    yield Notes("Legend", legend)
    yield Notes("Sources", [f"[{number}] {text}." for number, text in enumerate(sources, 1)])


def moduli_view(rows: list[dict[str, Any]]) -> View:
    ends = ("min", "max")
    headings = [text for end in ends for text in (f"{end} prime", f"{end} modulus", "attack")]
    lines = [
        (
            str(row["security"]),
            [str(row["primes"]), *(str(v) for e in ends for v in row[e].values())],
        )
        for row in rows
    ]
    yield tabulate("", ["security", "primes", *headings], lines)
    legend = (
        "Lengths are bits. min and max are the hopeful and the cautious estimate of Guillevic (ACNS"
        " 2013, Table 2). attack is the cheaper of the number field sieve and the elliptic curve"
        " method."
    )
    yield Notes("Legend", [legend])
