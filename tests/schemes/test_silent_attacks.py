"""Each attack succeeds against the scheme as its paper prints it, and fails against ours.

The attacker is written here, from public values. It shares no algebra with the plugins.
"""

from dataclasses import replace

import pytest

from runner.sdk import (
    G1,
    G2,
    Fr,
    Refused,
    Vector,
    evaluate,
    from_bytes,
    to_bytes,
    unseal,
)
from tests.support.forging import Attacker, commit, key_of, total
from tests.support.plugins import rng
from tests.support.silent import (
    MESSAGE,
    Ciphertext,
    FlexibleHint,
    Hint,
    Node,
    ProvenCiphertext,
    Signature,
    World,
)


def intercept(world, committee):
    return world.read(Ciphertext, "ciphertext", world.request(committee).body)


def opens(ct, forged, prefix=b""):
    c, key = ct.header, key_of(ct.header, forged)
    try:
        return unseal(to_bytes(key), ct.box, prefix + to_bytes(c) + to_bytes(ct.label)) == MESSAGE
    except Refused:
        return False


def opens_at_any_shift(attacker, ct, signers, u=1, prefix=b""):
    forgeries = (attacker.forge(signers, ct.header.Gamma, d, u) for d in range(attacker.N + 1))
    return any(opens(ct, forged, prefix) for forged in forgeries)


def test_the_papers_shift_lets_one_share_fewer_decrypt():
    world = World()
    attacker, ours = Attacker(world), intercept(world, world.committee(4))
    assert opens_at_any_shift(attacker, intercept(world, world.with_shift(4)), [2, 3, 7])
    assert not opens_at_any_shift(attacker, ours, [2, 3, 7])
    assert opens_at_any_shift(attacker, ours, [2, 3, 5, 7])


def test_empty_slots_are_free_shares_unless_the_shift_covers_them():
    world = World(members=[1, 2, 5, 6])
    attacker, ours = Attacker(world), intercept(world, world.committee(3))
    assert opens_at_any_shift(attacker, intercept(world, world.with_shift(3 + 1)), [])
    assert not opens_at_any_shift(attacker, ours, [])
    assert not opens_at_any_shift(attacker, ours, [1, 6])
    assert opens_at_any_shift(attacker, ours, [1, 2, 6])


def test_a_broadcast_to_a_small_set_is_closed_to_everyone_else():
    world = World("ste_broadcast")
    sent = world.request(world.committee(1, [2, 5])).body
    data = world.caller.encode("ciphertext", sent)
    prefix = data[: data.index(world.caller.encode("header", sent))]
    ours = from_bytes(Ciphertext, data[len(prefix) :])
    world.universe = world.users.universe([2, 5])
    attacker = Attacker(world)
    assert not opens_at_any_shift(attacker, ours, [], prefix=prefix)
    assert opens_at_any_shift(attacker, ours, [5], prefix=prefix)

    plain = World(members=[2, 5])
    assert opens_at_any_shift(Attacker(plain), intercept(plain, plain.with_shift(1 + 1)), [])


def rogue_hint(world, attacker, slot, y):
    """For the key y less all others, which nobody knows. Hints are linear in their key."""
    x, w, crs = attacker.x, attacker.w, attacker.crs
    hints = {i: world.read(Hint, "hint", world.users.hint(i)) for i in attacker.slot}
    own = {i: hint.A ** (Fr(1) / w[i]) for i, hint in hints.items()}

    def less_others(base, part):
        return base**y / total(own[i] / part(i, hint) for i, hint in hints.items())

    W = [
        less_others(base, lambda i, hint, j=j: hint.X[j] ** ((x[i] - x[j]) / (w[i] * w[j])))
        for j, base in enumerate(crs.W)
    ]
    D = less_others(crs.D, lambda i, hint: hint.E ** (x[i] / w[i]))
    pk = G1.generator() ** y / total(hint.pk for hint in hints.values())
    X = {
        j: (W[slot] / W[j]) ** (w[slot] * w[j] / (x[slot] - x[j]))
        for j in range(crs.N)
        if j != slot
    }
    X[slot] = total(X.values()).inverse()
    A, E = W[slot] ** w[slot], (W[slot] / D) ** (w[slot] / x[slot])
    F = A / pk ** attacker.L[slot][0]
    return Hint(pk, hints[1].e, hints[1].f, A, F, E, Vector([X[j] for j in range(crs.N)]))


def test_a_rogue_key_decrypts_alone_unless_possession_is_proven():
    world, y = World(members=[1, 2, 3, 4, 5, 6]), rng().scalar()
    attacker, users = Attacker(world), world.users
    rogue = rogue_hint(world, attacker, 7, y)
    # It has the right points for its key, which is all that the paper checks.
    L, Z = [evaluate(f, world.tau) for f in attacker.L], evaluate(attacker.Z, world.tau)
    assert list(rogue.X) == [rogue.pk ** (L[7] * (L[j] - int(j == 7)) / Z) for j in range(8)]
    assert rogue.pk ** L[7] == rogue.A

    def attack(universe, rows):
        ct = intercept(world, world.committee(len(universe.members), universe=universe))
        Qx, Qhat = (
            commit(attacker.crs.P, attacker.L[0][1:], u) * total(getattr(row, name) for row in rows)
            for u, name in enumerate("EF")
        )
        weight, none = (y + 1) / 8, G1.identity()
        sigma, top = ct.header.Gamma**weight, attacker.crs.P[8]
        aPK = G1.generator() ** weight
        return opens(ct, Signature(G2.generator(), aPK, none, Qx, Qhat, top, none, sigma))

    everyone, honest = [1, 2, 3, 4, 5, 6, 7], users.hints(world.universe.members)
    rows = [world.read(Hint, "hint", hint) for hint in honest]
    published = [*honest, world.write("hint", rogue)]
    assert attack(users.preprocess(everyone, published), [*rows, rogue])
    assert not users.accepts(7, published[-1])
    assert users.culprits(everyone, published) == [7]
    assert not attack(world.universe, rows)


@pytest.mark.parametrize(
    ("name", "k", "u"), [("ste", 7, 1), ("ste_flexible", 7, 1), ("ste_flexible", 3, 5)]
)
def test_a_hint_with_the_power_n_would_open_everything(name, k, u):
    world = World(name, members=list(range(1, k + 1)))
    attacker, ct = Attacker(world, name), intercept(world, world.committee(k))
    assert not opens(ct, attacker.without_keys(ct.header.Gamma, u))
    attacker.learn_next_power()
    assert opens(ct, attacker.without_keys(ct.header.Gamma, u))
    top = attacker.H[attacker.slot[1]][8]
    assert to_bytes(top) not in world.caller.encode("hint", world.users.hint(1))


def test_a_small_flexible_set_needs_both_of_its_shifts():
    world = World("ste_flexible", members=[2, 4, 5])
    attacker, ours = Attacker(world, "ste_flexible"), intercept(world, world.committee(1))
    assert opens_at_any_shift(attacker, intercept(world, world.with_shift(1 + 1)), [])
    assert not opens_at_any_shift(attacker, ours, [], u=5)
    assert opens_at_any_shift(attacker, ours, [4], u=5)
    # The degree of B is checked in full here, and that of Qx as if the set filled the string.
    loose = intercept(world, world.with_shift(8))
    assert opens(loose, attacker.without_keys(loose.header.Gamma))


def test_a_key_does_not_carry_over_to_a_shorter_string_with_the_same_trapdoor():
    longer, world = World("ste_flexible", n=8, members=[1]), World("ste_flexible", members=[1])
    assert longer.tau == world.tau
    key = longer.read(FlexibleHint, "hint", longer.users.hint(1))
    assert key.H[8] == key.H[0] ** (world.tau**8)
    assert not world.users.accepts(1, world.write("hint", replace(key, H=key.H[:8])))


def test_the_start_of_a_longer_string_would_let_one_share_fewer_decrypt():
    world = World()
    attacker, ct = Attacker(world), intercept(world, world.committee(4))
    assert not opens_at_any_shift(attacker, ct, [1, 2, 3])
    P = attacker.crs.P
    assert len(P) == 8 + 1
    attacker.crs.P = P.followed_by(Vector([P[8] ** world.tau]))
    assert opens_at_any_shift(attacker, ct, [1, 2, 3])


@pytest.mark.parametrize(("name", "form"), [("ste", Ciphertext), ("ste_cca", ProvenCiphertext)])
def test_only_ste_cca_withholds_shares_for_a_copied_point(name, form):
    world = World(name)
    committee = world.committee(2)
    target, own = world.request(committee), world.request(committee, 1)
    point, blind = world.read(form, "ciphertext", target.body).header.Gamma, rng().scalar()
    decoy = world.read(form, "ciphertext", own.body)
    decoy.header.Gamma = point**blind
    own.body = world.write("ciphertext", decoy)
    assert committee.is_valid(own) == (name == "ste")
    # What members would give away by answering.
    shares = [world.read(G2, "share", committee.share(own, i)) for i in (1, 2)]
    unblinded = [world.write("share", share ** (Fr(1) / blind)) for share in shares]
    assert committee.combine(target, [1, 2], unblinded) == MESSAGE


class TestSignatures:
    @pytest.fixture
    def world(self):
        return World("sts", members=[1, 2, 5, 6])

    def signs(self, world, committee, forged):
        return committee.is_right(world.request(committee), world.write("signature", forged))

    def forgeries(self, world, signers):
        point = G2.hash("pairbench sts", MESSAGE)
        return [Attacker(world).forge(signers, point, shift) for shift in range(9)]

    def test_too_few_sign_only_under_the_papers_shift(self, world):
        ours, papers = world.committee(3), world.with_shift(3)
        assert any(self.signs(world, papers, forged) for forged in self.forgeries(world, []))
        assert not any(self.signs(world, ours, forged) for forged in self.forgeries(world, [1, 5]))
        assert any(self.signs(world, ours, forged) for forged in self.forgeries(world, [1, 5, 6]))

    def test_the_keys_cannot_be_moved_out_of_the_aggregate(self, world):
        attacker, point = Attacker(world), G2.hash("pairbench sts", MESSAGE)
        assert not self.signs(world, world.committee(4), attacker.without_keys(point))
        attacker.learn_next_power()
        assert self.signs(world, world.committee(4), attacker.without_keys(point))

    def test_a_selector_of_zero_is_no_signature(self, world):
        nothing = Signature(G2.identity(), *[G1.identity()] * 6, G2.identity())
        assert not self.signs(world, world.committee(1), nothing)


class TestKeyTree:
    @pytest.fixture
    def world(self):
        return World("ste_forward", n=3, tree_depth=3)

    def stack(self, world, epochs):
        ratchet = world.caller.prepare("advance", world.crs)
        key = world.call("advance", *ratchet, world.users.secret_key(1), epochs)
        return world.read(list[Node], "secret_key", key)

    def tag(self, world, request):
        return from_bytes(Fr, world.caller.encode("header", request.body)[2:34])

    def decrypts(self, world, request, sigma, sigma1):
        share = world.write("share", (sigma, sigma1), tuple[G2, G1])
        return world.committee(1).succeeds(request, [1], [share])

    def test_two_shares_would_reveal_the_node_if_they_were_not_randomised(self, world):
        committee, (root,) = world.committee(1), self.stack(world, 0)
        *seen, target = (world.request(committee, index) for index in range(3))
        m0, m1, m2 = (self.tag(world, request) for request in (*seen, target))

        def extrapolated(first, second):
            step = (m2 - m0) / (m1 - m0)
            return [a * (b / a) ** step for a, b in zip(first, second, strict=True)]

        bare = [(root.a * root.e[-1] ** tag, root.b) for tag in (m0, m1)]
        real = [world.read(tuple[G2, G1], "share", committee.share(each, 1)) for each in seen]
        assert self.decrypts(world, target, *extrapolated(*bare))
        assert not self.decrypts(world, target, *extrapolated(*real))

    def test_two_siblings_would_reveal_their_parent_if_one_were_not_refreshed(self, world):
        past = world.request(world.committee(1))
        (root,), (second, first) = self.stack(world, 0), self.stack(world, 1)

        def as_parent(second_a):
            return first.a * first.a / second_a * first.e[-1] ** self.tag(world, past), first.b

        assert self.decrypts(world, past, *as_parent(root.a * root.e[0] ** Fr(2)))
        assert not self.decrypts(world, past, *as_parent(second.a))
