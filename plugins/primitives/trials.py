"""An input for each primitive, with a result that is computed another way.

Elements are made from known logarithms, so a table's power checks a variable-base one, a pairing
or a sum, and Python's integers check the scalars.
"""

from collections.abc import Callable
from functools import cached_property, reduce
from hashlib import sha256
from itertools import accumulate
from math import isqrt, prod
from operator import mul
from typing import Any, TypeAlias

from runner.sdk import (
    G1,
    G2,
    GT,
    Fr,
    Lines,
    Rng,
    Set,
    Table,
    Vector,
    Wire,
    final_exp,
    miller_loop,
    pair,
    product,
    unseal,
)
from runner.sdk.workload import Caller, Trial, expect

Maker: TypeAlias = Callable[[Rng], Trial]
_DOMAIN = "primitives"
_PERIOD = 4096
_LONG_SUM = 20_000
_BEYOND_CACHE = 64 << 20  # bytes


def _expecting(expected: Any, *arguments: Any, size: int = 0) -> Trial:
    return Trial(arguments, lambda result: expect(result == expected, "the result is wrong"), size)


def _total(scalars: Vector[Fr]) -> Fr:
    return Fr(sum(map(int, scalars)))


def _hashing(kind: Any, rng: Rng) -> Trial:
    text = rng.bytes(32)

    def verify(result: Any) -> None:
        expect(kind.from_bytes(bytes(result)) == kind.hash(_DOMAIN, text), "the hash is wrong")
        expect(result != kind.hash("another domain", text), "the hash ignores its domain")

    return Trial((text,), verify)


def _random(bits: int, rng: Rng) -> int:
    return int.from_bytes(rng.bytes(bits // 8 + 1)) % (1 << bits) | 1 << (bits - 1)


def _plain_makers(caller: Caller) -> dict[str, Maker]:
    """Work that belongs to no group."""

    def box(rng: Rng) -> Trial:
        secret, text = rng.bytes(32), rng.bytes(caller.params["message_size"])
        return Trial(
            (secret, text),
            lambda box: expect(unseal(secret, box) == text, "the box is wrong"),
            3 * len(text),
        )

    def digest(rng: Rng) -> Trial:
        text = rng.bytes(caller.params["message_size"])
        expected = sha256(bytes([len(_DOMAIN)]) + _DOMAIN.encode() + text).digest()
        return _expecting(expected, text, size=2 * len(text))

    def word_mul(rng: Rng) -> Trial:
        terms = caller.params["terms"]  # products of two words
        rows = next(d for d in range(isqrt(terms), 0, -1) if terms % d == 0)
        a, b = _random(64 * rows, rng), _random(64 * terms // rows, rng)
        return _expecting(a * b, a, b)

    def modular(compute: Callable[[int, int, int], int]) -> Maker:
        def make(rng: Rng) -> Trial:
            n = prod(caller.factors())
            a, b = (_random(n.bit_length(), rng) % n for _ in range(2))
            return _expecting(compute(a, b, n), a, b, n)

        return make

    return {
        "empty": lambda _: _expecting(True),
        "box": box,
        "digest": digest,
        "word_mul": word_mul,
        "mod_mul": modular(lambda a, b, n: a * b % n),
        "mod_pow": modular(pow),
    }


def _scalar_makers() -> dict[str, Maker]:
    def binary(compute: Callable[[int, int], int]) -> Maker:
        def make(rng: Rng) -> Trial:
            a, b = rng.scalar(), rng.scalar()
            return _expecting(Fr(compute(int(a), int(b))), a, b)

        return make

    def inverse(rng: Rng) -> Trial:
        a = rng.scalar()
        return Trial((a,), lambda result: expect(result * a == Fr(1), "the result is wrong"))

    def decode(rng: Rng) -> Trial:
        a = rng.scalar()
        return _expecting(a, Wire(bytes(a)))

    return {
        "fr_decode": decode,
        "fr_add": binary(lambda a, b: a + b),
        "fr_mul": binary(lambda a, b: a * b),
        "fr_inv": inverse,
        "fr_hash": lambda rng: _hashing(Fr, rng),
    }


def _value_at(x: int, polynomial: Vector[Fr]) -> int:
    order = Fr.order()
    return reduce(lambda value, c: (value * x + int(c)) % order, polynomial[::-1], 0)


def _polynomial_makers(caller: Caller) -> dict[str, Maker]:
    """Two different polynomials agree at a random point only with negligible chance."""

    def expecting(x: int, value: int, length: int, *arguments: Vector[Fr]) -> Trial:
        def verify(result: Vector[Fr]) -> None:
            expect(len(result) == length, "the degree is wrong")
            expect(_value_at(x, result) == value % Fr.order(), "the polynomial is wrong")

        return Trial(arguments, verify, 256 * length)

    def from_roots(rng: Rng) -> Trial:
        roots, x, order = rng.scalars(caller.params["terms"]), int(rng.scalar()), Fr.order()
        value = reduce(lambda value, root: value * (x - int(root)) % order, roots, 1)
        return expecting(x, value, len(roots) + 1, roots)

    def poly_mul(rng: Rng) -> Trial:
        terms = caller.params["terms"]  # of the product
        a, b, x = rng.scalars(terms // 2 + 1), rng.scalars(terms - terms // 2), int(rng.scalar())
        return expecting(x, _value_at(x, a) * _value_at(x, b), terms, a, b)

    return {"fr_from_roots": from_roots, "fr_poly_mul": poly_mul}


class _Group:
    def __init__(self, kind: Any, caller: Caller) -> None:
        self.kind = kind
        self._caller = caller
        self._first_bases: dict[str, tuple[Vector[Fr], Any]] = {}

    @cached_property
    def g(self) -> Any:
        return Table(self.kind.generator())

    def _logs(self, rng: Rng) -> Vector[Fr]:
        return rng.scalars(self._caller.params["terms"])

    def _bases(self, operation: str, rng: Rng) -> tuple[Vector[Fr], Any]:
        """With their logarithms. Later ones are the first, shifted: an addition each, no power."""
        if operation not in self._first_bases:
            logs = self._logs(rng)
            return self._first_bases.setdefault(operation, (logs, self.g**logs))
        (logs, bases), shift = self._first_bases[operation], rng.scalar()
        return logs + Vector([shift] * len(logs)), bases * self.g**shift

    def operation(self, rng: Rng) -> Trial:
        x, y = rng.scalar(), rng.scalar()
        return _expecting(self.g ** (x + y), self.g**x, self.g**y)

    def power(self, rng: Rng) -> Trial:
        x, k = rng.scalar(), rng.scalar()
        return _expecting(self.g ** (x * k), self.g**x, k)

    def subgroup_power(self, rng: Rng) -> Trial:
        """An exponent as long as one of the order's primes."""
        x, k = rng.scalar(), Fr(_random(self._caller.factors()[0].bit_length(), rng))
        return _expecting(self.g ** (x * k), self.g**x, k)

    def normalize(self, rng: Rng) -> Trial:
        # A product is in working form, as a scheme's results are.
        (_, points), factor = self._bases("normalize", rng), self.g ** rng.scalar()
        return _expecting(
            points * factor, [point * factor for point in points], size=1024 * len(points)
        )

    def decode(self, rng: Rng) -> Trial:
        element = self.g ** rng.scalar()
        return _expecting(element, Wire(bytes(element)))

    def table(self, rng: Rng) -> Trial:
        x, k = rng.scalar(), rng.scalar()
        return Trial(
            (self.g**x,), lambda table: expect(table**k == self.g ** (x * k), "the table is wrong")
        )

    def fixed(self, rng: Rng) -> Trial:
        k = rng.scalar()
        return _expecting(self.kind.generator() ** k, self.g, k)

    def _each(self, logs: Vector[Fr], *arguments: Any) -> Trial:
        def verify(results: Any) -> None:
            generator = self.kind.generator()
            expect(len(results) == len(logs), "results are missing")
            expect(results[-1] == generator ** logs[-1], "the last result is wrong")
            expect(product(results) == generator ** _total(logs), "some result is wrong")

        return Trial(arguments, verify, 512 * len(logs))

    def fixed_batch(self, rng: Rng) -> Trial:
        logs = self._logs(rng)
        return self._each(logs, self.g, logs)

    def mul_batch(self, rng: Rng) -> Trial:
        (logs, bases), k = self._bases("mul_batch", rng), rng.scalar()
        return self._each(logs * k, bases, k)

    def sum(self, rng: Rng) -> Trial:
        logs, terms = self._bases("sum", rng)
        return _expecting(self.g ** _total(logs), terms, size=256 * len(logs))

    @cached_property
    def _large(self) -> tuple[Vector[Fr], Any]:
        """A few points, repeated until they overflow the cache."""
        # Multiples of one point, so that making them costs an addition each on any curve.
        step = self._caller.rng("g1_sum_scattered").scalar()
        logs = Vector([step * k for k in range(1, _PERIOD + 1)])
        points = Vector(list(accumulate([self.g**step] * _PERIOD, mul)))
        while 2 * len(points) * len(bytes(points[0])) < _BEYOND_CACHE:
            points = points.followed_by(points)
        return logs, points

    def long_sum(self, rng: Rng) -> Trial:
        logs, points = self._large
        first = rng.below(len(points) - _LONG_SUM)
        # Each logarithm is a multiple of the first.
        total = logs[0] * sum(j % _PERIOD + 1 for j in range(first, first + _LONG_SUM))
        return _expecting(self.g**total, points[first : first + _LONG_SUM], size=256 * _LONG_SUM)

    def scattered_sum(self, rng: Rng) -> Trial:
        logs, points = self._large
        at = Set.draw(len(points), min(len(points), self._caller.params["terms"]), [], [], rng)
        total = _total(logs.gather([(j - 1) % _PERIOD for j in at]))
        return _expecting(self.g**total, points, at)

    def msm(self, rng: Rng) -> Trial:
        (logs, bases), scalars = self._bases("msm", rng), self._logs(rng)
        expected = self.g ** _total(logs * scalars)
        return _expecting(expected, bases, scalars, size=256 * len(logs))

    def makers(self, name: str, operation: str, power: str) -> dict[str, Maker]:
        makers: dict[str, Maker] = {
            operation: self.operation,
            power: self.power,
            "hash": lambda rng: _hashing(self.kind, rng),
            "decode": self.decode,
            "table": self.table,
            "fixed": self.fixed,
            "fixed_batch": self.fixed_batch,
            "mul_batch": self.mul_batch,
            "normalize": self.normalize,
            "sum": self.sum,
            "sum_long": self.long_sum,
            "sum_scattered": self.scattered_sum,
            "msm": self.msm,
        }
        if self._caller.factors():
            makers[f"{power}_subgroup"] = self.subgroup_power
        return {f"{name}_{suffix}": maker for suffix, maker in makers.items()}


def _pairing_makers(g1: _Group, g2: _Group, gt: _Group, caller: Caller) -> dict[str, Maker]:
    def draw(rng: Rng, count: int = 1) -> tuple[GT, list[tuple[G1, G2]]]:
        x, y = rng.scalars(count), rng.scalars(count)
        return gt.g ** _total(x * y), list(zip(g1.g**x, g2.g**y, strict=True))

    def pairing(rng: Rng) -> Trial:
        expected, (points,) = draw(rng)
        return _expecting(expected, *points)

    def loop(rng: Rng) -> Trial:
        expected, (points,) = draw(rng)
        return Trial(
            points, lambda value: expect(final_exp(value) == expected, "the loop is wrong")
        )

    def final(rng: Rng) -> Trial:
        expected, pairs = draw(rng)
        return _expecting(expected, miller_loop(pairs))

    def lines(rng: Rng) -> Trial:
        expected, ((a, b),) = draw(rng)
        return Trial(
            (b,), lambda made: expect(pair(a, made) == expected, "the lines are wrong"), 1 << 16
        )

    def fixed(rng: Rng) -> Trial:
        expected, pairs = draw(rng, caller.params["pairs"])
        stored = [Lines(b) for _, b in pairs]
        return _expecting(expected, [a for a, _ in pairs], stored, size=len(pairs) << 16)

    return {
        "lines": lines,
        "multi_pairing_fixed": fixed,
        "pairing": pairing,
        "miller_loop": loop,
        "final_exp": final,
        "multi_pairing": lambda rng: _expecting(*draw(rng, caller.params["pairs"])),
    }


def makers(caller: Caller) -> dict[str, Maker]:
    """Those of the operations that the plugin has on this curve."""
    g1, g2, gt = (_Group(kind, caller) for kind in (G1, G2, GT))
    everything: dict[str, Maker] = {
        **_plain_makers(caller),
        **_scalar_makers(),
        **_polynomial_makers(caller),
        **g1.makers("g1", "add", "mul"),
        **g2.makers("g2", "add", "mul"),
        **gt.makers("gt", "mul", "pow"),
        **_pairing_makers(g1, g2, gt, caller),
    }
    return {name: maker for name, maker in everything.items() if caller.has(name)}


def sizes(caller: Caller) -> dict[str, int]:
    samples: dict[str, Callable[[], Any]] = {
        "fr": Fr,
        "g1": G1.generator,
        "g2": G2.generator,
        "gt": GT.generator,
    }
    return {
        name: len(caller.encode(name, sample()))
        for name, sample in samples.items()
        if caller.has(f"serialize_{name}")
    }
