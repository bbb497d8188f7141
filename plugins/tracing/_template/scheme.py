"""A small tracing scheme to start from: one ElGamal slot for each recipient.

Groups are multiplicative: a * b, a / b, a ** k, pair(a, b). Users are 1..n.
The family adds the payload, the decoder and the statistics. Its family.py lists the interface.
"""

from dataclasses import dataclass

from plugins.tracing.family import Suspect, Tracer, bisection_points, tracing_plugin
from runner.sdk import G1, Fr, Rng, Rows, Set, Vector, select


class NewScheme:
    # Annotate every field: serialization and the reported sizes come from the annotations.
    @dataclass
    class PublicKey:
        n: int
        h: Vector[G1]

    @dataclass
    class MasterKey:
        x: Vector[Fr]

    @dataclass
    class SecretKey:
        x: Fr

    @dataclass
    class Header:
        c: G1
        z: Rows[G1]  # like a Vector, but a recipient decodes only the entries that it reads

    def setup(self, n: int, rng: Rng) -> tuple[PublicKey, MasterKey]:
        """h_j = g^(x_j). All randomness comes from `rng`, so that runs repeat."""
        x = rng.scalars(n)
        return self.PublicKey(n, G1.generator() ** x), self.MasterKey(x)

    def keygen(self, pk: PublicKey, msk: MasterKey, i: int) -> SecretKey:
        return self.SecretKey(msk.x[i - 1])

    def probe(self, pk: PublicKey, S: Set, start: int, rng: Rng) -> tuple[Header, G1]:
        """z_j = h_j^t K, but random for the recipients before `start`. Only user j can tell."""
        g, t = G1.generator(), rng.scalar()
        K = g ** rng.scalar()
        shut_out = S.rank(start)
        h = select(pk.h, S)[shut_out:]
        z = (g ** rng.scalars(shut_out)).followed_by(h**t * K)
        return self.Header(g**t, Rows(z)), K

    def encrypt(self, pk: PublicKey, S: Set, rng: Rng) -> tuple[Header, G1]:
        return self.probe(pk, S, 1, rng)

    # If it reads a part of pk, add `excerpt`, so that a receiver is not charged for all of it.
    def decrypt(self, pk: PublicKey, sk: SecretKey, i: int, S: Set, header: Header) -> G1:
        return header.z[S.rank(i)] / header.c**sk.x

    def search(self, pk: PublicKey, S: Set, tracer: Tracer, rng: Rng) -> Suspect | None:
        """Names a suspect, whom the family confirms. For private tracing, take msk before S."""
        return tracer.bisect_users(S, lambda start: self.probe(pk, S, start, rng))

    def search_points(self, pk: PublicKey, S: Set) -> int:
        """The most points that `search` samples. It tells whether a trace fits the time limit."""
        return bisection_points(len(S))


PLUGIN = tracing_plugin(NewScheme())
