"""Checks of what only some schemes offer: hidden policies, tracing and revocation."""

from functools import partial
from typing import Any

from runner.sdk import read_counts, reset_counts
from runner.sdk.checks import only_if
from runner.sdk.workload import expect, expect_refusal

from .investigation import decoder_of, trace_arguments
from .parties import identity
from .policies import all_of, holds
from .scene import Scene

_BLOCK = 24  # bytes: no encoded element is shorter


def policy_stays_hidden(scene: Scene) -> None:
    only_if(scene.traits.hides_policy and len(scene.universe) >= 2)
    system, caller = scene.system, scene.caller
    opened = system.decrypt(scene.insider, system.policy("another"), scene.ciphertext)
    expect(opened == scene.message, "a member must be told the policy")
    looks = set()
    for parsed in (scene.universe[0], scene.universe[-1], all_of(scene.universe)):
        policy = system.policy(parsed)
        reset_counts()
        data = caller.encode("header", system.encrypt(policy, b"", 1))
        blocks = [data[at : at + _BLOCK] for at in range(len(data) - _BLOCK)]
        expect(len(set(blocks)) == len(blocks), "a header has empty or repeated elements")
        looks.add((len(data), *sorted(read_counts().items())))
    expect(len(looks) == 1, "a header's length, or the work on it, depends on the policy")


def leaked_keys_are_traced(scene: Scene) -> None:
    only_if(scene.traits.traces_keys)
    system = scene.system
    trace = partial(scene.caller.call, "trace", system.pk)
    expect(trace(scene.insider.key) == identity("insider"), "the trace names another user")
    framing = system.posing(scene.insider, "innocent")
    expect_refusal(partial(trace, framing.key), "a key with a changed identity frames a user")
    if len(scene.universe) > 1:
        first = scene.universe[0]
        spoilt = system.grafted(scene.insider, system.member("other", [first]), first, first)
        expect(trace(spoilt.key) == identity("insider"), "one bad part hides a key's owner")


def decoders_are_traced(scene: Scene) -> None:
    only_if(scene.traits.traces_decoders)
    system, policy = scene.system, scene.policy

    def accused(decoder: Any, *suspects: str) -> tuple[str, ...]:
        return tuple(
            scene.caller.call("trace", *trace_arguments(system, policy, suspects, decoder))
        )

    decoder = decoder_of(system, scene.insider, policy)
    named = accused(decoder, "first", "insider", "last")
    expect(named == ("insider",), f"the trace names {named}, and not the key's owner alone")
    expect(not accused(lambda _: bytes(32), "insider"), "a useless decoder frames a user")


def tracing_names_the_owner(scene: Scene) -> None:
    (decoders_are_traced if scene.traits.traces_decoders else leaked_keys_are_traced)(scene)


def revoked_users_fail(scene: Scene) -> None:
    only_if(scene.traits.revokes)
    system, policy, attribute = scene.system, scene.policy, scene.cut[0]
    # Without the attribute, these would be the outsider's.
    needy = [x for x in scene.universe if x not in scene.cut[1:]]
    members = {user: system.member(user, needy) for user in ("first", "second", "stays")}
    records = {user: system.enrol(user) for user in members}
    stored, gone = scene.ciphertext, []
    for leaver in ("first", "second"):
        del records[leaver]
        gone.append(members.pop(leaver))
        revocation = system.revoke(attribute, records.values(), leaver)
        system, notice = system.after(revocation), revocation.notice
        stale, stored = stored, scene.caller.call("update", policy, stored, revocation.update_key)
        members = {user: system.refreshed(member, notice) for user, member in members.items()}
        newcomer = f"after {leaver}"
        members[newcomer], records[newcomer] = (
            system.member(newcomer, needy),
            system.enrol(newcomer),
        )

        expect_refusal(partial(system.refreshed, gone[-1], notice), "a revoked user gets a token")
        borrowed = system.refreshed(system.posing(gone[-1], "stays"), notice)
        for ciphertext in (stored, system.encrypt(policy, scene.message, leaver)):
            for user, member in members.items():
                expect(scene.opened(member, ciphertext) == scene.message, f"{user} is shut out")
            for member in (*gone, borrowed, system.posing(borrowed, leaver)):
                expect(scene.opened(member, ciphertext) is None, "a revoked user decrypts")
        expect(scene.opened(members[newcomer], stale) is None, "a row of another version opens")

    still = holds(scene.parsed, set(scene.universe) - {attribute})
    expect((scene.opened(scene.insider, stored) is not None) == still, "the wrong parts count")
    for other in (x for x in needy if x != attribute):
        alone = system.policy(other)
        opened = system.decrypt(gone[0], alone, system.encrypt(alone, b"other", other))
        expect(opened == b"other", "a revoked user loses its other attributes")


def lazy_stores_are_caught(scene: Scene) -> None:
    only_if(scene.traits.revokes)
    system, call, policy, stored = scene.system, scene.caller.call, scene.policy, scene.ciphertext
    right, other = (system.revoke(scene.cut[0], [], index) for index in (0, 1))
    passes = partial(call, "verify_update", system.pk, right.notice, policy, stored)
    updated = call("update", policy, stored, right.update_key)
    expect(passes(updated), "the auditor turns down a correct update")
    expect_refusal(partial(call, "update", policy, updated, right.update_key), "an update repeats")
    swapped = call("update", policy, system.encrypt(policy, scene.message, 1), right.update_key)
    for ciphertext, how in (
        (stored, "was skipped"),
        (call("update", policy, stored, other.update_key), "used a wrong key"),
        (swapped, "replaced the ciphertext"),
    ):
        expect(not passes(ciphertext), f"the auditor accepts an update that {how}")
