"""The trials that most families have: setup, precomputation, serialization and sizes."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from typing import Any, TypeVar

from runner._native import Wire
from runner.sdk.workload import Bench, Caller, Trial, expect

Party = TypeVar("Party")

# For what a party does once, and whose every result is costly to verify.
FEW_CALLS = 4
# Of the results that a workload keeps as inputs for a later operation.
MOST_KEPT_BYTES = 64 << 20


def measure_once(
    bench: Bench,
    operation: str,
    arguments: Sequence[Any],
    verify: Callable[[Any], object],
    *,
    keep: Callable[[Any], object] | None = None,
    most: int = FEW_CALLS,
) -> None:
    """Times what a party does once. `keep` takes the first result in place of `verify`.

    The rest of the job must use what is kept. That verifies it, and nothing large is made twice.
    """

    def trial(index: int) -> Trial:
        return Trial(arguments, keep if keep and index == 0 else verify)

    bench.time(operation, trial, most=most)


def measure_preparation(
    bench: Bench,
    party: Party,
    served: str,
    arguments: Sequence[Any],
    use: Callable[[Party], bytes],
    most: int = FEW_CALLS,
) -> None:
    """Times `prepare_<served>`. The party keeps the first result as `for_<served>`.

    A copy of the party gets each later result, and `use` must give the same bytes for both.
    """
    attribute, expected = f"for_{served}", cache(lambda: use(party))

    def keep(prepared: Any) -> None:
        setattr(party, attribute, (prepared,))

    def verify(prepared: Any) -> None:
        twin = copy(party)
        setattr(twin, attribute, (prepared,))
        expect(use(twin) == expected(), f"prepare changes what {served} gives")

    measure_once(bench, f"prepare_{served}", arguments, verify, keep=keep, most=most)


def writing(kind: str, value: Any, data: bytes, size: int = 0) -> Trial:
    """For `serialize_<kind>`, which must give `data` again."""
    differs = f"the {kind} serializes in two ways"
    return Trial((value,), lambda written: expect(written == data, differs), size)


def reading(caller: Caller, kind: str, wire: Wire, size: int = 0) -> Trial:
    """For `deserialize_<kind>`, whose result must be written as the same bytes."""

    def verify(read: Any) -> None:
        expect(caller.encode(kind, read) == bytes(wire), f"the {kind} changes when read")

    return Trial((wire,), verify, size)


def measure_coding(
    bench: Bench, kind: str, make: Callable[[int], Any], most: int | None = None
) -> None:
    """`make(index)` gives an object as its maker left it, which may not be normalised yet."""

    def write(index: int) -> Trial:
        data = bench.encode(kind, value := make(index))
        return writing(kind, value, data, 3 * len(data))

    def read(index: int) -> Trial:
        data = bench.encode(kind, make(index))
        return reading(bench, kind, Wire(data), 3 * len(data))

    bench.time(f"serialize_{kind}", write, most=most)
    bench.time(f"deserialize_{kind}", read, most=most)


def measure_coding_by_use(
    bench: Bench,
    kind: str,
    make: Callable[[int], tuple[Any, Callable[[Any], object]]],
    most: int | None = None,
) -> None:
    """`make(index)` also gives a test, which the object must pass after its way through bytes."""

    def write(index: int) -> Trial:
        value, verify = make(index)
        return Trial((value,), lambda data: verify(bench.decode(kind, data)))

    def read(index: int) -> Trial:
        value, verify = make(index)
        return Trial((Wire(bench.encode(kind, value)),), verify)

    bench.time(f"serialize_{kind}", write, most=most)
    bench.time(f"deserialize_{kind}", read, most=most)


def measure_size(bench: Bench, kind: str, value: Any) -> None:
    bench.size(kind, lambda: len(bench.encode(kind, value)))
