"""The silent schemes, and what `check` cannot know: their sizes, counts and finer failures."""

from dataclasses import fields, replace
from itertools import combinations

import pytest
from py_ecc.bls.point_compression import decompress_G1, decompress_G2

from runner.papers.published.cases import named_case
from runner.papers.published.figures import BUILTIN_FOLDER, read_figures
from runner.sdk import G1, G2, Fr, Refused, Set, Vector, Wire, read_counts, reset_counts, to_bytes
from runner.spec.plan import make_plan
from tests.support.commands import measure, only
from tests.support.plugins import builtin_catalog, caller, check, rng
from tests.support.silent import (
    MESSAGE,
    Ciphertext,
    Crs,
    FlexibleHint,
    Hint,
    Node,
    ProvenCiphertext,
    Seed,
    Signature,
    World,
)

CIPHERS = ["ste", "ste_cca", "ste_broadcast", "ste_flexible", "ste_forward"]
SCHEMES = [*CIPHERS, "sts"]
DOMAINS = {"roots": "bn_snark", "integers": "bn254"}


def nudged(record):
    """For each field that holds points or a scalar, the record with one of them changed."""
    for field in fields(record):
        value = getattr(record, field.name)
        if isinstance(value, G1 | G2):
            yield replace(record, **{field.name: value * type(value).generator()})
        elif isinstance(value, Fr):
            yield replace(record, **{field.name: value + 1})
        elif not isinstance(value, int | bytes) and hasattr(value, "gather"):
            for j in range(len(value)):
                points = [*value[:j], value[j] * G1.generator(), *value[j + 1 :]]
                yield replace(record, **{field.name: Vector(points)})


def counts(world, committee, operation, request, *rest):
    committee.call(operation, request, *rest)
    return world.caller.transcript[-1].counts


@pytest.mark.parametrize(
    ("name", "groups", "whole", "share"),
    [
        ("ste", "usual", 768 + 1, 96),
        ("ste", "swapped", 528 + 1, 48),
        ("ste_cca", "usual", 864 + 1, 96),
        ("ste_cca", "swapped", 624 + 1, 48),
        ("ste_broadcast", "usual", 768 + 1, 96),
        ("ste_broadcast", "swapped", 528 + 1, 48),
        ("ste_flexible", "usual", 768 + 1, 96),
        ("ste_flexible", "swapped", 528 + 1, 48),
        ("ste_forward", "usual", 800 + 2, 144),
        ("ste_forward", "swapped", 560 + 2, 144),
        ("sts", "usual", 480, 96),
        ("sts", "swapped", 672, 48),
    ],
)
def test_sizes_on_bls12_381(name, groups, whole, share):
    world = World(name, "bls12_381", n=3, groups=groups, tree_depth=2)
    committee = world.committee(2)
    request = world.request(committee)
    result = committee.result(request)
    kind, value = ("signature", result) if name == "sts" else ("header", request.body)
    assert len(world.caller.encode(kind, value)) == whole
    assert len(world.caller.encode("share", committee.share(request, 1))) == share
    assert not world.users.culprits([1, 2, 3], world.users.hints([1, 2, 3]))
    assert not committee.succeeds(request, [1], committee.shares(request, [1]))


@pytest.mark.parametrize(
    ("curve", "domain", "n", "slots"),
    [
        ("bn_snark", "auto", 7, 8),
        ("bn_snark", "auto", 8, 16),
        ("bn_snark", "integers", 8, 9),
        ("bn254", "auto", 8, 9),
    ],
)
def test_roots_of_unity_pad_the_slots_and_integers_do_not(curve, domain, n, slots):
    world = World(curve=curve, n=n, members=[1], domain=domain)
    crs = world.read(Crs, "crs", world.crs)
    assert (crs.N, len(crs.P), len(crs.Q)) == (slots, slots + 1, slots + 1)
    assert len(world.caller.encode("hint", world.users.hint(1))) == 32 * (slots + 3) + 96 + 1
    assert world.read(Crs, "crs", world.call("derive", world.crs)) == crs


@pytest.mark.parametrize("curve", DOMAINS.values())
@pytest.mark.parametrize("name", ["ste", "ste_flexible", "ste_broadcast", "sts"])
def test_every_threshold_and_every_set_of_signers(name, curve):
    members = [1, 2, 4, 5]
    world = World(name, curve, n=5, members=None if name == "ste_broadcast" else members)
    for t in range(1, 5):
        committee = world.committee(t, members)
        request = world.request(committee)
        for size in {t - 1, t, 4}:
            for signers in map(list, combinations(members, size)):
                shares = committee.shares(request, signers)
                assert committee.succeeds(request, signers, shares) == (size >= t)


@pytest.mark.parametrize("curve", DOMAINS.values())
@pytest.mark.parametrize(("name", "form"), [("ste", Hint), ("ste_flexible", FlexibleHint)])
def test_a_hint_with_any_wrong_element_is_refused(name, form, curve):
    world = World(name, curve, n=5)
    users, members = world.users, [1, 2, 3]
    hint = world.read(form, "hint", users.hint(2))
    wrong = list(nudged(hint))
    assert len(wrong) >= 8
    if name == "ste":
        g = G1.generator()
        wrong += [replace(hint, A=hint.A * g, F=hint.F * g), replace(hint, X=hint.X[:-1])]
        assert not users.accepts(3, users.hint(2))
    else:
        longer = hint.H.followed_by(Vector([hint.H[-1] ** world.tau]))
        wrong += [replace(hint, H=longer), replace(hint, H=hint.H[:0])]
        assert users.accepts(3, users.hint(2))
    for changed in wrong:
        published = world.write("hint", changed)
        assert not users.accepts(2, published)
        assert users.culprits(members, [users.hint(1), published, users.hint(3)]) == [2]


def test_errors_in_two_hints_do_not_cancel_in_a_batch():
    world, g = World(), G1.generator()
    first, second = (world.read(Hint, "hint", world.users.hint(i)) for i in (1, 2))
    wrong = [replace(first, E=first.E * g), replace(second, E=second.E / g)]
    assert world.users.culprits([1, 2], [world.write("hint", hint) for hint in wrong]) == [1, 2]


def test_errors_in_two_shares_do_not_cancel_in_a_batch():
    world, q = World(), G2.generator()
    committee = world.committee(2)
    request = world.request(committee)
    first, second = (world.read(G2, "share", committee.share(request, i)) for i in (1, 2))
    wrong = [world.write("share", first * q), world.write("share", second / q)]
    assert committee.culprits(request, [1, 2], wrong) == {1, 2}


@pytest.mark.parametrize("name", ["ste", "ste_flexible"])
def test_the_key_zero_is_refused(name):
    world = World(name, n=3)
    none, a = G1.identity(), rng().scalar()
    context = (b"possession", G1.generator() ** world.tau, 4, 1 if name == "ste" else 0)
    context = to_bytes(context, tuple[bytes, G1, int, int])

    def proven(sk):
        pk = G1.generator() ** sk
        hashed = to_bytes((pk, G1.generator() ** a, context), tuple[G1, G1, bytes])
        e = Fr.hash("pairbench silent knowledge", hashed)
        return {"e": e, "f": a + e * sk}

    sk = world.read(Fr, "secret_key", world.users.secret_key(1))
    row = Vector([none] * 4)
    zero = Hint(none, sk, sk, none, none, none, row) if name == "ste" else FlexibleHint(row, sk, sk)
    honest = world.read(type(zero), "hint", world.users.hint(1))
    assert world.users.accepts(1, world.write("hint", replace(honest, **proven(sk))))
    assert not world.users.accepts(1, world.write("hint", replace(zero, **proven(Fr(0)))))


@pytest.mark.parametrize("t", [3, 7])
def test_any_changed_part_of_a_ciphertext_keeps_it_shut(t):
    world = World()
    committee = world.committee(t)
    request = world.request(committee)
    ct = world.read(Ciphertext, "ciphertext", request.body)
    headers = [*nudged(ct.header), *(replace(ct.header, t=other) for other in (0, 2, 4, 8))]
    assert len(headers) == 9 + 4
    for changed in [replace(ct, header=header) for header in headers] + [replace(ct, box=b"")]:
        other = replace(request, body=world.write("ciphertext", changed), shares={})
        everyone = world.universe.members
        assert not committee.succeeds(other, everyone, committee.shares(other, everyone))


def test_cca_members_refuse_any_change_and_any_other_universe():
    world = World("ste_cca")
    committee = world.committee(3)
    request = world.request(committee)
    ct = world.read(ProvenCiphertext, "ciphertext", request.body)
    headers = [*nudged(ct.header), replace(ct.header, t=2), replace(ct.header, Gamma=G2.identity())]
    changes = [replace(ct, header=header) for header in headers] + list(nudged(ct))
    changes += [replace(ct, label=b"other"), replace(ct, box=ct.box + b"\0")]
    changes.append(replace(ct, masked_seed=Seed(32)))
    assert len(changes) == 11 + 2 + 3
    assert committee.is_valid(request)
    for changed in changes:
        assert not committee.is_valid(replace(request, body=world.write("ciphertext", changed)))
    assert not world.committee(3, universe=world.users.universe([1, 2, 3])).is_valid(request)


def test_a_cca_member_decodes_one_point():
    world = World("ste_cca")
    data = world.caller.encode("ciphertext", world.request(world.committee(3)).body)
    reset_counts()
    world.caller._invoke("deserialize_ciphertext", [Wire(data)])
    assert {name: n for name, n in read_counts().items() if name[0] == "g"} == {"g2_decode": 1}


def test_a_signature_with_any_changed_element_or_another_threshold_is_refused():
    world = World("sts")
    committee = world.committee(3)
    request = world.request(committee)
    signature = committee.result(request)
    changes = list(nudged(world.read(Signature, "signature", signature)))
    assert len(changes) == 8
    for changed in changes:
        assert not committee.is_right(request, world.write("signature", changed))
    for t in (0, 2, 4, 8):
        stricter = replace(request, terms=replace(request.terms, threshold=t))
        assert not committee.is_right(stricter, signature)
    other = world.committee(3, universe=world.users.universe([1, 2, 3, 4, 5, 6]))
    assert not other.is_right(request, signature)


def outside_subgroup(group):
    """The encoding of a point of BLS12-381, or of its twist, that has a small x."""
    for x in range(1, 100):
        try:
            if group is G1:
                decompress_G1(1 << 383 | x)
                return (1 << 383 | x).to_bytes(48)
            decompress_G2((1 << 383, x))
            return (1 << 767 | x).to_bytes(96)
        except ValueError:
            continue
    raise AssertionError


@pytest.mark.parametrize("name", ["ste", "ste_cca"])
def test_points_outside_their_subgroup_are_refused(name):
    world = World(name, "bls12_381", n=1)
    committee = world.committee(1)
    request = world.request(committee)
    hint = world.caller.encode("hint", world.users.hint(1))
    for kind, data in (
        ("hint", hint[:-48] + outside_subgroup(G1)),
        ("share", outside_subgroup(G2)),
    ):
        with pytest.raises(Refused):
            world.caller.decode(kind, data)
    data, shares = world.caller.encode("ciphertext", request.body), committee.shares(request, [1])

    def combine(changed):
        committee.combine(replace(request, body=committee.read("ciphertext", changed)), [1], shares)

    for at, group in ((1, G2), (97, G1), (145, G2)):
        point = outside_subgroup(group)
        with pytest.raises(Refused) as refusal:
            combine(data[:at] + point + data[at + len(point) :])
        assert "box" not in str(refusal.value)


def test_a_flexible_set_refuses_a_repeated_key_and_more_keys_than_the_string_holds():
    world = World("ste_flexible", n=3)
    hints = world.users.hints([1, 2, 3])
    with pytest.raises(Refused, match="appears twice"):
        world.users.preprocess([1, 2], [hints[0], hints[0]])
    with pytest.raises(Refused, match="another system's"):
        world.call("preprocess", world.crs, Set.all(4), [*hints, world.users.keygen(1, "more")[1]])


def test_a_flexible_sets_key_does_not_depend_on_its_members_numbers():
    world = World("ste_flexible")
    hints = world.users.hints([1, 2, 3])
    first, second = (
        world.users.preprocess([1, 2, 3], hints),
        world.users.preprocess([2, 5, 7], hints[::-1]),
    )
    encode = world.caller.encode
    assert encode("public_key", first.encryption_key) == encode("public_key", second.encryption_key)


def test_outsiders_fail_whichever_set_they_claim():
    world = World("ste_broadcast")
    committee = world.committee(2, [1, 3, 4])
    request = world.request(committee)
    data, header = (world.caller.encode(kind, request.body) for kind in ("ciphertext", "header"))
    for claimed in ([1, 3, 4], [1, 2], [1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4, 5, 6, 7]):
        named = to_bytes((7, Set(7, claimed).encode()), tuple[int, bytes])
        body = committee.read("ciphertext", named + data[data.index(header) :])
        other = replace(request, body=body, shares={})
        assert not committee.succeeds(other, [1, 2], committee.shares(other, [1, 2]))
        opens = committee.succeeds(other, [1, 3], committee.shares(other, [1, 3]))
        assert opens == (claimed == [1, 3, 4])


def test_a_broadcast_goes_only_to_registered_users():
    world = World("ste_broadcast", members=[1, 2, 3])
    for recipients in ([5], [1, 2, 5]):
        with pytest.raises(Refused, match="not a member"):
            world.request(world.committee(1, recipients))


def test_a_key_opens_its_own_and_later_epochs_and_no_earlier_one():
    world = World("ste_forward", n=3, tree_depth=3)
    requests = [world.request(world.committee(1, epoch=epoch), epoch) for epoch in range(15)]
    ratchet, key = world.caller.prepare("advance", world.crs), world.users.secret_key(1)
    for now in range(15):
        if now:
            key = world.call("advance", *ratchet, key, 1, index=now)
        stack = world.read(list[Node], "secret_key", key)
        assert stack[-1].epoch == now
        assert len(stack) <= 3 + 1
        assert sum(1 + len(node.e) for node in stack) <= (3 + 1) * (3 + 2) // 2 + 1
        committee = world.committee(1, keys={1: key})
        for epoch, request in enumerate(requests):
            if epoch < now:
                with pytest.raises(Refused, match="epoch"):
                    committee.make_share(request, 1)
            else:
                assert committee.accepts(request, 1, committee.make_share(request, 1))
        assert committee.succeeds(requests[now], [1], [committee.make_share(requests[now], 1)])
        if now:  # the same tag, so that only the epoch differs
            past = world.request(world.committee(1, epoch=now - 1), now)
            share = committee.make_share(requests[now], 1)
            assert not committee.accepts(past, 1, share)
            assert not committee.succeeds(past, [1], [share])
    with pytest.raises(Refused, match="no epoch left"):
        world.call("advance", *ratchet, key, 1)
    with pytest.raises(Refused, match="no such epoch"):
        world.request(world.committee(1, epoch=15))


def test_operation_counts():
    world, N, k, t = World(members=[1, 2, 3, 5, 6, 7]), 8, 6, 2
    world.users.keygen(1, "counted")
    keygen = world.caller.transcript[-1].counts
    assert (keygen["g1_mul_batch"], keygen["g1_mul"], "g1_msm" in keygen) == (N, 5, False)
    world.users.accepts(1, world.users.hint(1))
    single = world.caller.transcript[-1].counts
    world.users.culprits(world.universe.members, world.users.hints(world.universe.members))
    assert single["pairing_fixed"] == world.caller.transcript[-1].counts["pairing_fixed"] == 3

    committee = world.committee(t)
    request = world.request(committee)
    encrypt = counts(world, committee, "encrypt", request, b"", MESSAGE)
    assert [encrypt[name] for name in ("g1_fixed", "g1_mul", "g2_fixed", "gt_fixed")] == [
        3,
        1,
        7,
        1,
    ]
    for signers in ([2, 5], [2, 5, 7]):
        inputs = request.body, signers, committee.shares(request, signers)
        combine = counts(world, committee, "combine", request, *inputs)
        assert (combine["pairing"], combine["final_exp"]) == (8, 1)
        assert combine["g2_msm_terms"] == (t + 1) + (k - t + 1)
        assert combine["g1_msm_terms"] == 3 * (t + 1) + (N - k + t) + (k - t + 1) + (k - t)


@pytest.mark.parametrize("curve", DOMAINS.values())
@pytest.mark.parametrize("groups", ["usual", "swapped"])
@pytest.mark.parametrize("name", SCHEMES)
def test_stand_ins_give_the_same_bytes_as_real_users(name, groups, curve):
    world = World(name, curve, n=5, members=[1], groups=groups, tree_depth=2)
    encode, members = world.caller.encode, [1, 3, 4]
    seeds, hints = [rng(i).seed() for i in members], []
    for i, seed in zip(members, seeds, strict=True):
        key, hint = world.caller._invoke("keygen", [world.crs, i], seed)
        simulated = world.call("simulate_hint", world.crs, world.tau, i, seed)
        assert encode("hint", simulated) == encode("hint", hint)
        simulated = world.call("simulate_key", world.crs, seed)
        assert encode("secret_key", simulated) == encode("secret_key", key)
        hints.append(hint)
    if world.caller.has("simulate_universe"):
        real = world.users.preprocess(members, hints)
        ek, ak = world.call("simulate_universe", world.crs, world.tau, Set(5, members), seeds)
        assert world.users.are_same(real, type(real)(members, ek, ak))


class Rehearsal:
    """Runs each timed operation once, and notes every call."""

    key_loading = True

    def __init__(self, live):
        self._live = live
        self.timed, self.untimed, self.skipped = [], [], []
        self.size = self.report = self.samples = self.is_costly = lambda *_: None

    def __getattr__(self, name):
        return getattr(self._live, name)

    def call(self, operation, *arguments, index=None):
        self.untimed.append((operation, arguments))
        return self._live.call(operation, *arguments, index=index)

    def _time(self, operation, *arguments, index=None, times=1):
        self.timed.append((operation, arguments))
        return self._live.call(operation, *arguments, index=index)

    def time(self, operation, trial, most=None):
        if self.has(operation):
            made = trial(0)
            made.verify(self._time(operation, *made.arguments, index=0))

    def time_calls(self, _operation, script, most=None):
        script(0, self._time)

    def skip(self, operation, _reason):
        self.skipped.append(operation)


def test_the_workload_keeps_few_hints_and_times_nothing_that_has_the_trapdoor(monkeypatch):
    bench = Rehearsal(caller("ste", "bn_snark", n=40, subset=40, threshold=3))
    from plugins.threshold.silent import preprocess
    from plugins.threshold.workload import WORKLOAD

    monkeypatch.setattr(preprocess, "BATCH_POINTS", 3 * 40)
    WORKLOAD(bench).measure()

    def given_a_scalar(calls):
        return {name for name, arguments in calls if any(isinstance(a, Fr) for a in arguments)}

    assert given_a_scalar(bench.untimed) == {"simulate_hint", "simulate_universe"}
    assert given_a_scalar(bench.timed) == set()
    timed = {name for name, _ in bench.timed}
    assert {"keygen", "derive", "verify_hint", "admit", "rekey", "combine", "witness"} <= timed
    assert not any(name.startswith("simulate") for name in timed)
    assert bench.skipped == []
    assert [name for name, _ in bench.untimed].count("simulate_hint") <= 3 + 1


@pytest.mark.slow
def test_a_run_reports_every_row_of_every_scheme(tmp_path):
    spec = f"scheme=[{','.join(SCHEMES)}]", "n=33", "subset=4", "threshold=2"
    rows = measure(*spec, cwd=tmp_path)
    assert {row["status"] for row in rows} == {"ok"}
    common = {"setup", "keygen", "verify_hint", "verify_hints", "preprocess", "admit", "rekey"}
    common |= {"witness", "combine", "combine_cached", "deserialize_hint", "hint", "crs"}
    common |= {"aggregate_hints", "preprocess_download", "receive_hint"}
    own = {"ste_broadcast": {"recipient_set"}, "ste_forward": {"update"}, "sts": {"verify"}}
    for name in SCHEMES:
        reported = {row["operation"] for row in rows if row["scheme"] == name}
        assert common | own.get(name, set()) <= reported


@pytest.mark.slow
def test_the_option_swaps_the_groups_of_a_run(tmp_path):
    spec = "scheme=ste", "curve=bls12_381", "n=2", "threshold=1", "options.ste.groups=swapped"
    rows = measure(*spec, cwd=tmp_path)
    assert only(rows, operation="header", metric="size")["value"] == 528 + 1
    assert only(rows, operation="share", metric="size")["value"] == 48


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ste_cca", "sts"])
def test_swapped_groups_conform(name):
    assert check(name, options={"groups": "swapped"}).failures == []


def test_paper_silent_measures_one_partner_for_every_figure_of_its_paper():
    catalog = builtin_catalog()
    plan = make_plan(["+experiment=paper_silent"], catalog)
    assert plan.skipped == []
    card = catalog.scheme("ste").snapshot()
    for figure in read_figures(BUILTIN_FOLDER / "gkpw24.csv"):
        named = named_case(figure, card)
        ours = [
            (job.curve, case.reports[figure.operation])
            for job in plan.jobs
            for case in job.cases
            if job.scheme == "ste" and figure.operation in case.reports
        ]
        unstated = [named.unstated(*each) for each in ours if named.admits(*each)]
        assert unstated, figure.operation.origin
        assert not any(unstated), figure.operation.origin


def test_silent_setup_has_every_cipher_and_skips_nothing():
    plan = make_plan(["+experiment=silent_setup"], builtin_catalog())
    assert (plan.skipped, plan.notes) == ([], [])
    assert {job.scheme for job in plan.jobs} >= set(CIPHERS)
    assert max(case.params["n"] for job in plan.jobs for case in job.cases) == 255


def test_a_flexible_encryptor_is_timed_for_each_size_of_set():
    spec = ["scheme=ste_flexible", "n=15", "subset=[4,15]", "threshold=2"]
    cases = [case for job in make_plan(spec, builtin_catalog()).jobs for case in job.cases]
    assert sorted(case.reports["encrypt"]["subset"] for case in cases) == [4, 15]
