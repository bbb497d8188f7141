"""A small broadcast scheme to start from, with one header element for each recipient.

Groups are multiplicative: a * b, a / b, a ** k, pair(a, b). Users are 1..n.
The family adds the payload, the timing and the tests. Its family.py lists the interface.
"""

from dataclasses import dataclass

from plugins.broadcast.family import broadcast_plugin
from runner.sdk import G1, G2, GT, Fr, Rng, Rows, Set, Vector, pair, select


class NewScheme:
    # Annotate every field: serialization and the reported sizes come from the annotations.
    @dataclass
    class PublicKey:
        n: int
        h: Vector[G1]
        Z: GT

    @dataclass
    class MasterKey:
        alpha: Fr
        x: Vector[Fr]

    @dataclass
    class SecretKey:
        d: G2

    @dataclass
    class Header:
        C: Rows[G1]  # like a Vector, but a recipient decodes only the entries that it reads

    def setup(self, n: int, rng: Rng) -> tuple[PublicKey, MasterKey]:
        """h_j = g^(x_j) and Z = e(g, q)^alpha. All randomness comes from `rng`."""
        alpha, x = rng.scalar(), rng.scalars(n)
        # A whole Vector of exponents takes the toolbox's fast path; a loop would not.
        pk = self.PublicKey(n, G1.generator() ** x, GT.generator() ** alpha)
        return pk, self.MasterKey(alpha, x)

    def keygen(self, pk: PublicKey, msk: MasterKey, i: int) -> SecretKey:
        """d = q^(alpha / x_i)."""
        return self.SecretKey(G2.generator() ** (msk.alpha / msk.x[i - 1]))

    def encrypt(self, pk: PublicKey, S: Set, rng: Rng) -> tuple[Header, GT]:
        """C_j = h_j^t for each recipient j, in ascending order. The payload's key is Z^t."""
        t = rng.scalar()
        return self.Header(Rows(select(pk.h, S) ** t)), pk.Z**t

    # If it reads a part of pk, add `excerpt`, so that a receiver is not charged for all of it.
    def decrypt(self, pk: PublicKey, sk: SecretKey, i: int, S: Set, header: Header) -> GT:
        """e(g^(x_i t), q^(alpha / x_i)) = Z^t."""
        return pair(header.C[S.rank(i)], sk.d)


PLUGIN = broadcast_plugin(NewScheme())
