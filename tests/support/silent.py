"""A silent system in this process, and its objects as an outsider reads them from their bytes."""

from dataclasses import dataclass, replace

from runner.sdk import G1, G2, Fr, Vector, from_bytes, to_bytes
from tests.support.plugins import caller

MESSAGE = b"sell at noon"
LABEL = b"block 17"


class Seed(bytes):
    def write(self, out):
        out.raw(bytes(self))

    @classmethod
    def read(cls, reader):
        return cls(reader.raw(32))


@dataclass
class Crs:
    has_roots: bool
    N: int
    n: int
    P: Vector[G1]
    Q: Vector[G2]
    W: Vector[G1]
    D: G1
    Z: G2


@dataclass
class FlexibleCrs:
    n: int
    P: Vector[G1]
    Q: Vector[G2]


@dataclass
class Hint:
    pk: G1
    e: Fr
    f: Fr
    A: G1
    F: G1
    E: G1
    X: Vector[G1]


@dataclass
class FlexibleHint:
    H: Vector[G1]
    e: Fr
    f: Fr


@dataclass
class EncryptionKey:
    n: int
    k: int
    C: G1
    Z: G2


@dataclass
class Header:
    t: int
    Gamma: G2
    c1: G1
    c2: G2
    c3: G2
    c4: G2
    c5: G2
    c6: G1
    c7: G2
    c8: G2


@dataclass
class Ciphertext:
    header: Header
    label: bytes
    box: bytes


@dataclass
class ProvenCiphertext:
    header: Header
    masked_seed: Seed
    e: Fr
    f: Fr
    label: bytes
    box: bytes


@dataclass
class Signature:
    B: G2
    aPK: G1
    Qz: G1
    Qx: G1
    Qhat: G1
    Bhat: G1
    Q0: G1
    sigma: G2


@dataclass
class Node:
    epoch: int
    a: G2
    b: G1
    e: Vector[G2]


class World:
    """n users with real keys. On bn_snark their slots are roots of unity, and on bn254 integers."""

    def __init__(self, name="ste", curve="bn_snark", n=7, members=None, **options):
        self.caller = caller(name, curve, options, n=n)
        from plugins.threshold.silent.users import Users

        self.call = self.caller.call
        self.crs, self.tau = self.call("setup", n, options)
        self.users = Users(self.caller, 0, (self.crs, self.tau))
        self.universe = self.users.universe(members or list(range(1, n + 1)))
        self._committees = {}

    def read(self, form, kind, value):
        return from_bytes(form, self.caller.encode(kind, value))

    def write(self, kind, value, form=None):
        return self.caller.decode(kind, to_bytes(value, form))

    def committee(self, threshold, members=None, universe=None, epoch=0, keys=None):
        from plugins.signature.signers import Signers
        from plugins.threshold.decrypters import Decrypters
        from plugins.threshold.silent.keys import EpochTerms, GivenKeys

        universe = universe or self.universe
        terms = EpochTerms(members or universe.members, threshold, epoch)
        given = GivenKeys(self.caller, self.users, universe, terms, keys)
        if universe is self.universe:
            given.prepared = self._committees
        return (Decrypters if self.caller.has("encrypt") else Signers)(self.caller, given)

    def request(self, committee, index=0):
        request = replace(committee.draft(index), payload=MESSAGE)
        request.body = committee.make_body(request)
        return request

    def with_shift(self, shift):
        """A committee whose degree check is the paper's: by τ^shift, whatever slots are empty."""
        key = self.read(EncryptionKey, "public_key", self.universe.encryption_key)
        full = self.write("public_key", replace(key, k=key.n))
        universe = self.universe._replace(encryption_key=full)
        return self.committee(shift - 1, range(1, key.n + 1), universe)
