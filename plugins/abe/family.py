"""Attribute-based encryption for schemes in Python: the counterpart of family.hpp.

A scheme is a class with the dataclasses PublicKey, MasterKey, SecretKey and Header, and the methods
that family.hpp describes. `encrypt` returns the header and the key, and lists of attributes are
tuples of text. `setup` may take `options`, and the attribute `traits` may hold a `Traits`. A scheme
that traces or revokes adds those operations to the table itself.
"""

from collections.abc import Sequence
from dataclasses import fields, make_dataclass, replace
from functools import partial
from typing import Any

from runner.sdk import GT, Plugin, Rng, Vector, require, seal, to_bytes, unseal
from runner.sdk.plugin import takes

from .parties import Traits, identity
from .sharing import Policy, Row, weighted_product

__all__ = ["Policy", "Row", "Traits", "abe_plugin", "identity", "weighted_product"]


class _Hybrid:
    """What `prepare` made, if the scheme has it, comes early. So arguments count from the end."""

    def __init__(self, scheme: Any, ciphertext: type) -> None:
        self._scheme = scheme
        self._traits: Traits = getattr(scheme, "traits", Traits())
        self.key = make_dataclass("Key", [("held", list[str]), ("parts", scheme.SecretKey)])
        self.ciphertext = ciphertext
        self._setup_takes_options = takes(scheme.setup, "options")

    def traits(self) -> tuple[str, ...]:
        return tuple(name for name, is_set in self._traits._asdict().items() if is_set)

    def setup(self, universe: Sequence[str], options: dict[str, Any], rng: Rng) -> Any:
        require(len(universe) != 0, "there must be an attribute")
        optional = (options,) if self._setup_takes_options else ()
        return self._scheme.setup(_distinct(universe), *optional, rng)

    def keygen(self, *arguments: Any, rng: Rng) -> Any:
        *rest, S = arguments
        return self.key(list(S), self._scheme.keygen(*rest, _distinct(S), rng))

    def encrypt(self, *arguments: Any, rng: Rng) -> Any:
        *rest, policy, message = arguments
        if self._traits.conjunctions_only:
            require(policy.is_conjunction(), "the scheme has only AND gates")
        if self._traits.read_once:
            require(max(policy.occurrences()) == 0, "an attribute occurs twice")
        header, K = self._scheme.encrypt(*rest, policy, rng)
        return self.ciphertext(header, seal(to_bytes(K), message, self._associated(policy, header)))

    def decrypt(self, *arguments: Any) -> bytes:
        *_, policy, ciphertext = arguments
        K = self.decapsulate(*arguments, ())
        return unseal(to_bytes(K), ciphertext.box, self._associated(policy, ciphertext.header))

    def decapsulate(self, *arguments: Any) -> GT:
        *prepared, key, policy, ciphertext, others = arguments
        solved: tuple[Any, ...] = ()
        if not self._traits.hides_policy:
            used = policy.solve([*key.held, *(x for x in others if x not in key.held)])
            solved = policy, [row for row in used if row.part < len(key.held)]
        K: GT = self._scheme.decrypt(*prepared, key.parts, *solved, ciphertext.header)
        return K

    def graft(self, pk: Any, key: Any, donor: Any, given: str, used_as: str) -> Any:
        held = list(dict.fromkeys([*key.held, used_as]))
        places = donor.held.index(given), held.index(used_as)
        if self._traits.hides_policy:
            places = pk.universe.index(given), pk.universe.index(used_as)
        names = [field.name for field in fields(key.parts)]
        moved = {
            name: _transplant(getattr(key.parts, name), getattr(donor.parts, name), *places)
            for name in names
        }
        return self.key(held, replace(key.parts, **moved))

    def _associated(self, policy: Policy, header: Any) -> bytes:
        return (b"" if self._traits.hides_policy else to_bytes(policy)) + to_bytes(header)


def _distinct(attributes: Sequence[str]) -> tuple[str, ...]:
    require(len(set(attributes)) == len(attributes), "an attribute is listed twice")
    return tuple(attributes)


def _transplant(field: Any, donor: Any, source: int, target: int) -> Any:
    """See forgery.hpp."""
    if isinstance(field, tuple):
        return tuple(map(partial(_transplant, source=source, target=target), field, donor))
    if not hasattr(field, "gather") and not isinstance(field, list):
        return field
    entries = list(field)
    entries[target : target + 1] = [donor[source]]
    return entries if isinstance(field, list) else Vector(entries)


def _pose_as(key: Any, user: str) -> Any:
    return replace(key, parts=replace(key.parts, uid=identity(user)))


def abe_plugin(scheme: Any) -> Plugin:
    plugin = Plugin()
    hybrid = _Hybrid(scheme, plugin.ciphertext(scheme.Header))
    plugin.object("public_key", scheme.PublicKey)
    plugin.object("master_key", scheme.MasterKey)
    plugin.object("secret_key", hybrid.key)
    plugin.object("access_policy", Policy)
    plugin.methods(
        hybrid, "traits", "setup", "keygen", "encrypt", "decrypt", "decapsulate", "graft"
    )
    plugin.methods(scheme, "prepare_keygen", prepare_encrypt="prepare")
    if hasattr(scheme, "prepare_decrypt"):
        plugin.operation("prepare_decrypt", lambda key: scheme.prepare_decrypt(key.parts))
    if any(field.name == "uid" for field in fields(scheme.SecretKey)):
        plugin.operation("pose_as", _pose_as)
    return plugin
