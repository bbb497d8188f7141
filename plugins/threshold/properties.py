"""What must work and what must fail in every committee, for the families' `checks.py`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations, islice
from typing import Any

from runner.sdk import Refused
from runner.sdk.checks import Checks, Point, only_if, sizes_of, staged
from runner.sdk.tampering import changes, readable
from runner.sdk.workload import Caller, expect, expect_refusal

from .committee import Committee, Request
from .establishment import keys_for
from .member import Member

_MOST_QUORUMS = 4


class Scene:
    """A committee, one request, and the shares of a random quorum. Each is made on first use."""

    def __init__(self, caller: Caller, committee_type: type[Committee]) -> None:
        self.caller = caller
        self.committee = committee_type(caller, keys_for(caller))

    @cached_property
    def request(self) -> Request:
        return self.committee.request(0)

    @property
    def signers(self) -> list[int]:
        return self.request.signers

    @property
    def shares(self) -> list[Any]:
        return self.committee.shares(self.request, self.signers)

    @cached_property
    def foreign(self) -> Committee:
        """A committee of the same size, from another setup."""
        return type(self.committee)(self.caller, keys_for(self.caller, "foreign"))

    def only_once(self) -> None:
        """For a property that takes many calls, and that the committee's size has no part in."""
        only_if(self.caller.params["n"] == 4)

    def expect_useless(self, share: Any, what: str) -> None:
        """In the last signer's place it is refused if the scheme checks, and spoils the result."""
        committee, request, member = self.committee, self.request, self.signers[-1]
        shares = [*self.shares[:-1], share]
        if self.caller.has("verify_share"):
            expect(not committee.accepts(request, member, share), f"{what} is accepted")
        if self.caller.has("verify_shares"):
            try:
                culprits = committee.culprits(request, self.signers, shares)
            except Refused:
                culprits = {member}
            expect(culprits == {member}, f"a batch with {what} blames {sorted(culprits)}")
        expect(not committee.succeeds(request, self.signers, shares), f"{what} is as good as any")


def a_quorum_succeeds(scene: Scene) -> None:
    committee, request = scene.committee, scene.request
    first, *others = scene.signers
    sent = {sender: committee.write("share", committee.share(request, sender)) for sender in others}
    member = Member(committee, first, request)
    member.receive(committee.write_request(request))
    own = committee.read("share", member.share())
    expect(not member.take_all(sent), "a valid share is refused")
    committee.expect_answer(request, member.combine())

    if scene.caller.has("verify_share"):
        expect(committee.accepts(request, first, own), "a valid share is refused")
    if scene.caller.has("verify_shares"):
        expect(not committee.culprits(request, [first], [own]), "a batch of one is refused")
    committee.keys.round_trip()


def any_quorum_succeeds(scene: Scene) -> None:
    committee, request = scene.committee, scene.request
    # With two rounds the request names its signers.
    everyone = scene.signers if committee.has_two_rounds else list(request.terms.members)
    quorums = list(combinations(everyone, request.terms.threshold))
    spread = islice(quorums, 0, None, -(-len(quorums) // _MOST_QUORUMS))
    for members in map(list, (*spread, quorums[-1][::-1], everyone)):
        result = committee.combine(request, members, committee.shares(request, members))
        expect(committee.is_right(request, result), f"members {members} get a wrong result")


def too_few_fail(scene: Scene) -> None:
    committee, request = scene.committee, scene.request
    expect(committee.succeeds(request, scene.signers, scene.shares), "a quorum fails uncounted")
    for absent in {scene.signers[0], scene.signers[-1]}:
        members = [member for member in scene.signers if member != absent]
        too_few = request, members, committee.shares(request, members)
        expect_refusal(partial(committee.combine, *too_few), f"the shares of {members} are counted")
        expect(not committee.succeeds(*too_few), f"the shares of {members} suffice")


def repeated_and_unknown_members_fail(scene: Scene) -> None:
    committee, request, n = scene.committee, scene.request, scene.caller.params["n"]
    signers, shares = scene.signers, scene.shares
    wrong = [([*signers[:-1], member], shares) for member in (0, n + 1)]
    wrong += [([*signers, signers[0]], [*shares, shares[0]]), (signers, [*shares, shares[0]])]
    if len(signers) > 1:
        wrong.append(([*signers[:-1], signers[0]], [*shares[:-1], shares[0]]))
    for members, theirs in wrong:
        what = f"{len(theirs)} shares from members {members} pass"
        expect_refusal(partial(committee.combine, request, members, theirs), what)
        if scene.caller.has("verify_shares"):
            expect_refusal(partial(committee.culprits, request, members, theirs), what)
    if scene.caller.has("verify_share"):
        for member in (0, n + 1):
            expect(not committee.accepts(request, member, shares[0]), f"member {member} exists")


def stray_shares_fail(scene: Scene) -> None:
    committee, request, member = scene.committee, scene.request, scene.signers[-1]
    stray = committee.share(committee.another(request), member)
    scene.expect_useless(stray, "a share for another request")
    if len(scene.signers) > 1:  # or else a dealer gives everyone the same key
        scene.expect_useless(scene.shares[0], "another member's share")


def foreign_keys_fail(scene: Scene) -> None:
    scene.only_once()
    committee, request, member = scene.committee, scene.request, scene.signers[-1]
    _, *rest = committee.share_inputs(request, member)
    try:
        share = committee.call("share", request, scene.foreign.keys.secret_key(member), *rest)
    except Refused:
        return
    scene.expect_useless(share, "a share under a key from another setup")


def changed_shares_fail(scene: Scene) -> None:
    scene.only_once()
    committee, request, member = scene.committee, scene.request, scene.signers[-1]
    data = committee.write("share", scene.shares[-1])
    for length in (0, len(data) - 1, len(data) + 1):
        cut = (data + b"\0")[:length]
        expect_refusal(partial(committee.read, "share", cut), f"a share of {length} bytes is read")
    # Numbers of a modulus's length are long, and slow to check.
    stride = 4 if scene.caller.factors() else 1
    for position, share in readable(scene.caller, "share", islice(changes(data), 0, None, stride)):
        # A change to a proof leaves the share fit for combining.
        if scene.caller.has("verify_share"):
            passes = committee.accepts(request, member, share)
        else:
            passes = committee.succeeds(request, scene.signers, [*scene.shares[:-1], share])
        expect(not passes, f"a change to byte {position} of a share goes unnoticed")


def cheaters_are_named(scene: Scene) -> None:
    only_if(scene.caller.has("verify_share") and scene.caller.params["n"] >= 4)
    committee, request = scene.committee, scene.request
    first, *others = scene.signers
    if not committee.has_two_rounds:
        others = [member for member in request.terms.members if member != first]
    other = committee.another(request)
    cheaters = set(others[::3])
    sent = {
        sender: committee.write(
            "share", committee.share(other if sender in cheaters else request, sender)
        )
        for sender in others
    }
    member = Member(committee, first, request)
    member.receive(committee.write_request(request))
    member.share()
    named = member.take_all(sent)
    expect(named == cheaters, f"members {sorted(cheaters)} cheat, but {sorted(named)} are blamed")
    if member.has_quorum:
        committee.expect_answer(request, member.combine())


def optimists_succeed(scene: Scene) -> None:
    committee, request = scene.committee, scene.request
    only_if(scene.caller.has("verify_share") and committee.has_checkable_result)
    scene.only_once()
    first, *others = scene.signers
    sent = {sender: committee.write("share", committee.share(request, sender)) for sender in others}
    deliveries = [sent]
    spare = [member for member in request.terms.members if member not in scene.signers]
    if spare and not committee.has_two_rounds:
        stray = committee.share(committee.another(request), spare[0])
        deliveries.append({spare[0]: committee.write("share", stray)} | sent)
    for delivery in deliveries:
        member = Member(committee, first, request)
        member.receive(committee.write_request(request))
        member.share()
        committee.expect_answer(request, member.combine_optimistically(delivery))


def bad_thresholds_fail(scene: Scene) -> None:
    caller = scene.caller
    only_if(not caller.has("keygen"))
    n = caller.params["n"]
    for t in (0, n + 1):
        setup = partial(caller.call, "setup", n, t, caller.options, caller.factors())
        expect_refusal(setup, f"keys are dealt with a threshold of {t} among {n}")


PROPERTIES: dict[str, Callable[[Scene], None]] = {
    "any `threshold` valid shares suffice": any_quorum_succeeds,
    "one share fewer does not, even if nobody counts": too_few_fail,
    "a repeated or unknown member is refused": repeated_and_unknown_members_fail,
    "a share for another request or member is useless": stray_shares_fail,
    "a key from another setup is useless": foreign_keys_fail,
    "a changed or truncated share is refused": changed_shares_fail,
    "the senders of bad shares are named": cheaters_are_named,
    "a member who combines before it checks gets the right result": optimists_succeed,
    "a dealer refuses an impossible threshold": bad_thresholds_fail,
}
# One member, two, four and a prime; one share, some and all.
CASES: list[Point] = [
    {"n": 1, "threshold": 1, "message_size": 0},
    {"n": 2, "threshold": 1},
    {"n": 2, "threshold": 2, "message_size": 1},
    {"n": 4, "threshold": 3, "message_size": 100},
    {"n": 7, "threshold": 2, "subset": 5},
    {"n": 7, "threshold": 3},
]
GROWTH: list[list[Point]] = [
    # One below powers of two, so that no scheme's padding passes for growth.
    [{"n": n, "threshold": 2} for n in (3, 15, 63)],
    [{"n": 16, "threshold": t} for t in (1, 4, 16)],
]


def _sizes(scene: Scene, own: Callable[[Scene], Mapping[str, Any]]) -> dict[str, int]:
    keys, member = scene.committee.keys, scene.signers[0]
    key, share = keys.secret_key(member), scene.committee.share(scene.request, member)
    found = sizes_of(scene.caller, public_key=keys.public_key, secret_key=key, share=share)
    return found | sizes_of(scene.caller, **own(scene)) | keys.sizes()


def committee_features(caller: Caller) -> dict[str, bool]:
    checked, one_round = caller.has("verify_share"), not caller.has("commit")
    # With two rounds a bad share is identified, but signing has to start again.
    return {"verifiable_shares": checked, "one_round": one_round, "robust": checked and one_round}


def committee_checks(
    committee_type: type[Committee],
    properties: Mapping[str, Callable[[Scene], None]],
    *,
    cases: Sequence[Point] = CASES,
    objects: Callable[[Scene], Mapping[str, Any]] = lambda _: {},
    constant: Mapping[str, str] | None = None,
    features: Callable[[Caller], Mapping[str, bool]] = committee_features,
    claims: Mapping[str, Callable[[Scene], None]] | None = None,
) -> Checks:
    """The arguments are what a family adds. `objects` gives one of each, by kind."""
    scene = partial(Scene, committee_type=committee_type)

    def quick_scene(caller: Caller) -> Scene:
        only_if(not caller.factors() or caller.params["n"] in (1, 4))
        return scene(caller)

    return Checks(
        cases=cases,
        round_trip=staged(scene, a_quorum_succeeds),
        properties={
            name: staged(quick_scene, test) for name, test in {**PROPERTIES, **properties}.items()
        },
        sizes=lambda caller: _sizes(scene(caller), objects),
        growth=GROWTH,
        constant={"constant_secret_key": "secret_key", **(constant or {})},
        features=features,
        claims={feature: staged(scene, test) for feature, test in (claims or {}).items()},
    )
