"""Schemes with a dealer, and what `check` cannot know: their sizes, counts and pitfalls."""

from dataclasses import replace
from hashlib import sha256
from itertools import combinations

import pytest
from py_ecc import optimized_bls12_381 as bls
from py_ecc.bls.hash_to_curve import hash_to_G1, map_to_curve_G1
from py_ecc.bls.point_compression import compress_G1, decompress_G1, decompress_G2

from runner.papers.published.cases import named_case
from runner.papers.published.figures import BUILTIN_FOLDER, read_figures
from runner.sdk import G1, Fr, Refused, digest, from_bytes, lagrange_at_zero, to_bytes
from runner.spec.plan import make_plan
from tests.support.commands import measure, only
from tests.support.committees import committee_of, member_of, sent_by, shifted
from tests.support.plugins import builtin_catalog, check, scaffold

CIPHERS = ["tdh_elgamal", "sg02", "bz03"]
ROBUST = ["sg02", "bz03", "bls04", "cks05"]
BOX = 32 + 16


def with_body(committee, request, data):
    return replace(request, body=committee.read("ciphertext", data), shares={})


def last_counts(committee, operation):
    return next(e for e in reversed(committee.caller.transcript) if e.operation == operation).counts


@pytest.mark.parametrize(
    ("name", "curve", "sizes"),
    [
        ("tdh_elgamal", "p256", {"public_key": 33, "header": 33, "share": 33}),
        ("sg02", "bn254", {"header": 128, "share": 96, "verification_key": 3 + 7 * 32}),
        ("sg02", "ed25519", {"header": 128, "share": 96, "secret_key": 32}),
        ("sg02", "bls12_381", {"header": 160, "share": 112}),
        ("bz03", "bn254", {"header": 96, "share": 32, "verification_key": 3 + 7 * 64}),
        ("bz03", "bls12_381", {"header": 144, "share": 48}),
        ("bls04", "bls12_381", {"public_key": 96, "share": 48, "signature": 48}),
        ("cks05", "ed25519", {"share": 96}),
    ],
)
def test_objects_hold_the_papers_elements(name, curve, sizes):
    committee = committee_of(name, curve)
    request, keys = committee.request(0), committee.keys
    objects = {
        "public_key": keys.public_key,
        "verification_key": keys.verification_key,
        "secret_key": keys.secret_key(1),
        "header": request.body,
        "share": committee.share(request, 1),
        "signature": committee.result(request),
    }
    assert {kind: len(committee.write(kind, objects[kind])) for kind in sizes} == sizes


@pytest.mark.parametrize(
    ("name", "operation", "counts"),
    [
        ("tdh_elgamal", "encrypt", {"g1_fixed": 2, "g1_mul": 0}),
        ("tdh_elgamal", "combine", {"g1_msm": 1, "g1_msm_terms": 12, "fr_inv": 1}),
        ("sg02", "encrypt", {"g1_fixed": 5, "g1_mul": 0}),
        ("sg02", "verify_ciphertext", {"g1_fixed": 2, "g1_mul": 2}),
        ("sg02", "verify_share", {"g1_fixed": 1, "g1_mul": 1, "g1_msm_terms": 2}),
        ("sg02", "verify_shares", {"g1_fixed_batch": 24, "g1_mul_batch": 24, "g1_mul": 0}),
        ("bz03", "encrypt", {"g1_fixed": 2, "g2_hash": 1, "g2_mul": 1}),
        ("bz03", "verify_ciphertext", {"g2_hash": 1, "pairing": 2, "final_exp": 1}),
        ("bz03", "verify_share", {"pairing_fixed": 1, "final_exp": 1}),
        ("bz03", "verify_shares", {"g1_msm": 1, "g2_msm": 1, "final_exp": 1}),
        ("bls04", "verify_shares", {"g1_hash": 1, "final_exp": 1}),
        ("bls04", "verify", {"g1_hash": 1, "pairing_fixed": 2, "final_exp": 1}),
        ("cks05", "verify_shares", {"g1_hash": 1}),
    ],
)
def test_operations_take_their_fast_paths(name, operation, counts):
    committee = committee_of(name, n=20, threshold=12)
    request = committee.request(0)
    member_of(committee, request)
    committee.result(request)
    if name in ROBUST:
        shares = committee.shares(request, request.signers)
        assert committee.accepts(request, request.signers[0], shares[0])
        assert not committee.culprits(request, request.signers, shares)
    found = last_counts(committee, operation)
    assert {kind: found.get(kind, 0) for kind in counts} == counts


def test_signers_are_drawn_at_random():
    committee = committee_of("cks05", n=30, threshold=10)
    quorums = {tuple(committee.request(index).signers) for index in range(40)}
    assert len(quorums) == 40
    assert set().union(*quorums) == set(range(1, 31))


@pytest.mark.parametrize("name", ROBUST)
def test_a_batch_names_exactly_the_cheaters_whoever_they_are(name):
    committee = committee_of(name, n=5)
    request, members = committee.request(0), [4, 1, 5, 2, 3]
    good = committee.shares(request, members)
    bad = [shifted(committee, share, G1.generator()) for share in good]
    for size in range(6):
        for cheaters in combinations(members, size):
            shares = [(bad if i in cheaters else good)[k] for k, i in enumerate(members)]
            assert committee.culprits(request, members, shares) == set(cheaters)


@pytest.mark.parametrize("name", ["bz03", "bls04"])
def test_two_errors_that_cancel_do_not_pass_a_batch(name):
    committee = committee_of(name)
    request, g = committee.request(0), G1.generator()
    first, second, third = committee.shares(request, [1, 2, 3])
    shares = [shifted(committee, first, g), shifted(committee, second, g.inverse()), third]
    assert committee.culprits(request, [1, 2, 3], shares) == {1, 2}


def test_bisection_finds_one_cheater_among_64_in_few_checks():
    committee = committee_of("bz03", n=64)
    request, members = committee.request(0), list(range(1, 65))
    shares = committee.shares(request, members)
    shares[0] = shares[1]
    assert committee.culprits(request, members, shares) == {1}
    assert last_counts(committee, "verify_shares")["final_exp"] == 1 + 2 * 6


@pytest.mark.parametrize("name", ["sg02", "bz03", "bls04"])
def test_an_optimistic_member_checks_shares_only_after_a_wrong_result(name):
    committee = committee_of(name)
    request = committee.request(0)
    others = [i for i in range(1, 8) if i != request.signers[0]]
    sent, transcript = sent_by(committee, request, others), committee.caller.transcript

    committee.expect_answer(request, member_of(committee, request).combine_optimistically(sent))
    assert not any(entry.operation.startswith("verify_share") for entry in transcript)

    sent[others[0]], sent[others[1]] = sent[others[2]], b"junk"
    committee.expect_answer(request, member_of(committee, request).combine_optimistically(sent))
    assert any(entry.operation == "verify_shares" for entry in transcript)


def test_a_member_counts_each_sender_once_and_answers_no_invalid_request():
    committee = committee_of("sg02")
    request = committee.request(0)
    member = member_of(committee, request)
    ((sender, data),) = sent_by(committee, request, request.signers[1:2]).items()
    assert [member.take(i, data) for i in (0, 8, sender, sender)] == [False, False, True, False]
    assert not member.has_quorum
    with pytest.raises(Refused, match="too few shares"):
        member.combine()

    with pytest.raises(Refused, match="not valid"):
        member.receive(committee.write_request(request)[:-BOX] + bytes(BOX))
    with pytest.raises(Refused, match="no valid request"):
        member.share()


def test_shares_for_a_shifted_header_open_plain_elgamal():
    committee = committee_of("tdh_elgamal")
    victim = committee.request(0)
    data, g = committee.write_request(victim), G1.generator()
    decoy = with_body(committee, victim, to_bytes(from_bytes(G1, data[:32]) * g) + data[32:])
    # The shares interpolate to y^r·y. Dividing each by y divides that by y too.
    y = from_bytes(G1, committee.write("public_key", committee.keys.public_key))
    shares = [shifted(committee, s, y.inverse()) for s in committee.shares(decoy, victim.signers)]
    assert committee.combine(victim, victim.signers, shares) == victim.payload


@pytest.mark.parametrize("name", ["sg02", "bz03"])
def test_a_header_with_another_box_is_answered_only_with_bind_header(name):
    for options in ({}, {"bind": "payload"}):
        committee = committee_of(name, **options)
        victim = committee.request(0)
        with pytest.raises(Refused, match="not valid"):
            member_of(committee, victim, committee.write_request(victim)[:-BOX] + bytes(BOX))

    committee = committee_of(name, bind="header")
    victim = committee.request(0)
    decoy = with_body(committee, victim, committee.write_request(victim)[:-BOX] + bytes(BOX))
    assert committee.is_valid(decoy)
    shares = committee.shares(decoy, victim.signers)
    assert committee.combine(victim, victim.signers, shares) == victim.payload


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sg02", "bz03"])
def test_bind_header_conforms_otherwise(name):
    assert check(name, options={"bind": "header"}, recording=True).failures == []


@pytest.mark.parametrize("name", CIPHERS)
def test_a_header_of_identities_gets_no_share(name):
    committee = committee_of(name)
    request = committee.request(0)
    length = len(committee.write("header", request.body))
    # On this curve zeros encode the identity, with which the equation of bz03 holds.
    data = bytes(length) + committee.write_request(request)[length:]
    empty = with_body(committee, request, data)
    assert committee.is_valid(empty) == (name == "tdh_elgamal")
    with pytest.raises(Refused, match="identity"):
        committee.share(empty, 1)


@pytest.mark.parametrize("name", [*CIPHERS, "bls04", "cks05"])
def test_a_share_outside_the_subgroup_is_refused(name):
    committee = committee_of(name, "bls12_381")
    request = committee.request(0)
    ((sender, data),) = sent_by(committee, request, request.signers[1:2]).items()
    # A point of small order, which a pairing would not notice.
    torsion = bls.multiply(map_to_curve_G1(bls.FQ(5)), bls.curve_order)
    assert not bls.is_inf(torsion)
    moved = compress_G1(bls.add(decompress_G1(int.from_bytes(data[:48])), torsion))
    member = member_of(committee, request)
    assert not member.take(sender, moved.to_bytes(48) + data[48:])
    assert member.take(sender, data)


def test_py_ecc_verifies_the_combined_signature_as_a_standard_one():
    committee = committee_of("bls04", "bls12_381")
    request = committee.request(0)
    key = committee.write("public_key", committee.keys.public_key)
    y = decompress_G2((int.from_bytes(key[:48]), int.from_bytes(key[48:])))
    sigma = decompress_G1(int.from_bytes(committee.write("signature", committee.result(request))))
    signed = bls.pairing(bls.G2, sigma, final_exponentiate=False)

    def verifies(message):
        h = hash_to_G1(message, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_", sha256)
        expected = bls.pairing(y, bls.neg(h), final_exponentiate=False)
        return bls.final_exponentiate(signed * expected) == bls.FQ12.one()

    assert verifies(request.payload)
    assert not verifies(request.payload + b"!")


def test_every_quorum_makes_the_same_signature():
    committee = committee_of("bls04", n=5)
    request = committee.request(0)
    made = (
        committee.combine(request, S, committee.shares(request, S))
        for S in combinations(range(1, 6), 3)
    )
    assert len({committee.write("signature", signature) for signature in made}) == 1


def test_the_identity_signs_nothing_even_under_the_identity_as_key():
    plugin = committee_of("bls04").caller
    key, signature = plugin.decode("public_key", bytes(64)), plugin.decode("signature", bytes(32))
    assert plugin.call("verify", key, *plugin.prepare("verify", key), b"any", signature) is False


def test_the_coin_is_the_hash_of_its_name_and_the_hashed_name_to_the_secret():
    committee = committee_of("cks05")
    request = committee.request(0)
    keys = [
        from_bytes(Fr, committee.write("secret_key", committee.keys.secret_key(i)))
        for i in (1, 2, 3)
    ]
    x = sum((a * b for a, b in zip(keys, lagrange_at_zero([1, 2, 3]), strict=True)), Fr(0))
    value = G1.hash("cks05 name", request.payload) ** x
    assert committee.result(request) == digest("coin", to_bytes(request.payload) + to_bytes(value))


def test_schemes_without_a_pairing_run_wherever_their_assumption_holds():
    curves = {name: set(builtin_catalog().scheme(name).card.curves) for name in (*CIPHERS, "cks05")}
    assert curves["sg02"] == curves["cks05"] >= {"ed25519", "p256", "bn254", "bls12_381"}
    # A symmetric pairing decides DDH, but leaves CDH hard.
    assert curves["tdh_elgamal"] - curves["sg02"] == {"ss1536"}


@pytest.mark.parametrize(
    ("family", "old", "new", "failure"),
    [
        ("threshold", "share_secret(x, t,", "share_secret(x, max(1, t - 1),", "one share fewer"),
        ("threshold", "return pair(share.power", "return True or pair(share.power", "a share for"),
        ("signature", "return pair(signature", "return True or pair(signature", "a signature is"),
        ("coin", "toss(name, power)", "toss(name, 1)", "one share fewer"),
    ],
)
@pytest.mark.slow
def test_check_rejects_a_weakened_scheme(tmp_path, family, old, new, failure):
    scaffold(tmp_path, "weak", family=family, edits=[(old, new)])
    assert any(finding.property.startswith(failure) for finding in check("weak", tmp_path).failures)


TWO_ROUNDS = """
from dataclasses import make_dataclass as record

from plugins.signature.family import signature_plugin
from runner.sdk import G1, Fr, Table, Vector, lagrange_at_zero, product, require
from runner.sdk import share_secret, to_bytes

g = G1.generator()


class Schnorr:
    PublicKey = record("PublicKey", [("y", G1)])
    VerificationKey = record("Keys", [("n", int), ("t", int), ("y", G1), ("powers", Vector[G1])])
    SecretKey, Nonces, Share = (record(name, [("x", Fr)]) for name in ("Key", "Nonces", "Share"))
    Commitment = record("Commitment", [("R", G1)])
    Signature = record("Signature", [("c", Fr), ("z", Fr)])

    def setup(self, n, t, options, rng):
        shares = share_secret(x := rng.scalar(), t, n, rng)
        vk = self.VerificationKey(n, t, g**x, g**shares)
        return self.PublicKey(vk.y), vk, [self.SecretKey(x_i) for x_i in shares]

    def prepare_commit(self, vk):
        return Table(g, 1)

    def commit(self, vk, table, sk, i, rng):
        return self.Nonces(r := rng.scalar()), self.Commitment(table**r)

    def session(self, vk, package):
        R = dict(zip(package.signers, (each.R for each in package.commitments)))
        return R, Fr.hash("c", to_bytes(product(Vector(R.values()))) + package.message)

    def share(self, vk, sk, i, package, nonces):
        R, c = self.session(vk, package)
        require(R.get(i) == g**nonces.x, "the commitment is not mine")
        return self.Share(nonces.x + c * lagrange_at_zero([*R], i) * sk.x)

    def verify_share(self, vk, session, i, share):
        R, c = session
        return g**share.x == R[i] * vk.powers[i - 1] ** (c * lagrange_at_zero([*R], i))

    def verify_shares(self, vk, session, S, shares):
        return [i for i, share in zip(S, shares) if not self.verify_share(vk, session, i, share)]

    def combine(self, vk, package, S, shares):
        return self.Signature(self.session(vk, package)[1], sum((s.x for s in shares), Fr(0)))

    def verify(self, pk, message, signature):
        R = g**signature.z / pk.y**signature.c
        return signature.c == Fr.hash("c", to_bytes(R) + message)


PLUGIN = signature_plugin(Schnorr())
"""


@pytest.mark.slow
def test_a_scheme_in_python_can_have_two_rounds(tmp_path):
    folder = scaffold(
        tmp_path, "two", family="signature", card=[("robust, ", ""), ("one_round, ", "")]
    )
    (folder / "scheme.py").write_text(TWO_ROUNDS)
    assert check("two", tmp_path).failures == []
    rows = measure("scheme=two", "n=4", cwd=tmp_path)
    assert {"commit", "session", "verify_shares", "signing_package"} <= {
        r["operation"] for r in rows
    }


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threshold")
    (folder / "stages.yaml").write_text(
        "n: 4\nthreshold: 2\ncases:\n"
        "- {scheme: tdh_elgamal, n: [4, 5], message_size: [1, 1MiB]}\n"
        "- {scheme: sg02, options: {sg02: {bind: [payload, header]}}}\n"
    )
    return measure("+experiment=./stages.yaml", cwd=folder)


def times(rows, scheme, operation):
    wanted = scheme, operation, "time"
    return [row for row in rows if (row["scheme"], row["operation"], row["metric"]) == wanted]


def test_a_stage_is_measured_once_for_each_value_of_what_it_depends_on(rows):
    assert {row["status"] for row in rows} == {"ok"}
    assert [row["params"] for row in times(rows, "tdh_elgamal", "share")] == [{}]
    for operation, count in (
        ("setup", 2),
        ("encrypt", 2),
        ("serialize_ciphertext", 2),
        ("deserialize_share", 1),
        ("combine", 4),
        ("member_work", 4),
    ):
        assert len(times(rows, "tdh_elgamal", operation)) == count


def test_what_a_scheme_lacks_is_absent_and_not_zero(rows):
    lacking = {
        "verify_ciphertext",
        "verify_share",
        "verify_shares",
        "verification_key",
        "member_work_optimistic",
        "receive_ciphertext",
        "receive_share",
    }
    reported = {name: {r["operation"] for r in rows if r["scheme"] == name} for name in CIPHERS}
    assert reported["sg02"] - reported["tdh_elgamal"] == lacking


def test_the_payload_is_not_copied_in_a_timed_call(rows):
    for operation in ("encrypt", "combine", "serialize_ciphertext", "deserialize_ciphertext"):
        wanted = {"scheme": "tdh_elgamal", "operation": operation, "message_size": 1 << 20}
        row = only([r for r in rows if r["params"].get("n") != 5], metric="memory", **wanted)
        assert 1 << 20 <= row["value"] < 1.1 * (1 << 20), operation


def test_a_members_work_has_every_stage_and_does_not_check_its_own_share(rows):
    def count(operation):
        wanted = {"scheme": "sg02", "bind": "payload", "metric": "count_g1_fixed"}
        return only(rows, operation=operation, **wanted)["value"]

    own, confirming = count("verify_ciphertext") + count("share"), 2
    assert count("member_work") == own + count("verify_share")
    assert count("member_work_optimistic") == own + confirming


def test_only_results_with_bind_header_say_that_they_are_not_cca(rows):
    for row in rows:
        is_marked = any("not IND-CCA" in caveat["note"] for caveat in row["caveats"])
        assert is_marked == (row["params"].get("bind") == "header")


@pytest.mark.slow
def test_dealing_to_4000_members_takes_memory_linear_in_n(tmp_path):
    rows = measure("scheme=sg02", "curve=ed25519", "n=[1000,4000]", cwd=tmp_path)
    small, large = (
        only(rows, operation="setup", metric="memory", n=n)["value"] for n in (1000, 4000)
    )
    assert large < 6 * small
    assert large < 100 << 20


def test_paper_threshold_measures_a_partner_for_every_figure_of_the_thesis():
    catalog = builtin_catalog()
    jobs = make_plan(["+experiment=paper_threshold"], catalog).jobs
    for figure in read_figures(BUILTIN_FOLDER / "senn23.csv"):
        named = named_case(figure, catalog.scheme(figure.scheme).snapshot())
        assert any(
            named.admits(job.curve, case.reports[figure.operation])
            for job in jobs
            for case in job.cases
            if job.scheme == figure.scheme and figure.operation in case.reports
        ), figure.operation.origin
