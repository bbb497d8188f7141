"""A small identity-based scheme to start from, with a constant header and keys that grow with m.

Groups are multiplicative: a * b, a / b, a ** k, pair(a, b). Any string is a user.
The family adds the payload, the timing and the tests. Its family.py lists the interface.
"""

from dataclasses import dataclass

from plugins.ibbe.family import Names, ibbe_plugin, identities, identity
from runner.sdk import G1, G2, GT, Rng, Vector, from_roots, multi_pairing, multi_pow, pair, powers


class NewScheme:
    # Annotate every field: serialization and the reported sizes come from the annotations.
    @dataclass
    class PublicKey:
        m: int  # the largest set
        w: G1
        h: Vector[G1]  # 0..m
        Z: GT

    @dataclass
    class MasterKey:
        secret: G1

    @dataclass
    class SecretKey:
        d: G1
        R: G2
        k: Vector[G1]

    @dataclass
    class Header:
        C0: G2
        C1: G1

    def setup(self, m: int, rng: Rng) -> tuple[PublicKey, MasterKey]:
        """Z = e(secret, q). All randomness comes from `rng`."""
        g = G1.generator()
        secret, w = g ** rng.scalar(), g ** rng.scalar()
        # A whole Vector of exponents takes the toolbox's fast path; a loop would not.
        pk = self.PublicKey(m, w, g ** rng.scalars(m + 1), pair(secret, G2.generator()))
        return pk, self.MasterKey(secret)

    def keygen(self, pk: PublicKey, msk: MasterKey, name: str, rng: Rng) -> SecretKey:
        """With the name hashed to x: d = secret w^r, R = q^r and k_j = (h_j / h_0^(x^j))^r."""
        r = rng.scalar()
        bases = pk.h / pk.h[0] ** powers(identity(name), pk.m)
        return self.SecretKey(msk.secret * pk.w**r, G2.generator() ** r, bases**r)

    def encrypt(self, pk: PublicKey, S: Names, rng: Rng) -> tuple[Header, GT]:
        """P is zero at the recipients, and H is the product of the h_j^(P_j). C1 = (w H)^t."""
        t, P = rng.scalar(), from_roots(identities(S))
        H = multi_pow(pk.h[: len(P)], P)
        return self.Header(G2.generator() ** t, (pk.w * H) ** t), pk.Z**t

    # If it reads a part of pk, add `excerpt`, so that a receiver is not charged for all of it.
    def decrypt(self, pk: PublicKey, sk: SecretKey, name: str, S: Names, header: Header) -> GT:
        """The product of the k_j^(P_j) is H^r / h_0^(r P(x)), and a recipient's P(x) is zero."""
        P = from_roots(identities(S))
        D = sk.d * multi_pow(sk.k[: len(P)], P)
        return multi_pairing([(D, header.C0), (header.C1.inverse(), sk.R)])


PLUGIN = ibbe_plugin(NewScheme())
