"""A broadcast's checks, and whom a trace must and must not name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from plugins.broadcast.checks import PROPERTIES, Scene, broadcast_checks
from plugins.broadcast.parties import Receiver, System
from runner.sdk.checks import only_if
from runner.sdk.workload import Caller, expect, expect_refusal

from .parties import NOBODY, Subscribers, trace_arguments
from .pirates import Pirate


class TracingScene(Scene):
    population_type = Subscribers
    population: Subscribers

    def only_with(self, users: int) -> None:
        """A trace takes hundreds of queries, so each property has one case, without outsiders."""
        only_if(self.population.n == users and not self.outsiders)

    def pirate(self, traitors: Sequence[Receiver]) -> Pirate:
        return Pirate(self.system, traitors, self.audience, "any_key", self.caller.rng("pirate"))

    def trace(self, decoder: Callable[[Any], object]) -> int:
        """One round, which suffices for a decoder that answers whenever it can."""
        arguments = trace_arguments(self.system, self.audience, decoder, rounds=1)
        return int(self.caller.call("trace", *arguments))

    def trace_keys(self, users: Sequence[int]) -> int:
        pirate = self.pirate([self.system.receiver(user) for user in users])
        accused = self.trace(pirate)
        expect(accused in (NOBODY, *users), f"the keys of {users} get user {accused} accused")
        most = self.caller.call("trace_queries", self.system.pk, self.audience)
        expect(pirate.queries <= most, f"{pirate.queries} queries exceed what search_points allows")
        return accused


def borrowed_keys_fail(scene: TracingScene) -> None:
    owner, *others = scene.recipients
    only_if(others)
    key = scene.system.keygen(owner)
    for user in others:
        posing = scene.system.receiver(user, key)
        scene.expect_refusal(posing, scene.audience, f"the key of {owner} works as that of {user}")


def revocation_is_as_declared(scene: TracingScene) -> None:
    scene.only_with(7)
    system, (revoked, *others) = scene.system, scene.recipients
    rest = scene.population.exactly(others)
    if not scene.population.traits.revokes:
        expect_refusal(lambda: system.encrypt(rest, b"", 1), "it takes a set that it cannot honour")
        return
    ciphertext = system.encrypt(rest, b"", 1)
    expect_refusal(
        lambda: system.decrypt(system.receiver(revoked), scene.audience, ciphertext),
        f"revoked user {revoked} decrypts",
    )


def traitors_are_named(scene: TracingScene) -> None:
    if scene.population.traits.risky:
        scene.only_with(2)
        caught = [scene.trace_keys([user]) for user in (1, 2)]
        expect(caught != [NOBODY, NOBODY], "no user's key can be traced")
    else:
        scene.only_with(7)
        expect(scene.trace_keys([2, 5]) != NOBODY, "the keys of [2, 5] get nobody accused")


def dead_decoders_accuse_nobody(scene: TracingScene) -> None:
    scene.only_with(2)
    key = System.set_up(scene.caller, scene.population, "foreign").keygen(1)
    accused = scene.trace(scene.pirate([scene.system.receiver(1, key)]))
    expect(accused == NOBODY, f"a key from another setup gets user {accused} accused")


def falling_silent_frames_nobody(scene: TracingScene) -> None:
    scene.only_with(2)
    pirate = scene.pirate([scene.system.receiver(2)])
    # Silence after the search's first point steers the search to user 1.
    accused = scene.trace(lambda ciphertext: pirate(ciphertext) if pirate.queries < 16 else None)
    expect(accused != 1, "the decoder of user 2 gets user 1 accused by falling silent")


def features(caller: Caller) -> dict[str, bool]:
    """A miss counts as a right result if a scheme says that it is risky, so its card must too."""
    traits = Subscribers(caller).traits
    return {"revocation": traits.revokes, "risky_tracing": traits.risky}


_INHERITED = broadcast_checks(
    TracingScene,
    PROPERTIES
    | {
        "a key cannot be used as another user's": borrowed_keys_fail,
        "a revoked user is shut out, or the set is refused": revocation_is_as_declared,
        "a trace names a traitor": traitors_are_named,
        "a decoder without a working key gets nobody accused": dead_decoders_accuse_nobody,
        "a decoder that falls silent frames nobody": falling_silent_frames_nobody,
    },
)
CHECKS = replace(_INHERITED, features=features)
