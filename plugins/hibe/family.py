"""Hierarchical identity-based encryption for schemes in Python: the counterpart of family.hpp.

A scheme is a class with the dataclasses PublicKey, MasterKey, SecretKey and Header, and the methods
that family.hpp describes. `encrypt` returns the header and the key. `setup` may have the
parameters `factors` and `options`.
"""

from collections.abc import Sequence
from typing import Any

from runner.sdk import Fr, Plugin, Rng, digest, require, seal, to_bytes, unseal
from runner.sdk.plugin import takes

Path = Sequence[str]


def identity(path: Path) -> list[Fr]:
    """For each level, a hash of the names down to it, which ties the level to its place."""
    scalars, above = [], b""
    for name in path:
        above = digest("path", to_bytes(above) + to_bytes(name))
        scalars.append(Fr.hash("identity", above))
    return scalars


def _checked(path: Path) -> Path:
    require(len(path) != 0, "a path needs a name")
    return path


def hibe_plugin(scheme: Any) -> Plugin:
    """Adds the payload to a key encapsulation."""
    plugin = Plugin()
    plugin.object("public_key", scheme.PublicKey)
    plugin.object("master_key", scheme.MasterKey)
    plugin.object("secret_key", scheme.SecretKey)
    ciphertext_type = plugin.ciphertext(scheme.Header)
    wanted = [name for name in ("factors", "options") if takes(scheme.setup, name)]

    def setup(factors: list[int], options: dict[str, Any], rng: Rng) -> Any:
        offered = {"factors": factors, "options": options}
        return scheme.setup(**{name: offered[name] for name in wanted}, rng=rng)

    # What `prepare` made, if the scheme has it, comes second. So arguments count from the end.
    def keygen(*arguments: Any, rng: Rng) -> Any:
        return scheme.keygen(*arguments[:-1], _checked(arguments[-1]), rng)

    def delegate(*arguments: Any, rng: Rng) -> Any:
        return scheme.delegate(*arguments[:-1], _checked(arguments[-1]), rng)

    def encrypt(*arguments: Any, rng: Rng) -> Any:
        *held, path, message = arguments
        header, key = scheme.encrypt(*held, _checked(path), rng)
        return ciphertext_type(header, seal(to_bytes(key), message, to_bytes(header)))

    def decrypt(*arguments: Any) -> bytes:
        *held, path, ciphertext = arguments
        key = scheme.decrypt(*held, _checked(path), ciphertext.header)
        return unseal(to_bytes(key), ciphertext.box, to_bytes(ciphertext.header))

    for function in (setup, keygen, delegate, encrypt, decrypt):
        plugin.operation(function.__name__, function)
    plugin.methods(scheme, "prepare_keygen", "prepare_delegate", "prepare_decrypt")
    plugin.methods(scheme, prepare_encrypt="prepare")
    return plugin
