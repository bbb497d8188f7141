"""The feature `agreement`: every quorum gets the same message, or none does.

A malicious ciphertext must carry a valid proof, which only the scheme can make. So the scheme's own
`encrypt` makes them, from keys and tables that are partly another committee's.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from runner.sdk import Refused
from runner.sdk.workload import expect, unless_refused

from .committee import Committee, Request
from .decrypters import LABEL
from .member import Member
from .properties import Scene


def quorums_agree(scene: Scene) -> None:
    terms = scene.request.terms
    if terms.threshold < len(terms.members):
        _bad_shares_stop_nobody(scene)
    _only_the_true_key_counts(scene, scene.foreign.another(scene.request))
    for request in _malicious_requests(scene):
        _only_the_true_key_counts(scene, request)


def _bad_shares_stop_nobody(scene: Scene) -> None:
    """Others get the message, so a member who has heard from a cheater first must too."""
    committee, request = scene.committee, scene.request
    first, cheater, *others = request.terms.members
    shares = {cheater: committee.share(committee.another(request), cheater)}
    shares |= {sender: committee.share(request, sender) for sender in others}
    member = Member(committee, first, request)
    member.receive(committee.write_request(request))
    member.share()
    member.take_all({sender: committee.write("share", share) for sender, share in shares.items()})
    is_opened = unless_refused(member.combine) == request.payload
    expect(is_opened, "one bad share keeps a message from one quorum, while others get it")


def _wrong_keys(scene: Scene) -> Iterator[Any]:
    """Public keys that begin as one committee's and end as the other's."""
    committee = scene.committee
    own, other = (
        committee.write("public_key", c.keys.public_key) for c in (committee, scene.foreign)
    )
    pairs = (own, other), (other, own)
    spliced = {head[:cut] + tail[cut:] for head, tail in pairs for cut in range(len(own))}
    for data in sorted(spliced - {own}):
        with suppress(Refused):
            yield committee.read("public_key", data)


def _malicious_requests(scene: Scene) -> Iterator[Request]:
    """Those that members would answer."""
    committee, caller, request = scene.committee, scene.caller, scene.request
    key, *held = committee.keys.held("encrypt", request.terms)
    _, *public = committee.keys.prepare_arguments("encrypt")
    for wrong in _wrong_keys(scene):
        prepared = unless_refused(partial(caller.prepare, "encrypt", wrong, *public))
        if prepared is None:
            continue
        rest = *prepared, *held[len(prepared) :], LABEL, request.payload
        # With the right key beside the wrong tables, a proof that names the key still holds.
        for named in (wrong, key) if prepared else (wrong,):
            with suppress(Refused):
                body = committee.received("ciphertext", caller.call("encrypt", named, *rest))
                forged = replace(request, body=body, shares={})
                if _is_answered(committee, forged):
                    yield forged


def _is_answered(committee: Committee, request: Request) -> bool:
    check = partial(committee.call, "verify_ciphertext", request, request.body)
    return not committee.caller.has("verify_ciphertext") or unless_refused(check) is True


def _only_the_true_key_counts(scene: Scene, request: Request) -> None:
    committee, signers = scene.committee, scene.signers
    everyone, threshold = list(request.terms.members), request.terms.threshold
    ours, theirs = (replace(request, shares={}) for _ in range(2))

    def opened(members: Sequence[int]) -> Any:
        combine = partial(committee.combine, ours, members)
        return unless_refused(lambda: combine(committee.shares(ours, members)))

    agreed = opened(signers)
    for members in (everyone[:threshold], everyone[-threshold:], everyone):
        differs = f"a malicious ciphertext opens in one way for {signers}, and not so for {members}"
        expect(opened(members) == agreed, differs)

    # The other committee's shares lead to the wrong key, as one accomplice's share could.
    def misled() -> Any:
        shares = scene.foreign.shares(theirs, signers)
        return committee.call("combine_optimistic", ours, ours.body, signers, shares)

    if scene.caller.has("combine_optimistic"):
        trusting = "combine_optimistic opens a box under a key that valid shares do not give"
        expect(unless_refused(misled) in (None, agreed), trusting)
