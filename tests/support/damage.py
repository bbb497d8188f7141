"""Seeded damage to encodings, and what a reader may do with it."""

import resource
from contextlib import contextmanager
from dataclasses import dataclass

import psutil
from hypothesis import settings
from hypothesis import strategies as st

from runner._native import Writer
from runner.sdk import Refused

_MOST_GROWTH = 64 * 2**20


def seeded(examples):
    return settings(derandomize=True, database=None, deadline=None, max_examples=examples)


def number(value):
    out = Writer()
    out.number(value)
    return out.take()


# Huge ones, some of which overflow when multiplied by an item's size; too long; padded.
LENGTHS = [*map(number, (2**27, 2**32, 2**59, 2**63, 2**64 - 1)), b"\xff" * 11, b"\x81\x00"]


@dataclass(frozen=True)
class Damage:
    kind: str
    place: int  # modulo the length
    bit: int
    patch: bytes

    def __call__(self, data):
        at = self.place % max(len(data), 1)
        before, rest = data[:at], data[at:]
        return (
            before
            + {
                "cut": b"",
                "flip": bytes(byte ^ 1 << self.bit for byte in rest[:1]) + rest[1:],
                "overwrite": self.patch + rest[len(self.patch) :],
                "replace a byte": self.patch + rest[1:],
                "append": rest + self.patch,
            }[self.kind]
        )


DAMAGE = st.builds(
    Damage,
    st.sampled_from(["flip", "replace a byte", "overwrite", "cut", "append"]),
    st.integers(-2, 6) | st.integers(0, 2**16),  # lengths and flags lie mostly at either end
    st.integers(0, 7),
    st.sampled_from(LENGTHS) | st.binary(max_size=8),
)


@contextmanager
def little_memory():
    """A large allocation fails in here, even one that is never touched."""
    before = resource.getrlimit(resource.RLIMIT_AS)
    limit = psutil.Process().memory_info().vms + _MOST_GROWTH
    resource.setrlimit(resource.RLIMIT_AS, (limit, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def assert_refused_or_canonical(data, read, write):
    try:
        with little_memory():
            value = read(data)
    except Refused:
        return
    assert write(value) == data
