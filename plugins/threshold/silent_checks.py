"""What must work and what must fail where members make their own keys."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from runner.sdk.checks import NotApplicable, only_if
from runner.sdk.tampering import changes, readable
from runner.sdk.workload import Caller, expect, expect_refusal

from .committee import Committee
from .keys import Terms
from .properties import Scene, committee_features
from .silent.keys import EpochTerms, GivenKeys, UniverseKeys, is_addressed
from .silent.stages import cached_arguments, witness
from .silent.users import Universe, Users


def _silent(scene: Scene) -> tuple[Users, Universe]:
    """These properties choose their own universes and thresholds, among four users."""
    scene.only_once()
    keys = scene.committee.keys
    if not isinstance(keys, UniverseKeys):
        raise NotApplicable
    return keys.users, keys.universe


def _committee(
    scene: Scene, universe: Universe, terms: Terms, secret_keys: Mapping[int, Any] | None = None
) -> Committee:
    users, _ = _silent(scene)
    keys = GivenKeys(scene.caller, users, universe, terms, secret_keys)
    return type(scene.committee)(scene.caller, keys)


def bad_hints_are_named(scene: Scene) -> None:
    users, universe = _silent(scene)
    caller, hints = scene.caller, users.hints(universe.members)
    data, other = (caller.encode("hint", hint) for hint in (hints[1], users.keygen(2, "other")[1]))
    # One that begins as one hint and ends as another has valid points, which a flipped bit has not.
    spliced = [(position, data[:position] + other[position:]) for position in range(1, len(data))]
    wrong = (each for each in (*changes(data), *spliced[-1::-16]) if each[1] not in (data, other))
    for position, hint in readable(caller, "hint", wrong):
        expect(not users.accepts(2, hint), f"a hint that is wrong at byte {position} passes")
        named = users.culprits(universe.members, [hints[0], hint, *hints[2:]])
        expect(named == [2], f"a batch blames {named} for a hint of member 2")
    foreign = Users(caller, "foreign")
    named = users.culprits(universe.members, [foreign.hint(1), *hints[1:3], foreign.hint(4)])
    expect(named == [1, 4], f"a batch blames {named} for the foreign hints of members 1 and 4")


def universes_share_hints(scene: Scene) -> None:
    users, everyone = _silent(scene)
    for members, outsider in (([1, 3], 4), ([2, 3, 4], 1)):
        universe = everyone if is_addressed(scene.caller) else users.universe(members)
        committee = _committee(scene, universe, Terms(members, 2))
        request = committee.request(0)
        committee.result(request)
        share = committee.share(request, outsider)
        expect(not committee.accepts(request, outsider, share), "an outsider's share is accepted")
        first, second = request.signers
        shares = [committee.share(request, first), share]
        named = committee.culprits(request, [first, outsider], shares)
        expect(named == {outsider}, f"a batch blames {sorted(named)} for an outsider's share")
        for claimed in (outsider, second):
            opens = committee.succeeds(request, [first, claimed], shares)
            expect(not opens, f"outsider {outsider} completes a quorum as member {claimed}")
        opens = committee.succeeds(request, [first], shares[:1])
        expect(not opens, "an empty slot counts as a share")


def each_request_has_its_threshold(scene: Scene) -> None:
    _, universe = _silent(scene)
    members = universe.members
    committee = _committee(scene, universe, Terms(members, 1))
    for threshold in range(len(members) + 2):
        request = committee.draft(threshold)
        request.terms, request.signers = Terms(members, threshold), list(members[:threshold])
        if not 1 <= threshold <= len(members):
            attempt = partial(committee.make_body, request)
            if not scene.caller.has("encrypt"):
                attempt = partial(witness, committee, request)
                request.body = request.payload
            expect_refusal(attempt, f"a threshold of {threshold} among {len(members)} passes")
            continue
        request.body = committee.make_body(request)
        shares = committee.shares(request, request.signers)
        arguments = cached_arguments(committee, request, witness(committee, request))
        committee.expect_result(request, scene.caller.call("combine_cached", *arguments))
        opens = committee.succeeds(request, request.signers[1:], shares[1:])
        expect(not opens, f"{threshold - 1} shares meet a threshold of {threshold}")


def a_new_key_retires_the_old(scene: Scene) -> None:
    users, before = _silent(scene)
    key, fresh = users.keygen(2, "new")
    universe = users.rekey(before, 2, users.hint(2), fresh)
    anew = users.preprocess(before.members, [users.hint(1), fresh, *users.hints([3, 4])])
    expect(users.are_same(universe, anew), "a new key gives other keys than preprocessing does")
    committee = _committee(scene, universe, Terms([2], 1), {2: key})
    request = committee.request(0)
    committee.result(request)
    stolen = committee.call("share", request, users.secret_key(2), 2, request.body)
    expect(not committee.accepts(request, 2, stolen), "a share under the old key is accepted")
    expect(not committee.succeeds(request, [2], [stolen]), "the old key still works")
    expect_refusal(partial(users.admit, universe, 2, fresh), "a member joins twice")
    expect_refusal(partial(users.dismiss, universe, 2, users.hint(2)), "an old hint is taken out")


def past_epochs_stay_closed(scene: Scene) -> None:
    only_if(scene.caller.has("advance"))
    users, universe = _silent(scene)
    caller = scene.caller
    key = caller.call("advance", *caller.prepare("advance", users.crs), users.secret_key(1), 2)
    committee = _committee(scene, universe, EpochTerms([1], 1, 2), {1: key})
    committee.result(committee.request(0))
    past = committee.draft(1)
    past.terms = EpochTerms([1], 1, 1)
    past.body = committee.make_body(past)
    expect_refusal(partial(committee.share, past, 1), "a key answers for a past epoch")


def _has_no_slots(caller: Caller) -> bool:
    """Whether one user's hint serves under another's number."""
    users = Users(caller, 0, caller.call("setup", 2, caller.options))
    return users.accepts(2, users.keygen(1, "first")[1])


def features(caller: Caller) -> dict[str, bool]:
    """With those of every committee."""
    is_silent = caller.has("keygen")
    per_request = "threshold_per_ciphertext" if caller.has("encrypt") else "threshold_per_signature"
    return committee_features(caller) | {
        "silent_setup": is_silent,
        per_request: is_silent,
        "subset_per_ciphertext": is_addressed(caller),
        "committee_per_ciphertext": is_silent and caller.has("encrypt") and _has_no_slots(caller),
        "key_evolving": caller.has("advance"),
        "post_compromise": caller.has("rekey"),
    }


PROPERTIES: dict[str, Callable[[Scene], None]] = {
    "a bad hint is refused, and its maker named": bad_hints_are_named,
    "universes share hints, and exclude outsiders": universes_share_hints,
    "each request has its own threshold": each_request_has_its_threshold,
    "a member's new key retires its old one": a_new_key_retires_the_old,
    "a key that has moved on opens no past epoch": past_epochs_stay_closed,
}
