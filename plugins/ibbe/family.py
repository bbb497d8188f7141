"""Identity-based broadcast for schemes in Python: the counterpart of family.hpp.

A scheme is a class as in broadcast's family.py, with the methods that family.hpp describes.
Its PublicKey has a field m, a user is a str, and a set is a sequence of them.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from plugins.broadcast.family import NumberedUsers, hybrid_plugin
from runner.sdk import Fr, Plugin, Vector, Wire, from_bytes, hash_to_scalars, require, to_bytes

Names: TypeAlias = Sequence[str]
_DOMAIN = "identity"


def identity(name: str) -> Fr:
    return Fr.hash(_DOMAIN, name.encode())


def identities(S: Names) -> Vector[Fr]:
    return hash_to_scalars(_DOMAIN, S)


def other_identities(S: Names, name: str) -> Vector[Fr]:
    """Those of all recipients but one."""
    return identities([other for other in S if other != name])


class NamedUsers(NumberedUsers):
    def check_user(self, pk: Any, i: Any) -> None:
        """Any name is a user."""

    def check_set(self, pk: Any, S: Any) -> None:
        require(1 <= len(S) <= pk.m, "the set is empty or larger than setup allowed")
        require(len(set(S)) == len(S), "the set repeats a name")

    def encode(self, S: Any) -> bytes:
        return to_bytes(S, list[str])

    def decode(self, pk: Any, wire: Wire) -> Any:
        return tuple(from_bytes(list[str], wire))


def ibbe_plugin(scheme: Any) -> Plugin:
    plugin = hybrid_plugin(scheme, NamedUsers())
    plugin.methods(scheme, "default_m")
    return plugin
