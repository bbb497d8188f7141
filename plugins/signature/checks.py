"""What a signature scheme must refuse, beyond what every committee must."""

from collections.abc import Callable
from functools import partial

from plugins.threshold import silent_checks
from plugins.threshold.member import Member
from plugins.threshold.properties import Scene, committee_checks
from runner.sdk.checks import only_if
from runner.sdk.tampering import changes, readable
from runner.sdk.workload import expect, expect_refusal

from .signers import Signers


def other_messages_fail(scene: Scene) -> None:
    committee, request = scene.committee, scene.request
    signature = committee.result(request)
    for message in (request.payload + b"\0", b"another"):
        other = committee.another(request, message)
        expect(not committee.is_right(other, signature), f"it also signs {message[:16]!r}")


def other_keys_fail(scene: Scene) -> None:
    scene.only_once()
    only_if(not scene.caller.factors())  # or all setups share a modulus, which is the key
    signature = scene.committee.result(scene.request)
    expect(not scene.foreign.is_right(scene.request, signature), "another committee's key passes")


def changed_signatures_fail(scene: Scene) -> None:
    scene.only_once()
    committee, request = scene.committee, scene.request
    data = committee.write("signature", committee.result(request))
    expect_refusal(partial(committee.read, "signature", data[:-1]), "a truncated one is read")
    for position, signature in readable(scene.caller, "signature", changes(data)):
        passes = committee.is_right(request, signature)
        expect(not passes, f"a change to byte {position} of {len(data)} goes unnoticed")


def nonces_are_used_once(scene: Scene) -> None:
    committee, request = scene.committee, scene.request
    only_if(committee.has_two_rounds)
    member = Member(committee, scene.signers[0], request)
    member.receive(committee.write_request(request))
    member.share()
    expect_refusal(member.share, "a member signs twice with the same nonces")

    # The same message and signers, with the commitments of another first round.
    member = Member(committee, scene.signers[0], request)
    member.receive(committee.write_request(committee.another(request, request.payload)))
    expect_refusal(member.share, "a member signs a package that lacks its commitment")


PROPERTIES: dict[str, Callable[[Scene], None]] = {
    "a signature is not valid for another message": other_messages_fail,
    "a signature is not valid under another key": other_keys_fail,
    "a changed signature is refused": changed_signatures_fail,
    "nonces serve once, and only in a package that has their commitment": nonces_are_used_once,
}

CHECKS = committee_checks(
    Signers,
    PROPERTIES | silent_checks.PROPERTIES,
    objects=lambda scene: {"signature": scene.committee.result(scene.request)},
    constant={"constant_signature": "signature"},
    features=silent_checks.features,
)
