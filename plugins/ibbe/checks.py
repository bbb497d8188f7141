"""What must hold, beyond broadcast's checks, when recipients are a list of names."""

from collections.abc import Callable
from functools import partial
from typing import Any

from plugins.broadcast import checks as broadcast
from runner.sdk import G1, G2, GT, Fr, has_pairing
from runner.sdk.checks import only_if
from runner.sdk.workload import expect, expect_refusal

from .names import Addresses

# Pairs that careless hashing confuses: by case, by Unicode form, at a zero byte, by truncation.
_LOOKALIKES = (
    ("ada", "Ada"),
    ("zo\u00eb", "zoe\u0308"),
    ("", "\0"),
    ("1", "01"),
    ("x" * 300 + "a", "x" * 300 + "b"),
)


class Scene(broadcast.Scene):
    population_type = Addresses


def order_is_irrelevant(scene: Scene) -> None:
    only_if(len(scene.recipients) >= 2)
    receiver = scene.system.receiver(scene.recipients[0])
    for names in (scene.audience[::-1], scene.audience[1:] + scene.audience[:1]):
        opened = scene.system.decrypt(receiver, names, scene.ciphertext)
        expect(opened == scene.message, "another order of the names gives another message")


def smaller_sets_work(scene: Scene) -> None:
    only_if(len(scene.recipients) >= 2)
    system = scene.system
    for size in range(1, len(scene.recipients)):
        names = scene.audience[:size]
        ciphertext = system.encrypt(names, scene.message, size)
        opened = system.decrypt(system.receiver(names[-1]), names, ciphertext)
        expect(opened == scene.message, f"a set of {size} gives another message")
        # The set has room here, so it is the algebra that must keep the outsider out.
        outsider = system.receiver(scene.audience[size])
        expect_refusal(
            partial(system.decrypt, outsider, (*names, outsider.user), ciphertext),
            f"an outsider decrypts by adding itself to a set of {size}",
        )


def any_string_is_its_own_identity(scene: Scene) -> None:
    only_if(len(scene.recipients) == 1)
    system = scene.system
    for name, lookalike in _LOOKALIKES:
        ciphertext = system.encrypt((name,), scene.message, name)
        opened = system.decrypt(system.receiver(name), (name,), ciphertext)
        expect(opened == scene.message, f"the name {name!r} gets another message")
        expect_refusal(
            partial(system.decrypt, system.receiver(lookalike), (lookalike,), ciphertext),
            f"{lookalike!r} decrypts what was sent to {name!r}",
        )


def wrong_sets_fail(scene: Scene) -> None:
    names, stranger = scene.audience, scene.outsiders[0]
    receiver = scene.system.receiver(names[0])
    scene.expect_refusal(receiver, (*names, stranger), "a set with a name too many decrypts")
    if len(names) > 1:
        scene.expect_refusal(receiver, names[:-1], "a set that lacks a name decrypts")
        scene.expect_refusal(receiver, (*names[:-1], stranger), "a set with a wrong name decrypts")


def bad_sets_fail(scene: Scene) -> None:
    system, first = scene.system, scene.recipients[0]
    too_many = scene.population.users(scene.population.capacity, scene.caller.rng("too many"))
    for names, what in (
        ((), "an empty set"),
        ((first, *scene.audience[1:-1], first), "a repeated name"),
        ((first, *too_many), "a set larger than m"),
    ):
        expect_refusal(partial(system.encrypt, names, b"", 1), f"encrypt accepts {what}")
        scene.expect_refusal(system.receiver(first), names, f"decrypt accepts {what}")


def changed_ciphertexts_fail(scene: Scene) -> None:
    scene.outsiders = []  # a list of names leaves no part of a header to users outside it
    broadcast.changed_ciphertexts_fail(scene)


def swapped_fields_fail(scene: Scene) -> None:
    """A changed bit seldom gets past decoding, but an element of another header does."""
    # Not with one recipient, who may have no use for an element that cancels the others' part.
    only_if(len(scene.recipients) == 2)
    caller, receivers = scene.caller, [scene.system.receiver(name) for name in scene.recipients]
    data = caller.encode("ciphertext", scene.ciphertext)
    other = caller.encode("header", scene.system.encrypt(scene.audience, scene.message, 1))
    samples = [Fr(), G1.generator(), *([G2.generator(), GT.generator()] if has_pairing() else [])]
    sizes = {len(bytes(sample)) for sample in samples}
    ends = {len(other)}
    # Back from the header's end, these are all the places where an element could lie.
    for end in range(len(other), 0, -1):
        for start in (end - size for size in sizes if end in ends and size <= end):
            ends.add(start)
            if (mixed := data[:start] + other[start:end] + data[end:]) != data:
                refused = any(scene.open(receiver, mixed) is None for receiver in receivers)
                expect(refused, f"bytes {start} to {end} of another header go unnoticed")


# A name needs no registering, so there is no unknown user to refuse.
_REPLACED = (broadcast.bad_sets_and_users_fail, broadcast.changed_ciphertexts_fail)
PROPERTIES: dict[str, Callable[[Any], None]] = {
    "the order of the names does not matter": order_is_irrelevant,
    "one setup serves every smaller set": smaller_sets_work,
    "any string is an identity of its own": any_string_is_its_own_identity,
    **{name: test for name, test in broadcast.PROPERTIES.items() if test not in _REPLACED},
    "a changed ciphertext is refused": changed_ciphertexts_fail,
    "a field of another header is refused": swapped_fields_fail,
    "a wrong set cannot decrypt": wrong_sets_fail,
    "an empty, repeating or oversized set is refused": bad_sets_fail,
}

CHECKS = broadcast.broadcast_checks(Scene, PROPERTIES)
