"""Damaged copies of an object's bytes, for the checks that they are refused."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from runner.sdk.workload import Caller, expect, unless_refused

# No encoded element is shorter, so changing one byte in every such run reaches them all.
_STEP = 23
TAG_BYTES = 16  # that `seal` adds


def changes(data: bytes, step: int | None = None) -> Iterator[tuple[int, bytes]]:
    """Each has one bit flipped, in the byte at the position given."""
    for position in sorted({*range(0, len(data), step or _STEP), len(data) - 1}):
        changed = bytearray(data)
        changed[position] ^= 1 << position % 8
        yield position, bytes(changed)


def readable(
    caller: Caller, kind: str, copies: Iterable[tuple[int, bytes]]
) -> Iterator[tuple[int, Any]]:
    """Those of the changed copies that get past decoding, as objects."""
    for position, data in copies:
        if (value := unless_refused(partial(caller.decode, kind, data))) is not None:
            yield position, value


def expect_exact_length(data: bytes, attempt: Callable[[bytes], object]) -> None:
    """`attempt` must refuse, or return None for, copies that are cut short or a byte too long."""
    cuts = (0, 1, len(data) // 2, len(data) - TAG_BYTES, len(data) - 1)
    for length in (*(cut for cut in cuts if 0 <= cut < len(data)), len(data) + 1):
        result = unless_refused(partial(attempt, (data + b"\0")[:length]))
        expect(result is None, f"{length} bytes pass in place of {len(data)}")
