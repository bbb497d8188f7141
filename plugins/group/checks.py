"""Who must and who must not be able to read a group, as members come and go."""

from collections.abc import Callable, Iterator
from functools import partial

from runner.sdk import Refused
from runner.sdk.checks import Checks, Scenario, only_if, sizes_of
from runner.sdk.tampering import changes
from runner.sdk.workload import Caller, expect, expect_refusal

from .parties import Center, Delivery, Epoch, Member, Traits
from .rekey import EPOCH_BYTES, KEY_BYTES

_MOST_CHANGES = 20
_SHORTEST_ELEMENT = 32


class History:
    """A group of n. Its members follow each epoch, and must get its key."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.n: int = caller.params["n"]
        everyone = range(1, self.n + 1)
        self.deployed, self.founders = Center.set_up(caller).deploy(self.n, everyone)
        self.traits = self.deployed.traits
        self.members = dict(self.founders)
        self.epochs: list[Epoch] = []
        self._begin(self.deployed.create(everyone))

    @property
    def center(self) -> Center:
        return self.epochs[-1].center

    def join(self) -> Member:
        """Returns the newcomer as it was before it received anything."""
        epoch, newcomer = self.center.join(len(self.epochs))
        self.members[newcomer.slot] = newcomer
        self._begin(epoch)
        return newcomer

    def create_again(self) -> None:
        self._begin(self.center.create(self.members, len(self.epochs)))

    def leave(self, slot: int) -> Member:
        leaver = self.members.pop(slot)
        self._begin(self.center.leave(slot, len(self.epochs)))
        return leaver

    def _begin(self, epoch: Epoch) -> None:
        expect(all(epoch.key != each.key for each in self.epochs), "a group key repeats")
        self.epochs.append(epoch)
        for slot, member in self.members.items():
            key, self.members[slot] = epoch.receive(member)
            expect(key == epoch.key, f"after a {epoch.event}, member {slot} gets another key")

    def expect_unreadable(self, epoch: Epoch, key: bytes, otherwise: str) -> None:
        ciphertext = self.caller.call("encrypt", epoch.key, 1, 0, b"for members")
        expect_refusal(partial(self.caller.call, "decrypt", key, ciphertext), otherwise)


def members_follow(caller: Caller) -> None:
    history = History(caller)
    history.join()
    if history.traits.removes:
        history.leave((history.n + 1) // 2)
    key, message = (
        history.epochs[-1].key,
        caller.rng("message").bytes(caller.params["message_size"]),
    )
    sent = [caller.call("encrypt", key, *nonce, message) for nonce in ((1, 0), (1, 1), (2, 0))]
    expect(len(set(sent)) == len(sent), "two messages share a nonce")
    for ciphertext in sent:
        expect(caller.call("decrypt", key, ciphertext) == message, "a member gets another message")


def leavers_cannot_read(caller: Caller) -> None:
    history = History(caller)
    expect(history.traits.removes, "nobody can be removed")
    only_if(history.n >= 2)
    leaver, known = history.leave(1 + history.n // 2), history.epochs[0].key
    history.join()
    for epoch in history.epochs[1:]:
        opens = epoch.opens_to(leaver, list(history.members)[:3])
        expect(not opens, f"member {leaver.slot} has left, but gets the key of a {epoch.event}")
        history.expect_unreadable(epoch, known, "a leaver's last key opens new messages")


def newcomers_cannot_read(caller: Caller) -> None:
    history = History(caller)
    if history.traits.removes and history.n > 1:
        history.leave(1)
    insiders = list(history.members)[:3]
    newcomer = history.join()
    for epoch in history.epochs[:-1]:
        for state in (newcomer, history.members[newcomer.slot]):
            opens = epoch.opens_to(state, insiders)
            expect(not opens, f"a newcomer gets the key of an earlier {epoch.event}")
        history.expect_unreadable(epoch, history.epochs[-1].key, "a new key opens old messages")


def replays_fail(caller: Caller) -> None:
    """Whoever has left knows the old keys, and can send the messages that carried them again."""
    only_if(caller.params["n"] in (1, 3))
    history = History(caller)
    history.create_again()
    newcomer = history.join().slot
    if history.traits.removes:
        history.leave(newcomer)
    member, future = history.members[1], (len(history.epochs) + 1).to_bytes(EPOCH_BYTES)
    for number, epoch in enumerate(history.epochs, 1):
        sent = epoch.post.to(1)
        expect(epoch.attempt(member, sent) is None, f"a member accepts a replayed {epoch.event}")
        forged = Delivery(*(part.replace(number.to_bytes(EPOCH_BYTES), future) for part in sent))
        is_refused = epoch.attempt(member, forged) is None
        expect(
            is_refused, f"a member accepts an old {epoch.event} with a later epoch written on it"
        )


def _splices(one: bytes, other: bytes) -> Iterator[bytes]:
    step = _SHORTEST_ELEMENT * max(1, len(one) // (4 * _SHORTEST_ELEMENT))
    for cut in {*range(step, len(one), step), *range(len(one) - step, 0, -step)}:
        yield one[:cut] + other[cut:]
        yield other[:cut] + one[cut:]


def leavers_cannot_collude(caller: Caller) -> None:
    only_if(caller.params["n"] == 3)
    history = History(caller)
    keys = [caller.encode("secret_key", history.leave(slot).secret_key) for slot in (1, 3)]
    epoch = history.epochs[-1]
    for data in _splices(*keys):
        try:
            forged = epoch.center.member(1, caller.decode("secret_key", data))
        except Refused:
            continue
        expect(not epoch.opens_to(forged, [2]), "two leavers get the key by mixing their own")


def groups_are_apart(caller: Caller) -> None:
    history = History(caller)
    everyone, epoch = history.founders, history.epochs[0]
    # Runs of several lengths, and then their gaps. The center's count of epochs goes on.
    some = {slot for slot in everyone if slot % 4 != 2}
    for index, chosen in enumerate(filter(None, (some, everyone.keys() - some)), 1):
        epoch = epoch.center.create(chosen, index)
        for slot, member in everyone.items():
            if slot in chosen:
                expect(epoch.receive(member)[0] == epoch.key, f"member {slot} gets another key")
            else:
                opens = epoch.opens_to(member, [min(chosen)])
                expect(not opens, f"{slot} gets the key of a group that it is not in")


def foreign_keys_fail(caller: Caller) -> None:
    only_if(caller.params["n"] <= 2)
    history, other = History(caller), Center.set_up(caller, "foreign")
    secret_key, _ = caller.call("keygen", *other.keygen_arguments(1), index="foreign")
    opens = history.epochs[0].opens_to(history.center.member(1, secret_key), [])
    expect(not opens, "a key from another setup gets the group key")


def _changes(data: bytes) -> list[bytes]:
    if not data:
        return []
    flipped = [changed for _, changed in changes(data)]
    return [*flipped[:: -1 - len(flipped) // _MOST_CHANGES], data[:-1], data + b"\0"]


def changed_messages_fail(caller: Caller) -> None:
    only_if(caller.params["n"] == 1)
    history = History(caller)
    (epoch,), member = history.epochs, history.founders[1]
    to_all, to_me = epoch.post.to(1)
    # An adapted scheme may send parts that are meant for slots which nobody holds.
    allowed = (None, epoch.key) if caller.has("traits") else (None,)
    for delivery in (
        *(Delivery(changed, to_me) for changed in _changes(to_all)),
        *(Delivery(to_all, changed) for changed in _changes(to_me)),
    ):
        expect(epoch.attempt(member, delivery) in allowed, "a changed rekey message is accepted")
    for changed in (b"", *_changes(caller.call("encrypt", epoch.key, 1, 0, b"text"))):
        attempt = partial(caller.call, "decrypt", epoch.key, changed)
        expect_refusal(attempt, "a changed ciphertext is accepted")


def bad_requests_fail(caller: Caller) -> None:
    only_if(caller.params["n"] <= 2)
    history = History(caller)
    center, stranger = history.center, history.n + 1
    requests: dict[str, Callable[[], object]] = {
        "an empty group is created": partial(center.create, []),
        "a stranger founds a group": partial(center.create, [stranger]),
        "a member joins twice": partial(center.rekey, "join", 1, 0),
        "someone joins without a key": partial(center.rekey, "join", stranger, 0),
        "someone joins before there is a group": partial(history.deployed.rekey, "join", 1, 0),
        "a stranger leaves": partial(center.leave, stranger),
        "slot 0 gets a key": partial(center.keygen, 0),
    }
    if history.n == 1 or not history.traits.removes:
        requests["a member leaves who cannot"] = partial(center.leave, 1)
    for otherwise, request in requests.items():
        expect_refusal(request, otherwise)


def _given(trait: Callable[[Traits], bool], scenario: Scenario) -> Scenario:
    def run(caller: Caller) -> None:
        only_if(trait(Center.set_up(caller).traits))
        scenario(caller)

    return run


def topologies(caller: Caller) -> dict[str, bool]:
    history = History(caller)
    newcomer = history.join().slot
    created, joined = (epoch.post.addressees for epoch in history.epochs)
    found = {
        "create_unicast": bool(created),
        "join_old_unicast": bool(set(joined) - {newcomer}),
        "join_new_unicast": newcomer in joined,
    }
    if history.traits.removes:
        history.leave(1)
        found["leave_unicast"] = bool(history.epochs[-1].post.addressees)
    return found


def sizes(caller: Caller) -> dict[str, int]:
    n = caller.params["n"]
    center, members = Center.set_up(caller).deploy(n, [1])
    epoch = center.create(range(1, n + 1))
    _, member = epoch.receive(members[1])
    stored = caller.call("member_storage", member.public, member.secret_key, member.held)
    temporary = sum(map(len, epoch.post.to(1)))
    return {
        **sizes_of(caller, public_key=center.pk, secret_key=member.secret_key),
        "member_permanent": stored + KEY_BYTES,
        "receiver_storage": stored + KEY_BYTES,
        "member_temporary": temporary,
    }


CHECKS = Checks(
    # With the newcomer, 8 fills a second byte of the bitmap and a new level of a tree.
    cases=[{"n": 1, "message_size": 1}, {"n": 2}, {"n": 3}, {"n": 8}],
    round_trip=members_follow,
    properties={
        "a member who left cannot read new messages": _given(
            lambda traits: traits.removes, leavers_cannot_read
        ),
        "a member who joined cannot read old messages": _given(
            lambda traits: traits.hides_past, newcomers_cannot_read
        ),
        "two leavers cannot mix their keys": _given(
            lambda traits: traits.removes, leavers_cannot_collude
        ),
        "groups of one deployment cannot read each other": _given(
            lambda traits: traits.selects, groups_are_apart
        ),
        "a key from another setup fails": foreign_keys_fail,
        "a member refuses an old epoch": replays_fail,
        "changed messages are refused": changed_messages_fail,
        "bad requests are refused": bad_requests_fail,
    },
    sizes=sizes,
    growth=[[{"n": 15}, {"n": 63}, {"n": 255}]],
    constant={"constant_secret_key": "secret_key", "unlimited_group_size": "member_permanent"},
    features=topologies,
    claims={"forward_secrecy": leavers_cannot_read, "backward_secrecy": newcomers_cannot_read},
)
