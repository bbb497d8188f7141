"""What `check` leaves to each identity-based scheme: its sizes, its work and its pitfalls."""

from dataclasses import dataclass, replace
from importlib import import_module

import pytest

from runner.sdk import (
    G1,
    G2,
    GT,
    Fr,
    Refused,
    Vector,
    from_bytes,
    from_roots,
    inner_product,
    multi_pairing,
    multi_pow,
    pair,
    to_bytes,
    unseal,
)
from tests.support.commands import measure, only
from tests.support.plugins import caller, check, edit, rng, scaffold

ADAPTIVE, SEMISTATIC = GW09 = ("gw09_ibbe_adaptive", "gw09_ibbe_semistatic")
SCHEMES = (*GW09, "gw19", "del07")
every_scheme = pytest.mark.parametrize("scheme", SCHEMES)
MESSAGE = b"a content key"


class World:
    """A system for sets of up to m, and a message to k names."""

    def __init__(self, scheme, m, k, curve="bn254"):
        self.caller = caller(scheme, curve, {"m": m}, n=m, subset=k)
        self.population = import_module("plugins.ibbe.names").Addresses(self.caller)
        parties = import_module("plugins.broadcast.parties")
        self.system = parties.System.set_up(self.caller, self.population)
        self.names = self.population.audience(k, [], [], rng())
        self.receiver = self.system.receiver(self.names[0])
        self.ciphertext = self.system.encrypt(self.names, MESSAGE, 0)

    def read(self, layout, kind, value):
        return from_bytes(layout, self.caller.encode(kind, value))

    def decrypt(self, ciphertext):
        return self.system.decrypt(self.receiver, self.names, ciphertext)

    def decrypt_forged(self, forged):
        return self.decrypt(self.caller.decode("ciphertext", to_bytes(forged)))

    def work(self, operation):
        return next(e.counts for e in self.caller.transcript if e.operation == operation)

    def identities(self):
        return import_module("plugins.ibbe.family").identities(self.names)


@dataclass
class AdaptiveCiphertext:
    tag: Vector[Fr]
    c: tuple[G1, G1, G1, GT]
    box: bytes


@dataclass
class Gw19Key:
    d: tuple[G1, G1, G1]
    e: tuple[Vector[G1], Vector[G1]]
    tags: Vector[Fr]


@dataclass
class Gw19Ciphertext:
    tag: Fr
    c: tuple[G2, G2, G2]
    box: bytes


@every_scheme
@pytest.mark.parametrize(
    ("curve", "widths"), [("bn254", (32, 64, 384, 32)), ("bls12_381", (48, 96, 576, 32))]
)
@pytest.mark.parametrize(("m", "k"), [(2, 1), (7, 3), (40, 40)])
def test_objects_hold_the_published_elements_and_nothing_else(scheme, curve, widths, m, k):
    # G1, G2, GT and Fr, then the bytes that hold m and the arrays' lengths.
    public_key, secret_key, header = {
        ADAPTIVE: [(2 * m + 4, 2 * m - 2, 0, 0, 5), (0, 1, 0, 1, 0), (3, 0, 1, k, 1)],
        SEMISTATIC: [(m + 5, m - 1, 0, 0, 3), (0, 1, 0, 1, 0), (3, 0, 1, 0, 0)],
        "gw19": [(2 * m + 5, m + 4, 1, 0, 4), (2 * m + 3, 0, 0, m, 3), (0, 3, 0, 1, 0)],
        "del07": [(m + 1, 1, 1, 0, 2), (0, 1, 0, 0, 0), (1, 1, 0, 0, 0)],
    }[scheme]
    world = World(scheme, m, k, curve)
    for kind, value, counts in (
        ("public_key", world.system.pk, public_key),
        ("secret_key", world.receiver.key, secret_key),
        ("header", world.ciphertext, header),
    ):
        expected = sum(count * width for count, width in zip(counts, (*widths, 1), strict=True))
        assert len(world.caller.encode(kind, value)) == expected, kind


def exponentiations(counts):
    """In G1, G2 and GT, by any method, and then pairings."""
    methods = ("mul_batch", "fixed", "fixed_batch", "msm_terms")
    groups = (("g1", "mul"), ("g2", "mul"), ("gt", "pow"))
    powers = [sum(counts.get(f"{g}_{way}", 0) for way in (plain, *methods)) for g, plain in groups]
    return (*powers, counts.get("pairing", 0))


@every_scheme
def test_each_operation_does_the_published_work(scheme):
    m, k = 50, 20
    expected = {
        ADAPTIVE: [(0, 1, 0, 0), (3 * m + 2, 0, 1, 1), (1, 2 * m - 2, 1, 2)],
        SEMISTATIC: [(0, 1, 0, 0), (m + 3, 0, 2, 0), (1, m - 1, 1, 2)],
        "gw19": [(2 * m + 3, 0, 0, 0), (0, k + 4, 1, 0), (2 * k + 1, 0, 0, 3)],
        "del07": [(0, 1, 0, 0), (k + 1, 1, 1, 0), (k, 0, 0, 2)],
    }[scheme]
    world = World(scheme, m, k)
    assert world.decrypt(world.ciphertext) == MESSAGE
    work = [world.work(operation) for operation in ("keygen", "encrypt", "decrypt")]
    assert list(map(exponentiations, work)) == expected
    assert work[2]["final_exp"] == 1


@every_scheme
def test_sender_and_recipient_each_hash_the_names_and_expand_the_polynomial(scheme):
    m, k = 50, 20
    world = World(scheme, m, k)
    world.decrypt(world.ciphertext)
    roots = m if scheme in GW09 else k
    for work in map(world.work, ("encrypt", "decrypt")):
        assert work["fr_hash"] in (k - 1, k)  # a recipient may leave itself out
        assert work["fr_from_roots_terms"] in (roots - 1, roots)


@every_scheme
@pytest.mark.parametrize("k", [1, 150, 299, 300])
def test_sets_long_enough_for_transforms_decrypt(scheme, k):
    world = World(scheme, 300, k, "bls12_381")
    assert world.decrypt(world.ciphertext) == MESSAGE


@pytest.mark.parametrize("scheme", GW09)
def test_gw09_always_gives_a_name_the_same_key(scheme):
    world = World(scheme, 3, 3)
    first, other, again = (
        world.read(tuple[Fr, G2], "secret_key", world.system.keygen(name, index))
        for index, name in enumerate("aba")
    )
    assert first == again
    assert first[0] != other[0]


@pytest.mark.parametrize("scheme", GW09)
def test_gw09_refuses_a_bound_of_one(scheme):
    with pytest.raises(Refused, match="at least 2"):
        World(scheme, 1, 1)


@pytest.mark.slow
def test_gw09_refuses_a_name_whose_hash_is_a_padding_value(tmp_path):
    # No known name hashes that low, so this scheme takes numbers as they are.
    guarded = 'ibbe::Gw09::unreserved(pk.m, {Fr(name == "ada" ? pk.m : pk.m + 1)});\n'
    edits = [
        ("ibbe/family.hpp", "ibbe/gw09.hpp"),
        ("const Fr r = rng.scalar();", guarded + "const Fr r = rng.scalar();"),
    ]
    scaffold(tmp_path, "padded", "c++", "ibbe", edits)
    (failure,) = check("padded", tmp_path).failures
    assert failure.property == "any string is an identity of its own"
    assert "reserved for padding" in failure.detail


def test_adaptive_gw09_refuses_a_tag_of_the_wrong_length_or_with_a_zero_at_the_user():
    world = World(ADAPTIVE, 2, 2)
    sent = world.read(AdaptiveCiphertext, "ciphertext", world.ciphertext)
    assert world.decrypt_forged(sent) == MESSAGE
    x = world.identities()[0]
    for tag, reason in (
        (sent.tag[:1], "wrong length"),
        (sent.tag.followed_by(Vector([Fr(0)])), "wrong length"),
        (Vector([-x - 1, Fr(1)]), "vanishes"),  # F = X - x
    ):
        with pytest.raises(Refused, match=reason):
            world.decrypt_forged(replace(sent, tag=tag))


def test_gw19_refuses_a_header_whose_tag_is_the_keys():
    world = World("gw19", 6, 4)
    key = world.read(Gw19Key, "secret_key", world.receiver.key)
    sent = world.read(Gw19Ciphertext, "ciphertext", world.ciphertext)
    tag = inner_product(from_roots(world.identities())[1:], key.tags[:4])
    with pytest.raises(Refused, match="tag equals"):
        world.decrypt_forged(replace(sent, tag=tag))


def test_gw19s_fixed_base_keys_are_those_that_its_public_key_defines():
    world = World("gw19", 3, 1)
    layout = tuple[int, G1, G1, G1, Vector[G1], Vector[G1], G2, G2, G2, Vector[G2], GT]
    _, g, w0, w1, u0, u1, q, q_b, q_w, q_u, _ = world.read(layout, "public_key", world.system.pk)
    key, x = world.read(Gw19Key, "secret_key", world.receiver.key), world.identities()[0]
    assert multi_pairing([(w0, q), (w1, q_b)]) == pair(g, q_w)
    for j, tag in enumerate(key.tags, 1):
        assert multi_pairing([(u0[j], q), (u1[j], q_b)]) == pair(g, q_u[j])
        joined = multi_pairing([(key.e[0][j - 1], q), (key.e[1][j - 1], q_b)])
        assert joined == pair(key.d[2], q_w**tag * q_u[j] / q_u[0] ** x**j)


def test_del07s_secret_point_opens_a_header_and_the_curves_generator_does_not():
    world = World("del07", 5, 3)
    _, g, _, _ = world.read(tuple[int, Vector[G1], G2, GT], "public_key", world.system.pk)
    secret, _ = world.read(tuple[G2, Fr], "master_key", world.system.msk)
    c1, c2, box = world.read(tuple[G2, G1, bytes], "ciphertext", world.ciphertext)
    P = from_roots(world.identities() * Fr(-1))

    def open_with(q):
        key = multi_pairing([(multi_pow(g[:3], P[1:]), c1), (c2, q)]) ** P[0].inverse()
        return unseal(to_bytes(key), box)

    assert open_with(secret) == MESSAGE
    with pytest.raises(Refused):
        open_with(G2.generator())


def test_each_set_has_new_distinct_names_around_those_who_hold_keys():
    population = World("del07", 2, 2).population
    first, second = (population.audience(2000, ["ada"], ["eve"], rng(i)) for i in range(2))
    assert len(set(first)) == len(first) == 2000
    assert "ada" in set(first) & set(second) and len(set(first) & set(second)) < 5
    assert 0 < sum(name.isascii() for name in first) < 2000
    assert population.audience(5, [], first[:9], rng(0))[0] not in first[:9]


def test_a_set_travels_as_its_names_with_their_lengths():
    world = World("del07", 2, 2)
    assert world.caller.encode("recipient_set", ("zoë", "")) == b"\x02\x04zo\xc3\xab\x00"


@pytest.mark.slow
def test_m_defaults_to_the_set_except_in_gw19_and_the_option_overrides_it(tmp_path):
    spec = ("scheme=del07,gw19,gw09_ibbe_semistatic", "-m", "n=12", "subset=[1,5]")
    rows = measure(*spec, "curve=bn254", "options.gw09_ibbe_semistatic.m=4", cwd=tmp_path)

    def public_key(scheme, **params):
        return only(rows, scheme=scheme, operation="public_key", **params)["value"]

    assert public_key("del07", subset=5) - public_key("del07", subset=1) == 4 * 32
    assert public_key("gw19") == 29 * 32 + 16 * 64 + 384 + 4
    assert public_key(SEMISTATIC, subset=1) == 9 * 32 + 3 * 64 + 3
    unmeasured = {(r["scheme"], r["params"]["subset"]) for r in rows if r["status"] != "ok"}
    assert unmeasured == {(SEMISTATIC, 5)}


def test_a_card_that_shares_a_setup_between_different_bounds_is_an_error(tmp_path):
    folder = scaffold(tmp_path, "sharing", family="ibbe")
    edit(folder / "plugin.yaml", "security:", "depends: {setup: [n]}\nsecurity:")
    rows = measure("scheme=sharing", "n=9", "subset=[5,2]", cwd=tmp_path, status=1)
    reasons = {row["reason"] for row in rows if row["status"] != "ok"}
    assert reasons and all("decides m" in reason for reason in reasons)
