"""The names of the curves whose primes are drawn from the seed: rsa3072, composite_2x1536."""

import re
from typing import NamedTuple

# Between the words of a name anything goes, as in the other curves' names.
_RSA = re.compile(r"rsa[\W_]*([0-9]{1,9})")
_COMPOSITE = re.compile(r"composite[\W_]*([0-9]{1,9})[\W_]*x[\W_]*([0-9]{1,9})")


class DrawnSize(NamedTuple):
    primes: int
    bits: int  # of their product
    pairing: bool  # whether that is the order of a pairing's groups, or an RSA modulus


def drawn_size(name: str) -> DrawnSize | None:
    """None for any other curve."""
    spelling = name.strip().lower()
    if match := _RSA.fullmatch(spelling):
        return DrawnSize(2, int(match[1]), pairing=False)
    if match := _COMPOSITE.fullmatch(spelling):
        return DrawnSize(int(match[1]), int(match[1]) * int(match[2]), pairing=True)
    return None
