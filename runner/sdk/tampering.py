"""Damaged copies of an object's bytes, for the checks that they are refused."""

from collections.abc import Iterator

# No encoded element is shorter, so changing one byte in every such run reaches them all.
_STEP = 23


def changes(data: bytes, step: int | None = None) -> Iterator[tuple[int, bytes]]:
    """Each has one bit flipped, in the byte at the position given."""
    for position in sorted({*range(0, len(data), step or _STEP), len(data) - 1}):
        changed = bytearray(data)
        changed[position] ^= 1 << position % 8
        yield position, bytes(changed)
