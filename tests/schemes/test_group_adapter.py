"""Schemes of other families as group schemes, and the claims that this lets `check` test."""

import json
import shutil
from importlib import import_module

import pytest

from runner.errors import UsageError
from runner.paths import BUILTIN_PLUGINS
from runner.sdk import Refused
from runner.spec.plan import make_plan
from tests.support.commands import measure, only, pairbench
from tests.support.plugins import builtin_catalog, caller, check, edit, scaffold

FEW_ATTRIBUTES = {"attributes": 2, "policy": "and"}


def history(scheme, n, **options):
    calling = caller(f"group:{scheme}", "bn254", options, n=n)
    return import_module("plugins.group.checks").History(calling)


def plan(*arguments):
    return make_plan(list(arguments), builtin_catalog())


def options_for(name):
    return FEW_ATTRIBUTES if "attributes" in builtin_catalog().scheme(name).parameters else {}


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["bgw05_special", "del07", "gksw09", "lrzw09", "yu19"])
def test_each_kind_of_adapted_scheme_conforms(scheme):
    name = f"group:{scheme}"
    assert check(name, options=options_for(name)).failures == []


@pytest.mark.parametrize("name", builtin_catalog().adapted)
def test_every_adapted_scheme_has_exactly_the_secrecy_that_its_card_claims(name):
    group = history(name.removeprefix("group:"), 3, **options_for(name))
    features = builtin_catalog().scheme(name).card.features
    assert group.epochs[0].opens_to(group.join(), [1]) == ("backward_secrecy" not in features)
    assert group.traits.removes == ("forward_secrecy" in features)
    if group.traits.removes:
        leaver = group.leave(2)
        assert not group.epochs[-1].opens_to(leaver, [1])


@pytest.mark.parametrize("scheme", ["gksw09", "fame"])
def test_without_revocation_nobody_can_be_left_out(scheme):
    group = history(scheme, 2, **options_for(f"group:{scheme}"))
    with pytest.raises(Refused, match="cannot remove"):
        group.leave(1)
    with pytest.raises(Refused, match="cannot leave out"):
        group.center.create([1])


@pytest.mark.parametrize(("policy", "renewed"), [("and", 1), ("or", 3), ("majority", 2)])
def test_as_few_attributes_are_renewed_as_shut_a_leaver_out(policy, renewed):
    group = history("yu19", 3, attributes=3, policy=policy)
    leaver = group.leave(2)
    newcomer = group.join()
    created, left, joined = group.epochs
    assert [epoch.post.to_all[0] for epoch in group.epochs] == [0, renewed, renewed]
    assert not left.opens_to(leaver, [1])
    assert not joined.opens_to(leaver, [1])
    assert not created.opens_to(newcomer, [1])


def test_an_operation_takes_the_sum_of_the_wrapped_calls_and_no_more():
    caller("group:elgamal", "p256", n=2)
    adapter = import_module("plugins.group.adapter")

    class OneSecondACall:
        def operations(self):
            return ["encrypt", "serialize_ciphertext", "serialize_recipient_set"]

        def time_batch(self, operation, inputs, watch_heap):
            return 1.0, 0.5, None, [b"x"]

    card = type("Card", (), {"family": "broadcast", "terms": [], "pinned": []})
    table = adapter.adapt(OneSecondACall(), card)
    arguments = (3, "pk"), (3, ()), (1, b"", b"\x03", ()), 3
    wall, cpu, _, results = table.time_batch("join", [(arguments, bytes(32))] * 2, False)
    assert (wall, cpu, len(results)) == (6.0, 3.0, 2)


@pytest.mark.slow
def test_a_run_has_the_wrapped_card_and_skips_what_the_scheme_lacks(tmp_path):
    scaffold(tmp_path, "mine", "python", "broadcast")
    names = "scheme=[group:mine,GROUP:Del07,group:lrzw09,group:yu19,group:gksw09]"
    rows = measure(names, "n=3", "attributes=2", "options.del07.m=6", cwd=tmp_path)

    def row(scheme, operation, metric="time"):
        return only(rows, scheme=f"group:{scheme}", operation=operation, metric=metric)

    assert {each["family"] for each in rows} == {"group"}
    assert (row("mine", "leave")["status"], row("mine", "leave")["language"]) == ("ok", "python")
    assert row("del07", "join")["params"] == {"n": 3, "m": 6}
    assert row("yu19", "leave")["params"] == {"n": 3, "attributes": 2, "policy": "and"}
    assert {each["kind"] for each in row("yu19", "leave")["caveats"]} >= {"stand_in", "broken"}
    assert (
        row("yu19", "join", "broadcast_bytes")["value"]
        > row("yu19", "create", "broadcast_bytes")["value"]
    )
    for scheme in ("lrzw09", "gksw09"):
        assert row(scheme, "leave")["reason"] == "the scheme cannot remove a member"
    groups = [
        row(s, "setup", "parallel_groups_log2")["value"] for s in ("lrzw09", "yu19", "gksw09")
    ]
    assert groups == [2, 4, 0]
    key, permanent = (row("del07", n, "size")["value"] for n in ("secret_key", "member_permanent"))
    assert permanent == key + (2 + 5 * 48) + 32 + 8  # m - 1 powers, the group key and its epoch


def test_curves_and_constraints_are_the_wrapped_schemes():
    schemes = "scheme=[group:elgamal,group:del07,group:fame]"
    made = plan(schemes, "n=4", "options.del07.m=4", "attributes=3", "policy=(a or b) and (a or c)")
    assert [(job.scheme, job.curve) for job in made.jobs] == [("group:elgamal", "p256")]
    reasons = {each.scheme: each.reason for each in made.skipped}
    assert "subset to be at most m=4, not 5" in reasons["group:del07"]
    assert reasons["group:fame"].startswith("wraps fame, which needs policy")


def test_a_family_name_stands_for_its_own_schemes_or_for_the_adapted_ones():
    assert {job.scheme for job in plan("scheme=group").jobs} == {
        *("skdc", "nishat", "boneh_thin", "boneh_fat")
    }
    assert {job.scheme for job in plan("scheme=group:ibbe").jobs} == {
        *("group:del07", "group:gw19", "group:gw09_ibbe_adaptive", "group:gw09_ibbe_semistatic")
    }


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("scheme=group:fam", "Did you mean group:fame?"),
        ("scheme=grup:fame", "Did you mean group?"),
        ("scheme=group:", "names no scheme"),
        ("scheme=group:skdc", "adapts the schemes of broadcast, ibbe, tracing, abe"),
        ("scheme=group:primitives", "cannot be adapted"),
        ("scheme=group:group:fame", "names no scheme"),
        ("scheme=abe:fame", "is not led by a family that adapts others"),
    ],
)
def test_a_wrong_name_gets_one_clear_error(argument, message):
    with pytest.raises(UsageError) as error:
        plan(argument)
    assert argument in str(error.value)
    assert message in str(error.value)


def test_list_shows_an_adapted_card_with_its_marks(tmp_path):
    listed = pairbench("list", "group:yu19", "yu19", "--format", "json", cwd=tmp_path)
    original, adapted = json.loads(listed.stdout)
    assert (adapted["name"], adapted["family"], adapted["wraps"]) == ("group:yu19", "group", "yu19")
    for key in ("title", "curves", "features", "caveats", "notes", "security"):
        assert adapted[key] == original[key]
    assert adapted["requirements"] == list(
        dict.fromkeys([*original["requirements"], "authentic_channel", "trusted_setup"])
    )


@pytest.mark.parametrize(
    ("family", "scheme", "feature", "reason"),
    [
        ("abe", "fabeo", "backward_secrecy", "a newcomer gets the key of an earlier create"),
        ("abe", "fabeo", "forward_secrecy", "nobody can be removed"),
        ("broadcast", "bgw05_special", "unlimited_group_size", "but member_permanent is"),
    ],
)
@pytest.mark.slow
def test_a_card_that_claims_what_does_not_hold_fails(tmp_path, family, scheme, feature, reason):
    folder = tmp_path / "plugins" / family / "mine"
    shutil.copytree(BUILTIN_PLUGINS / family / scheme, folder)
    edit(folder / "plugin.yaml", "[public_encryption,", f"[{feature}, public_encryption,")
    run = pairbench("check", "mine", "--format", "json", cwd=tmp_path, status=1)
    (report,) = json.loads(run.stdout)
    (failure,) = (each for each in report["findings"] if each["outcome"] == "failed")
    assert failure["property"] == f"the card's {feature} holds, as group:mine"
    assert reason in failure["detail"]


@pytest.mark.slow
def test_recording_an_adapted_scheme_leaves_the_wrapped_digest_alone(tmp_path):
    folder = scaffold(tmp_path, "mine", "python", "broadcast")
    pairbench("check", "group:mine", "--record", cwd=tmp_path)
    assert not (folder / "digests.json").exists()
