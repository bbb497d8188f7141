"""Homomorphic encryption for schemes in Python: the counterpart of family.hpp.

A scheme is a class with the dataclasses PublicKey, SecretKey, Ciphertext and Product, and the
methods that family.hpp describes. `setup` may have the parameters `factors` and `options`.
"""

from collections.abc import Callable
from dataclasses import make_dataclass
from typing import Any

from runner.sdk import Plugin, Rng, require
from runner.sdk.plugin import takes

from .logarithms import Logarithms

_MOST_BITS = 24
_PREPARATIONS = {"prepare": "prepare_encrypt", "prepare_product": "prepare_multiply"}


def _checked(bits: int) -> int:
    require(1 <= bits <= _MOST_BITS, f"a message has 1 to {_MOST_BITS} bits")
    return bits


def _at_level(kind: type, text: Any) -> Any:
    require(isinstance(text, kind), "the ciphertext is at another level")
    return text


# What `prepare` made, if the scheme has it, follows pk. So arguments are counted from the end.
def _encrypting(method: Callable[..., Any], level: int) -> Callable[..., Any]:
    def encrypt(pk: Any, *rest: Any, rng: Rng) -> Any:
        require(0 <= rest[-1] < 1 << level * _checked(pk.bits), "the message is out of range")
        return method(pk.key, *rest, rng)

    return encrypt


def _combining(method: Callable[..., Any], kind: type) -> Callable[..., Any]:
    def combine(pk: Any, *rest: Any, rng: Rng) -> Any:
        *prepared, a, b = rest
        return method(pk.key, *prepared, _at_level(kind, a), _at_level(kind, b), rng)

    return combine


def _on_inner_key(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda pk, *rest: method(pk.key, *rest)


def _add_decryption(plugin: Plugin, scheme: Any, level: int) -> None:
    kind, suffix, base_name = (
        (scheme.Ciphertext, "", "base")
        if level == 1
        else (scheme.Product, "_product", "product_base")
    )
    base = _on_inner_key(getattr(scheme, base_name))
    projection = getattr(scheme, f"project{suffix}")

    def project(sk: Any, text: Any) -> Any:
        return projection(sk, _at_level(kind, text))

    def prepare(pk: Any, sk: Any) -> Logarithms:
        return Logarithms(base(pk, sk), level * _checked(pk.bits))

    plugin.operation(base_name, base)
    plugin.operation(f"project{suffix}", project)
    plugin.operation(f"prepare_decrypt{suffix}", prepare)
    plugin.operation(f"decrypt{suffix}", lambda sk, logarithm, text: logarithm(project(sk, text)))


def homomorphic_plugin(scheme: Any) -> Plugin:
    public_key_type = make_dataclass("PublicKey", [("bits", int), ("key", scheme.PublicKey)])
    wanted = [name for name in ("factors", "options") if takes(scheme.setup, name)]

    def setup(bits: int, factors: list[int], options: dict[str, Any], rng: Rng) -> Any:
        offered = {"factors": factors, "options": options}
        pk, sk = scheme.setup(**{name: offered[name] for name in wanted}, rng=rng)
        return public_key_type(_checked(bits), pk), sk

    plugin = Plugin()
    plugin.object("public_key", public_key_type)
    plugin.object("secret_key", scheme.SecretKey)
    plugin.object("ciphertext", scheme.Ciphertext)
    plugin.object("product", scheme.Product)
    plugin.operation("setup", setup)
    plugin.operation("encrypt", _encrypting(scheme.encrypt, 1))
    plugin.operation("encrypt_product", _encrypting(scheme.encrypt_product, 2))
    plugin.operation("add", _combining(scheme.add, scheme.Ciphertext))
    plugin.operation("multiply", _combining(scheme.multiply, scheme.Ciphertext))
    plugin.operation("add_product", _combining(scheme.add_product, scheme.Product))
    for level in (1, 2):
        _add_decryption(plugin, scheme, level)
    for method, operation in _PREPARATIONS.items():
        if hasattr(scheme, method):
            plugin.operation(operation, _on_inner_key(getattr(scheme, method)))
    return plugin
