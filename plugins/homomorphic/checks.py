"""What must and what must not come out of a homomorphic scheme."""

from functools import partial

from runner.sdk.checks import Checks, Point, only_if, sizes_of
from runner.sdk.workload import Caller, expect, expect_refusal

from .system import LEVELS, PRODUCTS, SUMS, System

# One bit, and ranges that are and are not squares. The last takes several runs of giant steps.
CASES: list[Point] = [{"bits": 1}, {"bits": 3}, {"bits": 8}]


def _system(caller: Caller) -> System:
    """On a composite order a pairing can take a third of a second, so one case has to do."""
    only_if(not caller.factors() or caller.params["bits"] == CASES[-1]["bits"])
    return System.set_up(caller)


def quadratic_formula(caller: Caller) -> None:
    """(x + y)·z + w."""
    system = _system(caller)
    bound = system.bound(SUMS)
    x, y, z, w = bound // 2, (bound - 1) // 3, bound - 1, bound
    a, b, c = (system.call("encrypt", m, index=i) for i, m in enumerate((x, y, z)))
    total = system.call("add", a, b)
    opened = system.call("decrypt", total)
    expect(opened == x + y, f"{x} + {y} decrypts to {opened}")
    product = system.call("multiply", total, c)
    result = system.call("add_product", product, system.call("encrypt_product", w))
    opened = system.call("decrypt_product", result)
    expect(opened == (x + y) * z + w, f"({x} + {y}) * {z} + {w} decrypts to {opened}")


def range_is_exact(caller: Caller) -> None:
    system = _system(caller)
    for level in LEVELS:
        bound = system.bound(level)
        texts = {m: system.call(level.encrypt, m, index=m) for m in (0, 1, bound - 1)}
        for m, text in texts.items():
            opened = system.call(level.decrypt, text)
            expect(opened == m, f"{level.decrypt} gives {opened} for {m}")
        beyond = system.call(level.add, texts[1], texts[bound - 1])
        expect_refusal(partial(system.call, level.decrypt, beyond), f"{bound} decrypts")
        for m in (-1, bound):
            expect_refusal(partial(system.call, level.encrypt, m), f"{level.encrypt} takes {m}")


def wrong_keys_and_levels_fail(caller: Caller) -> None:
    system = _system(caller)
    stranger = system.with_foreign_key()
    one, two = (system.call(level.encrypt, 1) for level in LEVELS)
    for level, text in ((SUMS, one), (PRODUCTS, two)):
        expect_refusal(partial(stranger.call, level.decrypt, text), "another key decrypts")
    for operation, *texts in (
        ("multiply", two, two),
        ("multiply", one, two),
        ("add", one, two),
        ("add_product", two, one),
        ("decrypt", two),
    ):
        expect_refusal(partial(system.call, operation, *texts), f"{operation} mixes up the levels")


def sizes(caller: Caller) -> dict[str, int]:
    system = System.set_up(caller)
    texts = {level.kind: system.call(level.encrypt, 1) for level in LEVELS}
    return sizes_of(caller, public_key=system.pk, secret_key=system.sk, **texts)


CHECKS = Checks(
    cases=CASES,
    round_trip=quadratic_formula,
    properties={
        "the range's ends decrypt, and a value beyond them is an error": range_is_exact,
        "another key, or a ciphertext of the other level, is refused": wrong_keys_and_levels_fail,
    },
    sizes=sizes,
    growth=[[{"bits": bits} for bits in (2, 4, 8)]],
)
