"""Who must and who must not be able to decrypt under a policy."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from runner.sdk import Refused
from runner.sdk.checks import Checks, Point, only_if, sizes_of, staged
from runner.sdk.policy import Gate, Policy
from runner.sdk.tampering import changes, expect_exact_length
from runner.sdk.workload import Caller, expect, expect_refusal, unless_refused

from . import extras
from .parties import System
from .policies import all_of, holds
from .scene import Scene


def members_decrypt(scene: Scene) -> None:
    system, caller = scene.system, scene.caller
    # A second header under the same key, and then the first again.
    second = system.encrypt(scene.policy, b"second", 1)
    for ciphertext, message in ((second, b"second"), (scene.ciphertext, scene.message)):
        opened = system.decrypt(scene.insider, scene.policy, ciphertext)
        expect(opened == message, "a member gets another message")
    if scene.traits.traces_keys:
        caller.call("trace", system.pk, scene.insider.key)
    if scene.traits.revokes:
        revocation = system.revoke(scene.cut[0], [system.enrol("insider")], 0)
        updated = caller.call("update", scene.policy, second, revocation.update_key)
        audit = system.pk, revocation.notice, scene.policy, second, updated
        expect(caller.call("verify_update", *audit), "the auditor turns down a correct update")
        member = system.refreshed(scene.insider, revocation.notice)
        opened = system.decrypt(member, scene.policy, updated)
        expect(opened == b"second", "an updated ciphertext gives another message")


def only_satisfying_keys_decrypt(scene: Scene) -> None:
    for size in range(len(scene.universe) + 1):
        for held in combinations(reversed(scene.universe), size):
            opened = scene.opened(scene.system.member(" ".join(held), held))
            wanted = scene.message if holds(scene.parsed, held) else None
            expect(opened == wanted, f"a key for {held} {'fails' if opened is None else 'opens'}")


def pooled_keys_fail(scene: Scene) -> None:
    system, missing = scene.system, scene.cut[0]
    only_if(not holds(scene.parsed, [missing]))
    helper = system.member("helper", [missing])
    pooled = system.grafted(scene.outsider, helper, missing, missing)
    scene.expect_wrong_key(pooled, "two users decrypt with a key made from both of theirs")
    reverse = helper
    for attribute in (x for x in scene.universe if x not in scene.cut):
        reverse = system.grafted(reverse, scene.outsider, attribute, attribute)
    scene.expect_wrong_key(reverse, "two users decrypt with a key made from both of theirs")

    # The forgery is a fair one only if a user's own part, put back the same way, works.
    own = system.member("owner", [x for x in scene.universe if x not in scene.cut[1:]])
    spoilt = system.grafted(own, helper, missing, missing)
    scene.expect_wrong_key(spoilt, "a key works with another user's part in place of its own")
    mended = system.grafted(spoilt, own, missing, missing)
    expect(scene.opened(mended) == scene.message, "a key's lists do not follow its attributes")

    if scene.traits.multi_authority:
        others = [x for x in scene.universe if x not in scene.cut]
        sent = scene.policy, scene.ciphertext
        key, first = (
            system.decapsulate(own, *sent),
            system.decapsulate(scene.outsider, *sent, [missing]),
        )
        for member in (helper, system.member("outsider", [missing])):
            combined = first * system.decapsulate(member, *sent, others) == key
            expect(combined or member is helper, "one user's keys from two authorities do not fit")
            expect(not combined or member is not helper, "rows opened by two users combine")


def altered_keys_fail(scene: Scene) -> None:
    system = scene.system
    if scene.caller.has("pose_as"):
        scene.expect_wrong_key(system.posing(scene.insider, "other"), "a changed identity works")
    others = [x for x in scene.universe if x not in scene.cut]
    only_if(others)
    renamed = system.grafted(scene.outsider, scene.outsider, others[0], scene.cut[0])
    scene.expect_wrong_key(renamed, "a part works under another attribute's name")


def foreign_keys_fail(scene: Scene) -> None:
    only_if(len(scene.universe) <= 2)
    foreign = System.set_up(scene.caller, scene.universe, "foreign")
    member = foreign.member("insider", scene.universe)
    scene.expect_wrong_key(member, "a key from another setup decrypts")


def changed_ciphertexts_fail(scene: Scene) -> None:
    # Only under a conjunction does a member read every row.
    only_if(scene.parsed == all_of(scene.universe) and len(scene.universe) <= 2)
    data, member = scene.caller.encode("ciphertext", scene.ciphertext), scene.insider
    expect(scene.opened(member, data) == scene.message, "the unchanged bytes do not decrypt")
    for position, changed in changes(data):
        expect(scene.opened(member, changed) is None, f"a change to byte {position} is not noticed")
    expect_exact_length(data, partial(scene.opened, member))
    if not scene.traits.hides_policy:
        # The same rows are used with the same weights, so only the box can notice.
        wider = scene.system.policy(Gate(1, (scene.parsed, "another")))
        expect_refusal(
            lambda: scene.system.decrypt(member, wider, scene.ciphertext),
            "a changed policy is not noticed",
        )


def features(caller: Caller) -> dict[str, bool]:
    """A scheme must refuse what it cannot express, and what it accepts must decrypt."""
    system = System.set_up(caller, ["a", "b"])

    def serves(parsed: Policy, held: list[str]) -> bool:
        policy = system.policy(parsed)
        try:
            ciphertext = system.encrypt(policy, b"message", 0)
        except Refused:
            expect(held == ["a", "b"] or not issues(held), "a key has an unknown attribute")
            return False
        opened = system.decrypt(system.member("user", held), policy, ciphertext)
        expect(opened == b"message", f"the policy {parsed} gives another message")
        return True

    def issues(held: list[str]) -> bool:
        return unless_refused(lambda: system.keygen("user", held)) is not None

    traits = system.traits
    takes_new = serves(Gate(3, ("new", "b", "newer")), ["newer", "b", "new"])
    return {
        "monotone_policies": serves(Gate(1, ("a", "b")), ["a", "b"]),
        "repeated_attributes": serves(Gate(2, ("a", "a")), ["a", "b"]),
        "large_universe": takes_new,
        "universe_fixed_at_setup": not takes_new,
        "hidden_policy": traits.hides_policy,
        "multi_authority": traits.multi_authority,
        "key_tracing": traits.traces_keys,
        "tracing": traits.traces_decoders,
        "user_accountability": traits.traces_keys or traits.traces_decoders,
        "revocation": traits.revokes,
        "verifiable_update": traits.revokes,
    }


def sizes(caller: Caller) -> dict[str, int]:
    scene = Scene(caller)
    system, key = scene.system, scene.system.keygen("insider", scene.universe)
    found = sizes_of(caller, public_key=system.pk, master_key=system.msk, secret_key=key)
    found |= sizes_of(caller, header=scene.ciphertext, ciphertext=scene.ciphertext)
    return found | {"receiver_storage": found["secret_key"]}


PROPERTIES: dict[str, Callable[[Scene], None]] = {
    "exactly the keys that satisfy the policy decrypt": only_satisfying_keys_decrypt,
    "two keys that satisfy the policy only together cannot decrypt": pooled_keys_fail,
    "a key with a renamed part or another identity cannot decrypt": altered_keys_fail,
    "a key from another setup cannot decrypt": foreign_keys_fail,
    "a changed policy or ciphertext is refused": changed_ciphertexts_fail,
    "a hidden policy does not show": extras.policy_stays_hidden,
    "a trace names the key's owner and nobody else": extras.tracing_names_the_owner,
    "a revoked user cannot decrypt, and the others can": extras.revoked_users_fail,
    "an update that is not the right one is caught": extras.lazy_stores_are_caught,
}
# One attribute; each kind of gate; two authorities; nested gates; an attribute that repeats.
CASES: list[Point] = [
    {"attributes": 1, "message_size": 0},
    {"attributes": 2, "message_size": 1},
    {"policy": 'Zürich@x and ("R&D@y" and c)', "message_size": 1000},
    {"policy": "2 of (a, b or c, d)"},
    {"policy": "2 of (a, b, a or c) and (c or b)"},
]


CHECKS = Checks(
    cases=CASES,
    round_trip=staged(Scene, members_decrypt),
    properties={name: staged(Scene, scenario) for name, scenario in PROPERTIES.items()},
    sizes=sizes,
    growth=[[{"attributes": count} for count in (1, 3, 9)]],
    features=features,
)
