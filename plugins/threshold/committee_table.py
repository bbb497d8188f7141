"""The counterpart of committee.hpp for schemes in Python.

A scheme is a class with the dataclasses and methods that the header describes. `setup` returns the
public key, the verification key and a list of the secret keys. Optional parameters are recognised
by their names: `options`, `primes` and `rng`.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from runner.sdk import Plugin, Rng, require
from runner.sdk.plugin import takes


def _require_members(vk: Any, members: Sequence[int]) -> None:
    require(all(1 <= i <= vk.n for i in members), "no such member")
    require(len(set(members)) == len(members), "a member appears twice")


def _guarded(function: Callable[..., Any], guard: Callable[..., None]) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*arguments: Any, **generator: Rng) -> Any:
        guard(*arguments)
        return function(*arguments, **generator)

    return guarded


def for_member(function: Callable[..., Any]) -> Callable[..., Any]:
    """The member is the last number among the arguments."""

    def guard(vk: Any, *rest: Any) -> None:
        _require_members(vk, [each for each in rest if isinstance(each, int)][-1:])

    return _guarded(function, guard)


def _require_one_each(vk: Any, *rest: Any) -> None:
    *_, members, shares = rest
    require(len(members) == len(shares), "there must be one share for each member")
    _require_members(vk, members)


def for_quorum(function: Callable[..., Any]) -> Callable[..., Any]:
    def guard(vk: Any, *rest: Any) -> None:
        require(len(rest[-2]) >= vk.t, "too few shares")
        _require_one_each(vk, *rest)

    return _guarded(function, guard)


def committee_plugin(scheme: Any) -> Plugin:
    """A dealer's setup, and the stages that all three families have."""
    extras = [name for name in ("options", "primes") if takes(scheme.setup, name)]

    def setup(n: int, t: int, options: dict[str, Any], primes: list[int], rng: Rng) -> Any:
        require(1 <= t <= n, "the threshold must lie between 1 and the number of members")
        offered = {"options": options, "primes": primes}
        return scheme.setup(n, t, **{name: offered[name] for name in extras}, rng=rng)

    plugin = Plugin()
    plugin.object("public_key", scheme.PublicKey)
    plugin.object("verification_key", scheme.VerificationKey)
    plugin.object("secret_key", scheme.SecretKey)
    plugin.object("share", scheme.Share)
    plugin.operation("setup", setup)
    plugin.operation("share", for_member(scheme.share))
    if hasattr(scheme, "verify_share"):
        plugin.operation("verify_share", for_member(scheme.verify_share))
    if hasattr(scheme, "verify_shares"):
        plugin.operation("verify_shares", _guarded(scheme.verify_shares, _require_one_each))
    plugin.operation("combine", for_quorum(scheme.combine))
    plugin.operation("combine_unchecked", _guarded(scheme.combine, _require_one_each))
    plugin.methods(scheme, *(name for name in dir(scheme) if name.startswith("prepare_")))
    return plugin
