"""Every quorum gets the same message, or none does, whatever the sender and its accomplices do."""

import shutil
from dataclasses import replace
from itertools import combinations

import pytest

from runner.sdk import (
    G1,
    G2,
    GT,
    Fr,
    Refused,
    Rng,
    digest,
    lagrange_at_zero,
    pair,
    seal,
    to_bytes,
    unseal,
)
from runner.sdk.workload import Wrong
from tests.support.committees import committee_of, leading_point, member_of, sent_by, shifted
from tests.support.forging import Attacker, key_of
from tests.support.plugins import builtin_catalog, caller, check, edit, rng, scaffold
from tests.support.silent import (
    LABEL,
    MESSAGE,
    Crs,
    EncryptionKey,
    Header,
    ProvenCiphertext,
    Seed,
    World,
)

HOLDS = "the card's agreement holds"
CIPHERS = [
    name for name, each in builtin_catalog().schemes.items() if each.family.name == "threshold"
]


def outcome(opening, *arguments):
    try:
        return opening(*arguments)
    except Refused:
        return None


def optimist(committee, request, sent):
    return outcome(member_of(committee, request).combine_optimistically, sent)


class SilentSender:
    """Encrypts to 3 of 5 as ste_cca does, but proves whatever header and key it is given."""

    def __init__(self, curve):
        self.world = world = World("ste_cca", curve, n=7, members=[1, 2, 3, 4, 5])
        self.committee = world.committee(3)
        self.ek = ek = world.read(EncryptionKey, "public_key", world.universe.encryption_key)
        crs, g, q = world.read(Crs, "crs", world.crs), G1.generator(), G2.generator()
        self.seed, self.shift = rng().seed(), crs.N - (5 - 3)
        coins = Rng(digest("pairbench silent coins", to_bytes(ek.C) + to_bytes(3) + self.seed))
        self.gamma, s1, s2, s3, s4, s5 = (coins.scalar() for _ in range(6))
        c = [ek.C**s1 * crs.P[self.shift] ** s4 * g**s5, q ** (s1 + s3 * self.gamma), ek.Z**s1]
        c += [crs.Q[1] ** (s1 + s2), q**s2, g**s3, q**s4, (crs.Q[1] / q) ** s5]
        self.header, self.key = Header(3, q**self.gamma, *c), GT.generator() ** s5

    def submit(self, header, key):
        pad = digest("pairbench silent seed", to_bytes(key))
        masked = Seed(a ^ b for a, b in zip(self.seed, pad, strict=True))
        self.bound = to_bytes(header) + masked + to_bytes(LABEL)
        self.box = box = seal(to_bytes(key), MESSAGE, self.bound)
        context = to_bytes(b"ciphertext") + to_bytes(self.ek.C)
        context += self.bound.replace(to_bytes(header.Gamma), b"")
        context += digest("pairbench silent box", box)
        a = rng("nonce").scalar()
        points = to_bytes(header.Gamma) + to_bytes(G2.generator() ** a)
        e = Fr.hash("pairbench silent knowledge", points + to_bytes(context))
        sent = ProvenCiphertext(header, masked, e, a + e * self.gamma, LABEL, box)
        body = self.world.write("ciphertext", sent)
        request = replace(self.committee.draft(0), body=body, signers=[1, 2, 3])
        assert self.committee.is_valid(request)
        return request

    def outcomes(self, request):
        committee, everyone = self.committee, (1, 2, 3, 4, 5)
        quorums = [*combinations(everyone, 3), everyone]
        return {
            outcome(committee.combine, request, S, committee.shares(request, S)) for S in quorums
        }


def test_ste_cca_opens_a_header_that_favours_one_quorum_for_none():
    sender, q = SilentSender("bn_snark"), G2.generator()
    assert sender.outcomes(sender.submit(sender.header, sender.key)) == {MESSAGE}

    attacker, header = Attacker(sender.world), replace(sender.header, c7=sender.header.c7 * q)
    favoured, other = (
        attacker.forge(S, header.Gamma, sender.shift) for S in ([1, 2, 3], [1, 2, 4])
    )
    request = sender.submit(header, sender.key / pair(favoured.Bhat, q))
    # What the two quorums would find if they stopped at the box.
    boxes = [
        outcome(unseal, to_bytes(key_of(header, quorum)), sender.box, sender.bound)
        for quorum in (favoured, other)
    ]
    assert boxes == [MESSAGE, None]
    assert sender.outcomes(request) == {None}


@pytest.mark.parametrize("curve", ["bn_snark", "bn254"])
@pytest.mark.parametrize("part", ["c3", "c8"])
def test_ste_cca_refuses_a_wrong_point_that_the_full_committee_pairs_with_one(curve, part):
    sender = SilentSender(curve)
    header = replace(sender.header, **{part: G2.generator()})
    assert sender.outcomes(sender.submit(header, sender.key)) == {None}


def test_no_accomplice_leads_an_optimistic_ste_cca_member_to_a_wrong_key():
    sender = SilentSender("bn_snark")
    committee, header, attacker = sender.committee, sender.header, Attacker(sender.world)
    secret = attacker.secret
    attacker.secret = lambda member: secret(member) + int(member == 2)
    request = sender.submit(
        header, key_of(header, attacker.forge([1, 2, 3], header.Gamma, sender.shift))
    )
    sent = sent_by(committee, request, [2, 3, 4])
    sent[2] = to_bytes(header.Gamma ** attacker.secret(2))
    assert optimist(committee, request, sent) is None
    assert sender.outcomes(request) == {None}


@pytest.mark.parametrize(
    ("name", "curve"), [("sg02", "p256"), ("sg02", "ed25519"), ("bz03", "bls12_381")]
)
def test_no_accomplice_leads_an_optimistic_member_to_a_wrong_key(name, curve):
    committee = committee_of(name, curve)
    plugin, key = committee.caller, committee.keys.public_key
    y, rest = leading_point(committee.write("public_key", key))
    tables = plugin.prepare(
        "encrypt", committee.read("public_key", to_bytes(y * G1.generator()) + rest)
    )
    body = plugin.call("encrypt", key, *tables, LABEL, MESSAGE)  # sealed under y^r·u
    request = replace(committee.draft(0), body=body, signers=[1, 2, 3])
    u, _ = leading_point(committee.write("header", body))
    shares = committee.shares(request, [1, 2, 3])
    shares[1] = shifted(committee, shares[1], u ** (Fr(1) / lagrange_at_zero([1, 2, 3])[1]))
    assert committee.is_valid(request)
    assert committee.combine(request, [1, 2, 3], shares) == MESSAGE  # so an open box proves nothing

    honest = sent_by(committee, request, [2, 3, 4])
    assert optimist(committee, request, honest) is None
    assert optimist(committee, request, honest | {2: committee.write("share", shares[1])}) is None


def test_an_sg02_ciphertext_with_a_random_nonce_opens_once_the_shares_are_checked():
    committee, g = committee_of("sg02"), G1.generator()
    y, _ = leading_point(committee.write("public_key", committee.keys.public_key))
    r, s, g_bar = rng(1).scalar(), rng(2).scalar(), G1.hash("sg02 generator", b"")
    box = seal(to_bytes(y**r), MESSAGE, to_bytes(LABEL) + to_bytes(g**r))
    context = to_bytes(y) + to_bytes(LABEL) + digest("threshold box", box)
    points = [g, g_bar, g**r, g_bar**r, g**s, g_bar**s]
    e = Fr.hash("sg02 ciphertext", to_bytes(context) + to_bytes(points, list[G1]))
    data = b"".join(map(to_bytes, (g**r, g_bar**r, e, s + e * r, LABEL, box)))
    request = replace(committee.draft(0), body=committee.read("ciphertext", data))

    assert optimist(committee, request, sent_by(committee, request, request.signers[1:])) == MESSAGE
    assert "verify_shares" in {entry.operation for entry in committee.caller.transcript}


@pytest.mark.parametrize(
    ("name", "added"),
    [("sg02", {"g1_fixed": 2}), ("bz03", {"pairing_fixed": 2, "final_exp": 1})],
)
def test_confirming_the_key_is_part_of_an_optimistic_members_work(name, added):
    committee = committee_of(name)
    request = committee.request(0)
    assert optimist(committee, request, sent_by(committee, request, request.signers[1:]))
    last = committee.caller.transcript[-1]
    assert last.operation == "combine_optimistic"
    assert added.items() <= last.counts.items()


def test_making_the_header_again_is_part_of_ste_ccas_combine():
    world = World("ste_cca")
    committee = world.committee(3)
    committee.result(world.request(committee))
    counts = {entry.operation: entry.counts for entry in world.caller.transcript}
    for kind, proof in {"g1_fixed": 0, "g2_fixed": 1, "gt_fixed": 0}.items():
        assert counts["combine"][kind] == counts["encrypt"][kind] - proof


@pytest.mark.parametrize(("name", "curve"), [("bls04", "bn254"), ("sh00", "rsa1024")])
def test_an_optimistic_signer_gives_the_one_signature_whatever_an_accomplice_sends(name, curve):
    committee = committee_of(name, curve)
    request = replace(committee.request(0), signers=[1, 2, 3])
    right = committee.write("signature", committee.result(request))
    honest = sent_by(committee, request, [2, 3, 4])
    (stray,) = sent_by(committee, committee.another(request), [2]).values()
    for data in (stray, honest[3], bytes(len(stray)), b"\xff" * len(stray)):
        assert optimist(committee, request, honest | {2: data}) == right


def test_a_frost_coordinator_gives_no_signature_after_a_bad_share():
    committee = committee_of("frost")
    request = committee.request(0)
    _, second, third = request.signers
    sent = sent_by(committee, request, [second, third])
    assert optimist(committee, request, sent)
    assert optimist(committee, request, sent | {second: sent[third]}) is None


def test_a_coin_is_never_made_from_unchecked_shares():
    committee = committee_of("cks05")
    request = replace(committee.request(0), signers=[1, 2, 3])
    sent = sent_by(committee, request, [2, 3, 4])
    assert optimist(committee, request, sent | {2: sent[3]}) == committee.result(request)


@pytest.mark.parametrize("name", CIPHERS)
def test_a_cipher_has_agreement_just_if_its_card_says_so(name):
    plugin = caller(name, "bls12_381", {"tree_depth": 2}, n=4, subset=4, threshold=2)
    from plugins.threshold.agreement import quorums_agree
    from plugins.threshold.decrypters import Decrypters
    from plugins.threshold.properties import Scene

    scene = Scene(plugin, Decrypters)
    if "agreement" in builtin_catalog().scheme(name).card.features:
        quorums_agree(scene)
    else:
        with pytest.raises(Wrong, match=r"one bad share|a malicious ciphertext"):
            quorums_agree(scene)


def verdict(name, cwd=None):
    report = check(name, cwd, recording=True)
    (finding,) = (each for each in report.findings if each.property == HOLDS)
    assert [each for each in report.failures if each is not finding] == []
    return finding


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file", "old", "new", "detail"),
    [
        ("tdh_elgamal", "plugin.yaml", "one_round", "one_round, agreement", "one bad share"),
        ("ste_cca", "scheme.cpp", "require(again.", "require(true || again.", "a malicious"),
        ("sg02", "scheme.cpp", "require(pow(sender.g", "require(true || pow(sender.g", "combine_"),
    ],
)
def test_check_fails_a_false_claim_of_agreement(tmp_path, name, file, old, new, detail):
    folder = tmp_path / "plugins" / "threshold" / "mine"
    shutil.copytree(builtin_catalog().scheme(name).folder, folder)
    edit(folder / file, old, new)
    finding = verdict("mine", tmp_path)
    assert (finding.outcome, finding.detail[: len(detail)]) == ("failed", detail)


CLAIM = [("robust, ", "robust, agreement, ")]
TRUSTING = {
    "python": ("\n\nPLUGIN =", "\n    combine_optimistic = combine\n\n\nPLUGIN ="),
    "c++": (
        "};\n\nTHRESHOLD",
        "  static constexpr auto combine_optimistic = combine;\n};\nTHRESHOLD",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", TRUSTING)
def test_a_users_cipher_has_agreement_until_it_trusts_an_open_box(tmp_path, language):
    scaffold(tmp_path, "wary", language, "threshold", card=CLAIM)
    scaffold(tmp_path, "trusting", language, "threshold", [TRUSTING[language]], CLAIM)
    assert verdict("wary", tmp_path).outcome == "passed"
    assert "combine_optimistic opens a box" in verdict("trusting", tmp_path).detail
