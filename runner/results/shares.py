"""Recovers shares such as 10% of n from the counts that they were resolved to."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_COMMON = {Fraction(part, whole) for whole in (3, 100) for part in range(1, whole + 1)}


def share_of(share: Fraction, whole: int) -> int:
    """Rounded up, as in a spec."""
    return -(-share.numerator * whole // share.denominator)


def common_shares(pairs: Iterable[tuple[int, int]]) -> list[Fraction]:
    """The simplest shares that each explain several different (part, whole) pairs."""
    return list(_explaining(frozenset((part, whole) for part, whole in pairs if whole > 0)))


@lru_cache(maxsize=8)  # a scheme's operations have the same pairs
def _explaining(stored: frozenset[tuple[int, int]]) -> list[Fraction]:
    wholes = {whole for _, whole in stored}
    exact = {Fraction(part, whole) for part, whole in stored if part * 10**4 % whole == 0}
    explained: dict[frozenset[tuple[int, int]], Fraction] = {}
    for share in sorted(_COMMON | exact, key=lambda share: (share.denominator, share)):
        matches = stored.intersection((share_of(share, n), n) for n in wholes)
        if len({part for part, _ in matches}) > 1:
            explained.setdefault(matches, share)
    return sorted(
        share for found, share in explained.items() if not any(found < other for other in explained)
    )
