"""Who must and who must not be able to decrypt a broadcast."""

from collections.abc import Callable
from functools import partial
from typing import Any

from runner.sdk import Wire
from runner.sdk.checks import Checks, Point, only_if, sizes_of, staged
from runner.sdk.tampering import changes, expect_exact_length
from runner.sdk.workload import Caller, expect, expect_refusal, unless_refused

from .parties import Population, Receiver, System
from .storage import receiver_storage


class Scene:
    """A system, one set, and a message to it."""

    population_type = Population

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.population = self.population_type(caller)
        self.system = System.set_up(caller, self.population)
        rng = caller.rng("scene")
        subset = caller.params["subset"]
        users = self.population.users(subset + 2, rng)
        self.recipients, self.outsiders = users[:subset], users[subset:]
        self.audience = self.population.exactly(self.recipients)
        self.message = rng.bytes(caller.params["message_size"])
        self.ciphertext = self.system.encrypt(self.audience, self.message, 0)

    def expect_refusal(self, by: Receiver, audience: Any, otherwise: str) -> None:
        expect_refusal(lambda: self.system.decrypt(by, audience, self.ciphertext), otherwise)

    def open(self, by: Receiver, data: bytes) -> bytes | None:
        """The message in these bytes, or None if they are refused."""
        read = partial(self.caller.decode, "ciphertext", data)
        return unless_refused(lambda: self.system.decrypt(by, self.audience, read()))


def recipients_decrypt(scene: Scene) -> None:
    caller, system = scene.caller, scene.system
    receivers = [system.receiver(user) for user in scene.recipients]
    for receiver in receivers:
        opened = system.decrypt(receiver, scene.audience, scene.ciphertext)
        expect(opened == scene.message, f"recipient {receiver.user} gets another message")

    # A second header under the same key, and then the first again.
    second = system.encrypt(scene.audience, b"second", 1)
    described = Wire(caller.encode("recipient_set", scene.audience))
    audience = caller.call("deserialize_recipient_set", receivers[0].public, described)
    for ciphertext, message in ((second, b"second"), (scene.ciphertext, scene.message)):
        opened = system.decrypt(receivers[0], audience, ciphertext)
        expect(opened == message, "a recipient mixes up two messages")


def outsiders_fail(scene: Scene) -> None:
    only_if(scene.outsiders)
    system, exactly = scene.system, scene.population.exactly
    for user in scene.outsiders:
        outsider = system.receiver(user)
        scene.expect_refusal(outsider, scene.audience, f"outsider {user} decrypts")
        for members, how in (
            ([*scene.recipients, user], "adding itself to the set"),
            ([*scene.recipients[1:], user], "taking a recipient's place"),
            ([user], "claiming to be the only recipient"),
        ):
            scene.expect_refusal(outsider, exactly(members), f"outsider {user} decrypts by {how}")
        for recipient in scene.recipients[:4]:
            posing = system.receiver(recipient, outsider.key)
            scene.expect_refusal(posing, scene.audience, f"outsider {user} decrypts as {recipient}")


def foreign_keys_fail(scene: Scene) -> None:
    user = scene.recipients[0]
    key = System.set_up(scene.caller, scene.population, "foreign").keygen(user)
    receiver = scene.system.receiver(user, key)
    scene.expect_refusal(receiver, scene.audience, "a key from another setup decrypts")


def changed_ciphertexts_fail(scene: Scene) -> None:
    # Only when all users of a full grid receive is every row of a header read by somebody.
    only_if(not scene.outsiders and len(scene.recipients) in (1, 4))
    data = scene.caller.encode("ciphertext", scene.ciphertext)
    receivers = [scene.system.receiver(user) for user in scene.recipients]
    expect(scene.open(receivers[0], data) == scene.message, "the unchanged bytes do not decrypt")
    for position, changed in changes(data):
        for receiver in receivers:
            if (opened := scene.open(receiver, changed)) is None:
                break
            expect(opened == scene.message, f"a change to byte {position} changes the message")
        else:
            expect(False, f"no recipient notices a change to byte {position} of {len(data)}")


def truncated_ciphertexts_fail(scene: Scene) -> None:
    data = scene.caller.encode("ciphertext", scene.ciphertext)
    receiver = scene.system.receiver(scene.recipients[0])
    expect_exact_length(data, partial(scene.open, receiver))


def bad_sets_and_users_fail(scene: Scene) -> None:
    system, population = scene.system, scene.population
    expect_refusal(lambda: system.encrypt(population.exactly([]), b"", 1), "an empty set passes")
    for user in (0, population.n + 1):
        expect_refusal(partial(system.keygen, user), f"user {user} gets a key")


def sizes(scene: Scene) -> dict[str, int]:
    system = scene.system
    receiver = system.receiver(scene.recipients[0])
    parties = scene.population, system, receiver, [*scene.recipients[1:], *scene.outsiders]
    found = sizes_of(
        scene.caller, public_key=system.pk, master_key=system.msk, secret_key=receiver.key
    )
    found |= sizes_of(scene.caller, header=scene.ciphertext, ciphertext=scene.ciphertext)
    return found | {"receiver_storage": receiver_storage(scene.caller, *parties)}


PROPERTIES: dict[str, Callable[[Any], None]] = {
    "a user outside the set cannot decrypt": outsiders_fail,
    "a key from another setup cannot decrypt": foreign_keys_fail,
    "a changed ciphertext is refused": changed_ciphertexts_fail,
    "a truncated ciphertext is refused": truncated_ciphertexts_fail,
    "an empty set or an unknown user is refused": bad_sets_and_users_fail,
}
# One user, two, a square and a prime; one recipient, some, most and all.
CASES: list[Point] = [
    {"n": 1, "subset": 1, "message_size": 0},
    {"n": 2, "subset": 1},
    {"n": 2, "subset": 2, "message_size": 1},
    {"n": 4, "subset": 4},
    {"n": 7, "subset": 1},
    {"n": 7, "subset": 5, "message_size": 1000},
    {"n": 7, "subset": 7},
    {"n": 9, "subset": 4},
]
GROWTH: list[list[Point]] = [
    [{"n": n, "subset": "100%"} for n in (9, 81, 729)],
    [{"n": n, "subset": 4} for n in (9, 81, 729)],
    [{"n": 81, "subset": subset} for subset in (1, 8, 64)],
]


def broadcast_checks(scene: type[Scene], properties: dict[str, Callable[[Any], None]]) -> Checks:
    """For this family, and for those that build on it with their own scene and properties."""
    return Checks(
        cases=CASES,
        round_trip=staged(scene, recipients_decrypt),
        properties={name: staged(scene, scenario) for name, scenario in properties.items()},
        sizes=lambda caller: sizes(scene(caller)),
        growth=GROWTH,
        constant={"constant_header": "header", "constant_secret_key": "secret_key"},
    )


CHECKS = broadcast_checks(Scene, PROPERTIES)
