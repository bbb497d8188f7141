"""What `check` leaves to each group scheme: its bytes, work, fast paths and pitfalls."""

from importlib import import_module
from math import log2

import pytest

from runner.sdk import Refused, from_bytes, read_counts, reset_counts, seal
from tests.support.commands import measure, only
from tests.support.plugins import caller, check, rng, scaffold

SCHEMES = ("skdc", "nishat", "boneh_thin", "boneh_fat")
BONEH = SCHEMES[2:]
every_scheme = pytest.mark.parametrize("scheme", SCHEMES)


def history(scheme, n, **options):
    calling = caller(scheme, None if scheme == "skdc" else "bn254", options, n=n)
    return import_module("plugins.group.checks").History(calling)


def flips(data):
    for position in range(len(data)):
        yield data[:position] + bytes([data[position] ^ 1]) + data[position + 1 :]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("group")
    (folder / "sizes.yaml").write_text(
        "cases: [{scheme: skdc}, {scheme: [nishat, boneh_thin, boneh_fat], curve: bn254}]\n"
    )
    return measure("+experiment=./sizes.yaml", "n=9", "device=esp32", cwd=folder)


def value(rows, scheme, operation, metric, origin="measured"):
    return only(rows, scheme=scheme, operation=operation, metric=metric, origin=origin)["value"]


# A length takes one byte below 128, and two from there on.
@pytest.mark.parametrize(("event", "members"), [("create", 9), ("join", 10), ("leave", 8)])
@every_scheme
def test_messages_and_bytes_by_unicast_and_broadcast(rows, scheme, event, members):
    unicasts, each = {
        "skdc": (members, 56),
        "nishat": (0, 152 + 32 * members + 2),
        "boneh_thin": (members, 184),
        "boneh_fat": (0, 152 + 2 + 1),
    }[scheme]
    metrics = ("unicast_messages", "unicast_bytes", "broadcast_messages", "broadcast_bytes")
    expected = [unicasts, unicasts * each, 0, 0] if unicasts else [0, 0, 1, each]
    assert [value(rows, scheme, event, metric) for metric in metrics] == expected
    assert value(rows, scheme, f"{event}_message", "size") == each


@pytest.mark.parametrize(
    ("scheme", "key", "held", "message", "sent"),
    [
        ("skdc", 32, 0, 56, 560),
        ("nishat", 192, 0, 474, 474),
        ("boneh_thin", 96, 0, 184, 1840),
        ("boneh_fat", 64 + 32 * 10 + 2, 3 + 32, 155, 155),
    ],
)
def test_storage_of_each_role(rows, scheme, key, held, message, sent):
    assert value(rows, scheme, "secret_key", "size") == key
    assert value(rows, scheme, "keygen", "unicast_bytes") == key
    assert value(rows, scheme, "member_permanent", "size") == key + held + 32 + 8  # and the epoch
    assert value(rows, scheme, "member_temporary", "size") == message
    assert value(rows, scheme, "center_temporary", "size") == sent
    assert value(rows, scheme, "ciphertext", "size") == 128 + 28


def test_a_key_centre_stores_every_members_secret(rows):
    registry, group = 2 + 9 * 32, 1 + 33 + 3
    assert value(rows, "skdc", "center_permanent", "size") == registry + group


@every_scheme
def test_every_workload_has_a_median_and_a_mean_with_its_error(rows, scheme):
    events = ("create", "join", "leave")
    for operation in (
        "setup",
        "keygen",
        "encrypt",
        "decrypt",
        *events,
        *(f"receive_{e}" for e in events),
    ):
        mean, error = (value(rows, scheme, operation, m) for m in ("mean_time", "mean_time_error"))
        assert min(value(rows, scheme, operation, "time"), mean, error) > 0
    setup, keygen = (value(rows, scheme, name, "time") for name in ("setup", "keygen"))
    assert value(rows, scheme, "deploy", "time") == pytest.approx(9 * keygen)
    assert value(rows, scheme, "deployment", "time") == pytest.approx(setup + 9 * keygen)
    assert value(rows, scheme, "setup", "parallel_groups_log2") == pytest.approx(log2(2**9 - 1))
    assert value(rows, scheme, "receive_join", "energy", "predicted") > 0


@pytest.mark.parametrize("scheme", SCHEMES[1:])
def test_a_member_computes_two_pairings_with_one_final_exponentiation(rows, scheme):
    counts = {
        row["metric"]: row["value"]
        for row in rows
        if (row["scheme"], row["operation"], row["origin"]) == (scheme, "receive_leave", "measured")
    }
    assert counts.get("count_pairing", 0) + counts["count_pairing_fixed"] == 2
    assert counts["count_final_exp"] == 1


def test_the_last_member_cannot_leave_and_a_newcomer_needs_a_slot(tmp_path):
    rows = measure(
        "scheme=boneh_thin",
        "n=[1,4]",
        "options.boneh_thin.slots=4",
        "key_loading=true",
        cwd=tmp_path,
    )
    assert only(rows, operation="leave")["reason"] == "the last member cannot leave"
    assert "a newcomer needs a slot" in only(rows, n=4)["reason"]
    assert only(rows, operation="deserialize_secret_key", metric="time")["value"] > 0


@every_scheme
def test_a_long_history_is_read_by_exactly_its_members(scheme):
    group = history(scheme, 3, **({"slots": 12} if scheme in BONEH else {}))
    draw, gone = rng(scheme), []
    for step in range(13):
        if step % 3 == 2:
            gone.append(group.leave(list(group.members)[draw.below(len(group.members))]))
        else:
            group.join()
        assert not any(group.epochs[-1].opens_to(each, list(group.members)[:1]) for each in gone)
    assert (len(group.members), len(gone)) == (8, 4)


@every_scheme
def test_a_leaver_can_return_and_a_member_can_miss_epochs(scheme):
    group = history(scheme, 4)
    asleep, leaver = group.members[1], group.leave(3)
    group.leave(4)
    epoch = group.center.rekey("join", 3, "return")
    assert epoch.receive(leaver)[0] == epoch.receive(asleep)[0] == epoch.key
    assert not group.epochs[-1].opens_to(leaver, [1])


@every_scheme
def test_every_byte_of_a_rekey_message_counts(scheme):
    group = history(scheme, 2)
    (epoch,), member = group.epochs, group.founders[1]
    delivery = epoch.post.to(1)
    part = "to_all" if delivery.to_all else "to_me"
    for changed in flips(getattr(delivery, part)):
        assert epoch.attempt(member, delivery._replace(**{part: changed})) is None


@pytest.mark.parametrize("scheme", [*SCHEMES, "group:bgw05_special", "group:del07", "group:yu19"])
def test_a_leaver_cannot_move_a_member_back_to_a_key_that_it_knows(scheme):
    group = history(scheme, 3, **({"attributes": 2, "policy": "and"} if "yu19" in scheme else {}))
    group.join()
    group.leave(4)
    group.leave(2)
    victim = group.members[1]
    # A scheme that renews attributes cannot even open the older ones.
    for epoch in group.epochs[-1:] if "yu19" in scheme else group.epochs:
        assert epoch.receive(victim.rewound())[0] == epoch.key
        for kind in ("create", "join", "leave"):
            with pytest.raises(Refused, match="the epoch is not newer"):
                epoch.center.receive(kind, victim, epoch.post.to(1))


@every_scheme
def test_a_later_epoch_cannot_be_written_on_an_old_message(scheme):
    group = history(scheme, 2)
    group.leave(2)
    sent = group.epochs[0].post.to(1)
    forged = type(sent)(*(part.replace((1).to_bytes(8), (3).to_bytes(8)) for part in sent))
    assert forged != sent
    with pytest.raises(Refused, match="the box does not open"):
        group.center.receive("leave", group.members[1], forged)


def test_a_leaver_cannot_box_an_epoch_for_another_member_of_a_key_centre():
    group = history("skdc", 2)
    own = group.caller.encode("secret_key", group.leave(2).secret_key)
    later = (3).to_bytes(8)
    for secret in (own, group.epochs[0].key):
        forged = group.epochs[0].post.to(1)._replace(to_me=later + seal(secret + later, bytes(32)))
        assert group.epochs[0].attempt(group.members[1], forged) is None
        opened = group.epochs[0].attempt(group.founders[2], forged)
        assert opened == (bytes(32) if secret == own else None)


def test_traffic_of_an_old_epoch_is_refused():
    group = history("skdc", 2)
    group.leave(2)
    old, new = group.epochs
    with pytest.raises(Refused):
        group.caller.call("decrypt", new.key, group.caller.call("encrypt", old.key, 2, 0, b"m"))


def test_fat_leaver_who_sets_its_own_bit_fails():
    group = history("boneh_fat", 4)
    leaver = group.leave(2)
    epoch = group.epochs[-1]
    delivery = epoch.post.to(2)
    assert delivery.to_all[-1] == 0b1101
    edited = delivery._replace(to_all=delivery.to_all[:-1] + b"\x0f")
    with pytest.raises(Refused, match="the box does not open"):
        epoch.center.receive("leave", leaver, edited)


@pytest.mark.parametrize("scheme", BONEH)
def test_a_leavers_slot_is_not_handed_out_again(scheme):
    group = history(scheme, 2)
    group.join()
    group.leave(1)
    with pytest.raises(Refused, match="no slot is free"):
        group.join()


def test_thin_and_fat_clients_share_a_header():
    thin, fat = (history(scheme, 5).epochs[0].post.to(2) for scheme in BONEH)
    assert thin.to_me[:152] == fat.to_all[:152]


def additions(call):
    reset_counts()
    call()
    counts = read_counts()
    return counts.get("g1_sum", 0) + counts.get("g1_add", 0)


def test_additions_are_linear_for_a_thin_center_and_constant_after_a_fat_creation():
    def cost(scheme, n):
        group = history(scheme, n)
        deployed, center, member = group.deployed, group.center, group.members[1]
        left = center.leave(2)
        return (
            additions(lambda: deployed.create(range(1, n + 1))),
            additions(lambda: center.leave(2)),
            additions(lambda: left.receive(member)),
        )

    create, leave, _ = cost("boneh_thin", 40)
    assert create <= 3 * 40 + 5
    assert leave <= 40 + 5
    assert cost("boneh_fat", 40)[1:] == cost("boneh_fat", 5)[1:]


def lock_of(epoch):
    data = epoch.post.to_all
    return int.from_bytes(from_bytes(bytes, data[:-152]))


def test_the_lock_is_the_least_and_hides_the_other_members_primes():
    group = history("nishat", 3)
    primes = [int.from_bytes(record[:32]) for record in group.center.records]
    lock = lock_of(group.epochs[0])
    assert lock < primes[0] * primes[1] * primes[2]
    assert len({lock % prime for prime in primes}) == 3
    group.leave(1)
    assert lock_of(group.epochs[1]) < primes[1] * primes[2]


def test_equal_primes_are_refused():
    center = history("nishat", 2).deployed
    with pytest.raises(Refused):
        center.registered(2, [center.records[0]] * 2).create([1, 2])


@every_scheme
def test_the_epoch_advances_also_when_a_group_is_created_again(scheme):
    group = history(scheme, 2)
    group.leave(2)
    epochs = [*group.epochs, group.center.create([1, 2], "again")]
    for number, epoch in enumerate(epochs, 1):
        assert number.to_bytes(8) in b"".join(epoch.post.to(1))


@pytest.mark.slow
def test_one_scheme_gives_the_same_bytes_in_both_languages(tmp_path):
    scaffold(tmp_path, "mine", "c++", "group")
    scaffold(tmp_path, "twin", "python", "group")
    sent = [
        {
            (row["operation"], row["metric"]): row["value"]
            for row in rows
            if row["scheme"] == name and row["unit"] == "B" and row["metric"] != "memory"
        }
        for rows in [measure("scheme=[mine,twin]", "n=2", "curve=bn254", cwd=tmp_path)]
        for name in ("mine", "twin")
    ]
    assert sent[0] == sent[1]
    assert sent[0]["join", "broadcast_bytes"] == 32 + 1 + 3 * 57


REPLAYS = "a member refuses an old epoch"
# The template, with a box of its own that has no epoch.
OWN_BOX = [
    ("require, to_bytes", "require, seal, to_bytes, unseal"),
    ("tuple[int, Sealed]", "tuple[int, bytes]"),
    (
        "change.sealed(to_bytes(change.record(i).y ** t))",
        "seal(to_bytes(change.record(i).y ** t), change.key)",
    ),
    ("boxes[i].open(to_bytes(message.R**sk.x))", "unseal(to_bytes(message.R**sk.x), boxes[i])"),
]
# It then counts epochs itself, by a number that nothing vouches for.
LOOSE_EPOCH = [
    ("        R: G1\n", "        epoch: bytes\n        R: G1\n"),
    ("self.Message(G1", "self.Message(change.epoch, G1"),
    (
        "    def receive(self, sk: SecretKey, ",
        "    Held = bytes\n\n    def receive(self, sk, held, ",
    ),
    (
        "        boxes = dict(",
        "        require(message.epoch > (held or b''), 'old')\n        boxes = dict(",
    ),
    ("boxes[i])", "boxes[i]), message.epoch"),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "reason"),
    [(OWN_BOX, "a replayed create"), (OWN_BOX + LOOSE_EPOCH, "a later epoch written on it")],
)
def test_a_scheme_that_accepts_a_replay_fails_check(tmp_path, edits, reason):
    scaffold(tmp_path, "mine", family="group", edits=edits)
    failures = {each.property: each.detail for each in check("mine", tmp_path).failures}
    assert reason in failures[REPLAYS]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["c++", "python"])
def test_a_plugin_refuses_replays_with_no_code_of_its_own(tmp_path, language):
    scaffold(tmp_path, "mine", language, "group")
    outcomes = {each.property: each.outcome for each in check("mine", tmp_path).findings}
    assert outcomes[REPLAYS] == "passed"


EVERYONE_EVER = ("for i in change.members]", "for i in range(1, len(change.records) + 1)]")


@pytest.mark.slow
def test_a_scheme_that_still_serves_a_leaver_fails_check_and_is_wrong_in_a_run(tmp_path):
    scaffold(tmp_path, "mine", family="group", edits=[EVERYONE_EVER])
    failed = [finding.property for finding in check("mine", tmp_path).failures]
    assert "a member who left cannot read new messages" in failed
    assert "the card's forward_secrecy holds" in failed
    assert "the card's backward_secrecy holds" not in failed
    (row,) = measure("scheme=mine", "n=3", cwd=tmp_path, status=1)
    assert (row["status"], row["operation"]) == ("wrong", "leave")


@pytest.mark.slow
def test_a_card_that_misstates_a_topology_fails(tmp_path):
    unicast = ("requirements: [", "requirements: [leave_unicast, ")
    scaffold(tmp_path, "mine", family="group", card=[unicast])
    (failure,) = check("mine", tmp_path).failures
    assert "the card has leave_unicast" in failure.detail
