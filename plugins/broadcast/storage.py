"""What one receiver must keep: its key, and as much of the public key as it is shown to need."""

from collections.abc import Sequence
from typing import Any

from runner.sdk import read_counts, reset_counts, to_bytes
from runner.sdk.workload import Caller, expect

from .parties import Population, Receiver, System

_PROBE = b"probe"
# What the caller itself counts, when it derives a seed or passes an object through bytes.
_NO_ARITHMETIC = ("digest", "digest_bytes", "_normalize", "_decode")


def receiver_storage(
    caller: Caller,
    population: Population,
    system: System,
    receiver: Receiver,
    others: Sequence[Any],
) -> int:
    """`others` are some more users, for a message that the receiver shares with them."""
    if caller.has("prepare_excerpt"):
        _expect_no_arithmetic(system, receiver.user)
        public = caller.encode("excerpt", receiver.public)
    elif "decrypt_needs_public_key" in caller.terms or _reads_public_key(
        caller, population, system, receiver, others
    ):
        public = caller.encode("public_key", system.pk)
    else:
        public = to_bytes(population.capacity)
    return len(caller.encode("secret_key", receiver.key)) + len(public)


def _expect_no_arithmetic(system: System, user: Any) -> None:
    """No row times an excerpt, so it must not do the work of `prepare_decrypt`."""
    reset_counts()
    system.excerpt(user)
    work = [name for name in read_counts() if not name.endswith(_NO_ARITHMETIC)]
    expect(not work, f"excerpt may only copy, but computes {', '.join(work)}")


def _reads_public_key(
    caller: Caller,
    population: Population,
    system: System,
    receiver: Receiver,
    others: Sequence[Any],
) -> bool:
    """Whether decrypting fails with the public key of another setup."""
    foreign = System.set_up(caller, population, "foreign")
    for users in ([receiver.user], [receiver.user, *others][: population.capacity]):
        audience = population.reaching(users)
        ciphertext = system.encrypt(audience, _PROBE, "storage")
        try:
            misled = foreign.receiver(receiver.user, receiver.key)
            if foreign.decrypt(misled, audience, ciphertext) != _PROBE:
                return True
        except Exception:  # no scheme has to fail tidily on a wrong public key
            return True
    return False
