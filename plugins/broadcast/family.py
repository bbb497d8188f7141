"""Broadcast encryption for schemes in Python: the counterpart of family.hpp.

A scheme is a class with the dataclasses PublicKey (which has a field n), MasterKey, SecretKey and
Header, and the methods that family.hpp describes. `encrypt` returns the header and the key.
Optional parameters are recognised by their names: `options` and `rng`. A scheme with the method
`excerpt` also has the dataclass Excerpt.
"""

from typing import Any

from runner.sdk import Plugin, Rng, Set, Wire, require, seal, to_bytes, unseal
from runner.sdk.plugin import takes


class NumberedUsers:
    """How recipients are named, and what no scheme should have to check again."""

    def check_user(self, pk: Any, i: Any) -> None:
        require(1 <= i <= pk.n, "no such user")

    def check_set(self, pk: Any, S: Any) -> None:
        require(len(S) != 0 and S.universe == pk.n, "the set is empty or is another system's")

    def encode(self, S: Any) -> bytes:
        return Set.encode(S)

    def decode(self, pk: Any, wire: Wire) -> Any:
        return Set.decode(pk.n, bytes(wire))


def hybrid_plugin(scheme: Any, naming: NumberedUsers) -> Plugin:
    """Adds the payload to a key encapsulation."""
    plugin = Plugin()
    plugin.object("public_key", scheme.PublicKey)
    plugin.object("master_key", scheme.MasterKey)
    plugin.object("secret_key", scheme.SecretKey)
    ciphertext_type = plugin.ciphertext(scheme.Header)
    setup_takes_options = takes(scheme.setup, "options")
    keygen_takes_rng = takes(scheme.keygen, "rng")
    has_excerpt = hasattr(scheme, "excerpt")

    def setup(n: int, options: dict[str, Any], rng: Rng) -> Any:
        require(n >= 1, "there must be a user")
        return scheme.setup(n, options, rng) if setup_takes_options else scheme.setup(n, rng)

    # What `prepare` made, if the scheme has it, follows pk. So arguments are counted from the end.
    def keygen(pk: Any, *rest: Any, rng: Rng) -> Any:
        naming.check_user(pk, rest[-1])
        return scheme.keygen(pk, *rest, rng) if keygen_takes_rng else scheme.keygen(pk, *rest)

    def encrypt(pk: Any, *rest: Any, rng: Rng) -> Any:
        *prepared, S, message = rest
        naming.check_set(pk, S)
        header, key = scheme.encrypt(pk, *prepared, S, rng)
        return ciphertext_type(header, seal(to_bytes(key), message))

    def excerpt(pk: Any, i: Any) -> Any:
        naming.check_user(pk, i)
        return scheme.excerpt(pk, i)

    def readable(given: Any, i: Any) -> Any:
        """`given` is the user's excerpt, or the public key that it is yet to be cut from."""
        return excerpt(given, i) if has_excerpt and type(given) is not scheme.Excerpt else given

    def prepare_decrypt(given: Any, sk: Any, i: Any) -> Any:
        return scheme.prepare_decrypt(readable(given, i), sk, i)

    def decrypt(given: Any, *rest: Any) -> bytes:
        *held, i, S, ciphertext = rest
        pk = readable(given, i)
        naming.check_set(pk, S)
        require(i in S, "not a recipient")
        return unseal(to_bytes(scheme.decrypt(pk, *held, i, S, ciphertext.header)), ciphertext.box)

    plugin.operation("serialize_recipient_set", naming.encode)
    plugin.operation("deserialize_recipient_set", naming.decode)
    for function in (setup, keygen, encrypt, decrypt):
        plugin.operation(function.__name__, function)
    plugin.methods(scheme, "prepare_keygen", prepare_encrypt="prepare")
    if has_excerpt:
        plugin.object("excerpt", scheme.Excerpt)
        plugin.operation("prepare_excerpt", excerpt)
    if hasattr(scheme, "prepare_decrypt"):
        plugin.operation("prepare_decrypt", prepare_decrypt)
    return plugin


def broadcast_plugin(scheme: Any) -> Plugin:
    return hybrid_plugin(scheme, NumberedUsers())
