"""What `check` leaves to each attribute-based scheme: any policy, its sizes, work and pitfalls."""

import csv
import io
import json
import random
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import combinations

import pytest

from runner.papers.published.figures import BUILTIN_FOLDER, read_figures
from runner.policy import MOST_DEPTH, numbered, parse
from runner.sdk import (
    G1,
    G2,
    GT,
    Fr,
    Refused,
    Vector,
    from_bytes,
    multi_pairing,
    pair,
    to_bytes,
)
from runner.spec.plan import make_plan
from tests.support.commands import measure, only, pairbench
from tests.support.plugins import builtin_catalog, caller, check, rng, scaffold

SCHEMES = ("lrzw09", "zlml18", "yu19", "bsw07", "waters11", "fame", "fabeo")
every_scheme = pytest.mark.parametrize("scheme", SCHEMES)
NAMES = ["a", "b", "c@x", "Zürich@y", "R&D", "0"]
MESSAGE = b"a content key"


def abe(module):
    return import_module(f"plugins.abe.{module}")


class World:
    def __init__(self, scheme, universe):
        self.caller = caller(scheme)
        self.system = abe("parties").System.set_up(self.caller, universe)

    def send(self, text):
        self.policy = self.system.policy(parse(text, len(self.system.universe)))
        self.ciphertext = self.system.encrypt(self.policy, MESSAGE, text)
        return self

    def opens(self, member, ciphertext=None):
        try:
            opened = self.system.decrypt(member, self.policy, ciphertext or self.ciphertext)
        except Refused:
            return False
        assert opened == MESSAGE
        return True

    def read(self, layout, kind, value):
        return from_bytes(layout, self.caller.encode(kind, value))

    def write(self, kind, value):
        return self.caller.decode(kind, to_bytes(value))

    @property
    def work(self):
        return self.caller.transcript[-1].counts


def random_policy(draw, leaf, depth, only_and=False):
    """Its text, and the same as a Python expression over the set `held`."""
    if depth == 0 or draw.random() < 0.2:
        name = leaf()
        return f'"{name}"', f"({name!r} in held)"
    parts = [random_policy(draw, leaf, depth - 1, only_and) for _ in range(draw.randint(2, 4))]
    texts, codes = zip(*parts, strict=True)
    word = "and" if only_and else draw.choice(["and", "or", "of", "of"])
    if word == "of":
        k = draw.randint(1, len(parts))
        return f"{k} of ({', '.join(texts)})", f"(sum([{', '.join(codes)}]) >= {k})"
    spelt = draw.choice([word, word.upper()])
    return f"({f' {spelt} '.join(texts)})", f"({f' {word} '.join(codes)})"


@every_scheme
def test_decryption_agrees_with_boolean_evaluation_over_random_policies(scheme):
    draw = random.Random(scheme)
    universe = NAMES + numbered(10) if scheme == "fame" else NAMES
    world = World(scheme, universe)
    sets = [set(draw.sample(universe, len(universe) * k // 6)) for k in (0, 1, 2, 3, 3, 4, 5, 6)]
    members = [world.system.member(f"user {i}", sorted(held)) for i, held in enumerate(sets)]
    outcomes = []
    for _ in range(12):
        unused = draw.sample(universe, len(universe))
        leaf = unused.pop if scheme == "fame" else lambda: draw.choice(universe)
        depth = {"lrzw09": 1, "fame": 2}.get(scheme, 3)
        text, code = random_policy(draw, leaf, depth, only_and=scheme == "lrzw09")
        world.send(text)
        for held, member in zip(sets, members, strict=True):
            outcomes.append(eval(code, {"held": held}))
            assert world.opens(member) == outcomes[-1], (text, held)
    assert min(outcomes.count(True), outcomes.count(False)) >= 15


def rank(rows):
    rows, found = [list(row) for row in rows], 0
    while rows:
        pivot = rows.pop()
        if (j := next((j for j, x in enumerate(pivot) if not x.is_zero()), None)) is not None:
            rows = [
                [x - p * row[j] / pivot[j] for x, p in zip(row, pivot, strict=True)] for row in rows
            ]
            found += 1
    return found


def shared_policy(text):
    caller("fabeo")
    return from_bytes(abe("sharing").Policy, abe("policies").encode(parse(text)))


@pytest.mark.parametrize(
    "text",
    [
        "a and b and c",
        "a or b and (c or d)",
        "3 of (a, b, c, d, e)",
        "2 of (a, 2 of (a, b, c), b and d) and 2 of (c, d, e)",
    ],
)
def test_shares_give_the_secret_to_satisfying_sets_and_nothing_to_others(text):
    policy, parsed = shared_policy(text), parse(text)
    units = [[Fr(int(i == j)) for i in range(policy.columns)] for j in range(policy.columns)]
    matrix = list(zip(*(policy.times(Vector(unit)) for unit in units), strict=True))
    v = rng().scalars(policy.columns)
    shares = policy.times(v)
    assert policy.times(G1.generator() ** v) == G1.generator() ** shares
    for held in (held for size in range(6) for held in combinations("abcde", size)):
        mine = [row for name, row in zip(policy.leaves, matrix, strict=True) if name in held]
        spans = rank(mine) == rank([*mine, units[0]])
        assert spans == abe("policies").holds(parsed, held)
        if spans:
            used = policy.solve(held)
            assert sum((shares[row.leaf] * (row.weight or 1) for row in used), Fr()) == v[0]
        else:
            with pytest.raises(Refused):
                policy.solve(held)


def test_the_fewest_rows_are_used_and_only_a_threshold_has_weights():
    assert shared_policy("a and b or c").solve(["a", "b", "c"]) == [(2, 2, None)]
    assert shared_policy("2 of (a and b, c, d)").solve(list("dcba")) == [
        (2, 1, Fr(3)),
        (3, 0, Fr(-2)),
    ]


def test_the_outsider_is_one_attribute_short():
    caller("fabeo")
    draw, policies = random.Random(1), abe("policies")
    for _ in range(200):
        parsed = parse(random_policy(draw, lambda: draw.choice(NAMES), 2)[0])
        cut = policies.smallest_cut(parsed)
        rest = set(NAMES) - set(cut)
        assert not policies.holds(parsed, rest)
        assert all(policies.holds(parsed, rest | {name}) for name in cut)
    assert len(policies.smallest_cut(parse("(a or b or c) and 2 of (d, e, f)"))) == 2


def test_the_deepest_policy_that_parses_also_decrypts():
    text = "c or b and a"
    for _ in range(MOST_DEPTH):
        text = f"c or b and 2 of (a, c, {text})"
    world = World("fabeo", "abc").send(text)
    assert world.opens(world.system.member("in", "ab"))
    assert not world.opens(world.system.member("out", "a"))


@pytest.mark.parametrize(
    ("shape", "names"),
    [
        ([], []),
        ([0], []),
        ([0, 0], ["a", "b"]),
        ([2, 0, 0, 0], ["a", "b"]),
        ([2, 3, 0, 0], ["a", "b"]),
        ([1 << 40, 2, 0, 0], ["a", "b"]),
        ([2, 1, 0] * 5000 + [0], ["a"] * 5001),
    ],
)
def test_a_malformed_policy_on_the_wire_is_refused(shape, names):
    with pytest.raises(Refused):
        caller("fabeo").decode(
            "access_policy", to_bytes((shape, names), tuple[list[int], list[str]])
        )


# For an AND of k attributes: the numbers of G1, G2, GT and Fr in the public key, the secret key and
# the header, and the pairings of Decrypt.
COUNTS = {
    "lrzw09": lambda k: [
        (2, 2, 1, 0),
        (2 * k, 2 * k + 2, 0, 1),
        (4 * k + 3, 4 * k, 0, 0),
        4 * k + 2,
    ],
    "zlml18": lambda k: [(3, 0, 1, 0), (2 * k, k, 0, k + 1), (4 * k, k, k, 0), 2 * k + 1],
    "yu19": lambda k: [(k, k, k, 0), (0, k, 0, 1), (2 * k, 0, k, 0), k + 1],
    "bsw07": lambda k: [(0, 1, 1, 0), (k + 1, k, 0, 0), (k, k + 1, 0, 0), 2 * k + 1],
    "waters11": lambda k: [(k + 1, 0, 1, 0), (k + 1, 1, 0, 0), (k, k + 1, 0, 0), k + 2],
    "fame": lambda k: [(0, 2, 2, 0), (3 * k + 3, 3, 0, 0), (3 * k, 3, 0, 0), 6],
    "fabeo": lambda k: [(0, 0, 1, 0), (k + 1, 1, 0, 0), (k, 2, 0, 0), 3],
}


def pairings(work):
    return work.get("pairing", 0) + work.get("pairing_fixed", 0)


@every_scheme
@pytest.mark.parametrize("k", [3, pytest.param(50, marks=pytest.mark.slow)])
def test_sizes_and_one_multi_pairing_with_one_final_exponentiation(scheme, k):
    *elements, expected_pairings = COUNTS[scheme](k)
    world = World(scheme, numbered(k)).send("and")
    assert not any(name.endswith(("_hash", "1_mul", "2_mul", "_pow")) for name in world.work)
    member = world.system.member("user", numbered(k))
    assert world.opens(member)
    work = world.work
    assert (pairings(work), work["final_exp"]) == (expected_pairings, 1)
    raised = {name for name in work if name.endswith(("1_mul", "2_mul", "_pow", "_msm", "_hash"))}
    assert raised == {"lrzw09": {"g1_mul"}, "zlml18": {"g1_msm"}}.get(scheme, set())

    objects = {"public_key": world.system.pk, "secret_key": member.key, "header": world.ciphertext}
    for (kind, value), (g1, g2, gt, fr) in zip(objects.items(), elements, strict=True):
        rest = len(world.caller.encode(kind, value)) - (32 * (g1 + fr) + 64 * g2 + 384 * gt)
        # Names, versions and lengths.
        assert 0 <= rest <= 7 + (k if kind == "header" else 6 * k), kind


@pytest.mark.parametrize("scheme", SCHEMES[1:])
def test_a_threshold_costs_no_more_pairings_and_an_or_reads_one_row(scheme):
    world = World(scheme, numbered(5))
    member = world.system.member("user", numbered(5))
    for text, rows in (("majority", 3), ("or", 1)):
        assert world.send(text).opens(member)
        assert (pairings(world.work), world.work["final_exp"]) == (COUNTS[scheme](rows)[-1], 1)


@pytest.mark.parametrize(("scheme", "text"), [("lrzw09", "a or b"), ("fame", "(a or b) and a")])
def test_encrypt_itself_refuses_what_the_card_rules_out(scheme, text):
    with pytest.raises(Refused, match=r"only AND|occurs twice"):
        World(scheme, "ab").send(text)


def test_zlml18_takes_new_attributes_but_no_new_authority():
    world = World("zlml18", ["a@x"])
    assert world.send("b@x").opens(world.system.member("user", ["b@x"]))
    with pytest.raises(Refused):
        world.send("a@y")


@dataclass
class FabeoKey:
    held: list[str]
    d: G1
    D: G2
    k: Vector[G1]


@dataclass
class FabeoHeader:
    c0: G2
    u: Vector[G2]
    c: Vector[G1]


def test_fabeo_masks_each_occurrence_of_an_attribute_anew():
    world = World("fabeo", "abc").send("(a or b) and (a or c)")
    b = world.read(FabeoKey, "secret_key", world.system.keygen("b alone", "b"))
    header = world.read(FabeoHeader, "header", world.ciphertext)
    K = world.system.decapsulate(world.system.member("in", "a"), world.policy, world.ciphertext)
    assert pairings(world.work) == 4
    assert header.u[0] != header.u[1]
    # With one mask, the two rows of a would cancel it, and b alone would get the key from this.
    rows = header.c[1] ** 2 * header.c[2] / header.c[0]
    assert multi_pairing([(b.d, header.c0), (b.k[0] ** 2, header.u[0]), (rows.inverse(), b.D)]) != K


def test_lrzw09_traces_one_key_but_two_notice_the_probes():
    world = World("lrzw09", "ab").send("a")
    tracing = abe("investigation")
    first, second = (
        tracing.decoder_of(world.system, world.system.member(user, "a"), world.policy)
        for user in "12"
    )

    def careful(ciphertext):
        return first(ciphertext) if first(ciphertext) == second(ciphertext) else None

    def accused(decoder):
        arguments = tracing.trace_arguments(world.system, world.policy, "123", decoder)
        return world.caller.call("trace", *arguments)

    assert careful(world.ciphertext) == MESSAGE
    assert [accused(decoder) for decoder in (first, second, careful)] == [("1",), ("2",), ()]


@dataclass
class Lrzw09Master:
    alpha: Fr
    a: tuple[Fr, Fr]
    u: tuple[Fr, Fr]


@dataclass
class Lrzw09Header:
    e: tuple[G1, G1, G1]
    c1: tuple[Vector[G1], Vector[G1]]
    c2: tuple[Vector[G2], Vector[G2]]


def test_lrzw09_shows_its_policy_only_to_whoever_has_the_secret_twins():
    world = World("lrzw09", "abcd").send("a and d")
    twins = [
        G1.generator() ** a for a in world.read(Lrzw09Master, "master_key", world.system.msk).a
    ]
    c2 = world.read(Lrzw09Header, "header", world.ciphertext).c2
    marks = [pair(twins[1], c2[0][cell]) * pair(twins[0], c2[1][cell]) for cell in range(8)]
    assert [marks[2 * x] != marks[2 * x + 1] for x in range(4)] == [True, False, False, True]
    public = world.caller.encode("public_key", world.system.pk)
    assert not any(bytes(twin) in public for twin in twins)
    assert world.system.on_air(world.policy) == b""


@dataclass
class Zlml18Key:
    held: list[str]
    uid: Fr
    r: Vector[Fr]
    k1: Vector[G2]
    k2: Vector[G1]
    k3: Vector[G1]


def test_zlml18_traces_a_disguised_key_that_still_works():
    world = World("zlml18", "a").send("a")
    key = world.read(Zlml18Key, "secret_key", world.system.keygen("leaker", "a"))
    noise = G1.generator() ** rng().scalar()
    disguised = replace(key, k2=key.k2 * noise, k3=key.k3 * noise**-key.uid)
    member = world.system.holding("leaker", world.write("secret_key", disguised))
    assert world.opens(member)
    traced = world.caller.call("trace", world.system.pk, member.key)
    assert traced == abe("parties").identity("leaker")


@dataclass
class Yu19Ciphertext:
    version: list[int]
    c1: Vector[GT]
    c2: Vector[G1]
    c3: Vector[G1]
    box: bytes


def test_yu19_auditor_catches_each_bad_row_with_two_pairings():
    world = World("yu19", "ab").send("a and (a or b) and a")
    system, policy, stored = world.system, world.policy, world.ciphertext
    revocation = system.revoke("a", [], 0)
    old = world.read(Yu19Ciphertext, "ciphertext", stored)
    updated = world.caller.call("update", policy, stored, revocation.update_key)
    new = world.read(Yu19Ciphertext, "ciphertext", updated)

    def passes(**changes):
        sent = world.write("ciphertext", replace(new, **changes))
        return world.caller.call(
            "verify_update", system.pk, revocation.notice, policy, stored, sent
        )

    def shifted(*exponents):
        return new.c3 * G1.generator() ** Vector(map(Fr, exponents))

    assert passes()
    assert (pairings(world.work), new.version) == (2, [1, 1, 0, 1])
    assert not passes(c3=old.c3)  # only renumbered
    assert not passes(version=old.version)
    assert not passes(c3=shifted(0, 1, 0, -1))  # errors that cancel in a plain product
    assert not passes(c3=shifted(0, 0, 1, 0))  # another attribute's row
    assert not passes(box=new.box[::-1])


def test_yu19_member_may_miss_notices_and_a_revoked_one_uses_its_other_attributes():
    world = World("yu19", "ab")
    member, revoked = (world.system.member(user, "ab") for user in ("member", "revoked"))
    record = world.system.enrol("member")
    for index in range(3):
        revocation = world.system.revoke("a", [record], index)
        world.system = world.system.after(revocation)
    refreshed = world.system.refreshed(member, revocation.notice)
    prepared_anew = world.system.holding("member", refreshed.key)
    world.send("a and b")
    opened = [world.opens(by) for by in (member, refreshed, prepared_anew, revoked)]
    assert opened == [False, True, True, False]
    assert world.send("a or b").opens(revoked)


def test_an_element_outside_gt_is_refused_before_it_is_used():
    world = World("yu19", "a").send("a")
    data = bytearray(world.caller.encode("ciphertext", world.ciphertext))
    data[10] ^= 1
    changed = world.caller.decode("ciphertext", bytes(data))
    with pytest.raises(Refused):
        world.system.decapsulate(world.system.member("user", "a"), world.policy, changed)


def test_check_fails_a_scheme_whose_keys_can_be_pooled(tmp_path):
    scaffold(tmp_path, "mine", family="abe", edits=[("t = rng.scalar()", "t = 7")])
    failures = {finding.property for finding in check("mine", tmp_path).failures}
    assert "two keys that satisfy the policy only together cannot decrypt" in failures


@pytest.mark.slow
def test_the_template_gives_the_same_bytes_in_both_languages(tmp_path):
    scaffold(tmp_path, "mine", "c++", "abe")
    scaffold(tmp_path, "twin", "python", "abe")
    assert check("mine", tmp_path).digests == check("twin", tmp_path).digests != {}


MARKS = {
    "fabeo": {"reconstructed"},
    "lrzw09": {"stand_in"},
    "zlml18": {"reconstructed"},
    "yu19": {"stand_in", "broken"},
}
OF_THE_BENCHMARK_PAPER = ("lrzw09", "zlml18", "yu19")


def marks(caveats):
    kinds = {caveat["kind"] if isinstance(caveat, dict) else caveat for caveat in caveats}
    return kinds - {"unproven", "asymmetric"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("abe")


@pytest.fixture(scope="module")
def rows(folder):
    return measure("scheme=lrzw09,zlml18,yu19", "policy=[a@x and b@y, a or b]", "n=2", cwd=folder)


def test_list_marks_the_schemes_whose_papers_we_lack(folder):
    cards = json.loads(pairbench("list", "--format", "json", cwd=folder).stdout)
    found = {card["name"]: marks(card["caveats"]) for card in cards if card["name"] in SCHEMES}
    assert found == {name: set() for name in SCHEMES} | MARKS
    text = pairbench("list", cwd=folder).stdout
    assert all(word in text for word in ("RECONSTRUCTED:", "STAND-IN:", "BROKEN:"))


@pytest.mark.slow
def test_every_exported_row_carries_its_schemes_marks(rows, folder):
    assert all(marks(row["caveats"]) == MARKS[row["scheme"]] for row in rows)
    exported = pairbench("export", "--format", "csv", cwd=folder).stdout
    for row in csv.DictReader(io.StringIO(exported)):
        assert all(mark in row["caveats"].replace("-", "_") for mark in MARKS[row["scheme"]])


@pytest.mark.slow
def test_a_run_times_what_each_scheme_offers_and_reports_each_roles_storage(rows):
    both = {"policy": "a@x and b@y"}
    assert {(row["scheme"], row["status"]) for row in rows if row["status"] != "ok"} == {
        ("lrzw09", "skipped")
    }
    timed = {(r["scheme"], r["operation"]) for r in rows if r["metric"] == "time" and r["value"]}
    extras = {"trace", "revoke", "refresh", "update", "verify_update"}
    assert {pair for pair in timed if pair[1] in extras} == {
        ("lrzw09", "trace"),
        ("zlml18", "trace"),
        *(("yu19", operation) for operation in extras - {"trace"}),
    }

    def size(scheme, name, **params):
        return only(rows, scheme=scheme, operation=name, metric="size", **params)["value"]

    assert size("zlml18", "sender_storage", **both) > size("zlml18", "public_key") + 480
    assert size("yu19", "authority_storage", **both) > size("yu19", "sender_storage", **both)
    assert size("yu19", "member_storage", **both) == size("yu19", "secret_key") + 2
    assert size("lrzw09", "on_air", **both) == size("lrzw09", "ciphertext", **both)
    amounts = [
        only(rows, scheme=name, metric="parallel_groups_log2")["value"]
        for name in OF_THE_BENCHMARK_PAPER
    ]
    assert amounts == [2, 4, 4]


def test_the_experiments_plan_what_they_describe():
    def plan(name):
        return make_plan([f"+experiment={name}"], builtin_catalog())

    def sizes(planned, scheme):
        return {j.cases[0].params["attributes"] for j in planned.jobs if j.scheme == scheme}

    scaling, paper = plan("abe_attributes"), plan("paper_abe")
    assert scaling.skipped == []
    assert all(sizes(scaling, scheme) >= {1, 50} for scheme in SCHEMES)
    assert all(sizes(paper, scheme) == set(range(1, 51)) for scheme in OF_THE_BENCHMARK_PAPER)
    assert {case.scheme for case in plan("abe_policies").skipped} == {"lrzw09", "fame"}


def test_no_figure_of_the_benchmark_paper_can_give_a_speed_up():
    figures = read_figures(BUILTIN_FOLDER / "prantl22.csv")
    assert {figure.stated.qualifier for figure in figures} == {"above", "about", "below", "rank"}
