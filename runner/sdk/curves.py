"""Choosing the curve. Those with a composite order, and RSA moduli, are drawn from the seed."""

import fcntl
import json
from contextlib import suppress
from math import gcd, prod
from typing import NamedTuple

from runner import _native
from runner._native import Rng, digest, first_prime, random_prime, random_safe_prime
from runner.drawn_curves import drawn_size
from runner.paths import cache_folder


class Drawn(NamedTuple):
    factors: list[int]  # a secret key
    cofactor: int = 0  # of a curve: its field has order·cofactor - 1 elements


class _InUse(NamedTuple):
    name: str
    drawn: Drawn


_in_use = [_InUse("", Drawn([]))]


def use_curve(name: str, seed: int = 1) -> None:
    drawn = _cached(name, seed) if drawn_size(name) else Drawn([])
    _native.use_curve(name, prod(drawn.factors) if drawn.cofactor else 0, drawn.cofactor)
    _in_use[0] = _InUse(name, drawn)


def curve_in_use() -> _InUse:
    """For the bench, which hands the factors to `setup` alone."""
    return _in_use[0]


def draw(name: str, rng: Rng) -> Drawn:
    if (size := drawn_size(name)) is None:
        raise ValueError(f"{name} is not drawn from the seed")
    find = random_prime if size.pairing else random_safe_prime
    factors: list[int] = []
    while len(factors) < size.primes:
        if (prime := find(size.bits // size.primes, rng)) not in factors:
            factors.append(prime)
    if not size.pairing:
        return Drawn(factors)
    order = prod(factors)
    cofactor = (first_prime(4 * order - 1, 4 * order) + 1) // order
    return Drawn(factors, cofactor) if gcd(cofactor, order) == 1 else draw(name, rng)


def _cached(name: str, seed: int) -> Drawn:
    """The search can take a minute, so of several processes one searches and the others wait."""

    def search() -> Drawn:
        return draw(name, Rng(digest("curve", f"{name} {seed}".encode())))

    def checksum(drawn: Drawn) -> str:
        return digest("primes", f"{name} {seed} {drawn}".encode()).hex()

    drawn = None
    with suppress(OSError):  # a cache that cannot be written only costs time
        folder = cache_folder() / "primes"
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"{name}-{seed}.json").open("a+") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            with suppress(ValueError, TypeError):
                *fields, expected = json.load(file)
                if checksum(stored := Drawn(*fields)) == expected:
                    return stored
            drawn = search()
            file.truncate(0)
            json.dump([*drawn, checksum(drawn)], file)
    return drawn or search()
