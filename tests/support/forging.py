"""What too few members of a silent committee can compute, in plain algebra."""

from dataclasses import replace
from functools import reduce
from operator import mul

from runner.sdk import (
    G1,
    Fr,
    Vector,
    divide_by_root,
    evaluate,
    from_roots,
    multi_pairing,
    multi_pow,
    root_of_unity,
    to_bytes,
)
from tests.support.silent import (
    Crs,
    FlexibleCrs,
    FlexibleHint,
    Signature,
)


def total(points):
    return reduce(mul, points)


def commit(powers, f, shift=0):
    """As much of τ^shift·f(τ) as these powers reach."""
    count = min(len(f), len(powers) - shift)
    if count == 0:
        return type(powers[0]).identity()
    return multi_pow(powers[shift : shift + count], f[:count])


class Attacker:
    """H[i] holds sk_i·τ^j for each j < N, which is what any hint reveals."""

    def __init__(self, world, name="ste"):
        self.world = world
        members = world.universe.members
        if name == "ste_flexible":
            self.crs = world.read(FlexibleCrs, "crs", world.crs)
            rows = {i: world.read(FlexibleHint, "hint", world.users.hint(i)).H for i in members}
            ordered = sorted(members, key=lambda i: to_bytes(rows[i][0]))
            self.slot = {i: place + 1 for place, i in enumerate(ordered)}
            self.x = [Fr(j + 1) for j in range(len(members) + 1)]
        else:
            self.crs = world.read(Crs, "crs", world.crs)
            rows = {i: self.crs.P[:-1] ** self.secret(i) for i in members}
            self.slot = {i: i for i in members}
            self.x = [root_of_unity(self.crs.N) ** j for j in range(self.crs.N)]
        self.N = len(self.crs.P) - 1
        self.H = {0: self.crs.P} | {self.slot[i]: row for i, row in rows.items()}
        self.Z = from_roots(Vector(self.x))
        quotients = [divide_by_root(self.Z, x)[0] for x in self.x]
        self.w = [Fr(1) / evaluate(q, x) for q, x in zip(quotients, self.x, strict=True)]
        self.L = [q * w for q, w in zip(quotients, self.w, strict=True)]

    def secret(self, member):
        return self.world.read(Fr, "secret_key", self.world.users.secret_key(member))

    def forge(self, signers, point, shift, u=1):
        """The nearest that these members get to a signature on the point."""
        P, H, x = self.crs.P, self.H, self.x
        absent = [x[slot] for i, slot in self.slot.items() if i not in signers]
        monic = from_roots(Vector(absent)) if absent else Vector([Fr(1)])
        B = monic * (Fr(1) / evaluate(monic, Fr(1)))
        secrets = {0: Fr(1)} | {self.slot[i]: self.secret(i) for i in signers}
        parts = {j: self.L[j] * evaluate(B, x[j]) for j in secrets}
        return Signature(
            B=commit(self.crs.Q, B),
            aPK=total(H[j][0] ** f[0] for j, f in parts.items()),
            Qz=total(commit(H[j], divide_by_root(B, x[j])[0] * self.w[j]) for j in H),
            Qx=total(commit(H[j], f[1:]) for j, f in parts.items()),
            Qhat=total(commit(H[j], f[1:], u) for j, f in parts.items()),
            Bhat=commit(P, B, shift),
            Q0=commit(P, divide_by_root(B, Fr(1))[0]),
            sigma=total(point ** (secrets[j] * f[0]) for j, f in parts.items()),
        )

    def without_keys(self, point, u=1):
        """With everyone counted as a signer, it moves their keys from aPK to the quotients."""
        full = self.forge(list(self.slot), point, self.N, u)
        members = self.slot.values()
        moved = {j: self.Z * (self.L[j][0] / self.Z[0]) for j in members}
        return replace(
            full,
            aPK=G1.generator() ** self.L[0][0],
            Qz=full.Qz * total(self.H[j][0] ** (self.L[j][0] / self.Z[0]) for j in members),
            Qx=full.Qx / total(commit(self.H[j], f[1:]) for j, f in moved.items()),
            Qhat=full.Qhat / total(commit(self.H[j], f[1:], u) for j, f in moved.items()),
            sigma=point ** self.L[0][0],
        )

    def learn_next_power(self):
        for slot in self.slot.values():
            self.H[slot] = self.H[slot].followed_by(Vector([self.H[slot][-1] ** self.world.tau]))


def key_of(c, forged):
    plus = [(c.c1, forged.B), (forged.Qhat, c.c5), (c.c6, forged.sigma)]
    minus = [(forged.aPK, c.c2), (forged.Qz, c.c3), (forged.Qx, c.c4)]
    minus += [(forged.Bhat, c.c7), (forged.Q0, c.c8)]
    return multi_pairing(plus + [(a.inverse(), b) for a, b in minus])
