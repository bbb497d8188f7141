// A small identity-based scheme to start from, with a constant header and keys that grow with m.
// Groups are multiplicative: a * b, a / b, pow(a, k), e(a, b). Any string is a user.
// The family adds the payload, the timing and the tests. Its header lists the interface.
#include <ibbe/family.hpp>
using namespace pairbench;

struct NewScheme {
  // List every field in FIELDS: serialization and the reported sizes come from it.
  struct PublicKey {
    Index m;  // the largest set
    G1 w;
    Vector<G1> h;  // 0..m
    GT Z;
    FIELDS(m, w, h, Z);
  };
  struct MasterKey {
    G1 secret;
    FIELDS(secret);
  };
  struct SecretKey {
    G1 d;
    G2 R;
    Vector<G1> k;
    FIELDS(d, R, k);
  };
  struct Header {
    G2 C0;
    G1 C1;
    FIELDS(C0, C1);
  };

  // Z = e(secret, q). All randomness comes from `rng`, so that runs repeat.
  static Keys<PublicKey, MasterKey> setup(Index m, Rng& rng) {
    const G1 g = G1::generator();
    const MasterKey msk{pow(g, rng.scalar())};
    // A whole Vector of exponents takes the toolbox's fast path; a loop of pow would not.
    const PublicKey pk{m, pow(g, rng.scalar()), pow(g, rng.scalars(m + 1)),
                       e(msk.secret, G2::generator())};
    return {pk, msk};
  }

  // With the name hashed to x: d = secret w^r, R = q^r and k_j = (h_j / h_0^(x^j))^r.
  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, const Name& name, Rng& rng) {
    const Fr r = rng.scalar();
    const Vector<G1> bases = pk.h / pow(pk.h[0], powers(identity(name), pk.m));
    return {msk.secret * pow(pk.w, r), pow(G2::generator(), r), pow(bases, r)};
  }

  // P is zero at the recipients, and H is the product of the h_j^(P_j). C1 = (w H)^t.
  static Encapsulation<Header> encrypt(const PublicKey& pk, const Names& S, Rng& rng) {
    const Fr t = rng.scalar();
    const Vector<Fr> P = from_roots(identities(S));
    const G1 H = multi_pow(pk.h.slice(0, P.size()), P);
    return {.header = {pow(G2::generator(), t), pow(pk.w * H, t)}, .key = pow(pk.Z, t)};
  }

  // The product of the k_j^(P_j) is H^r / h_0^(r P(x)), and P(x) is zero only for a recipient.
  // If it reads a part of pk, add `excerpt`, so that a receiver is not charged for all of it.
  static GT decrypt(const PublicKey& pk, const SecretKey& sk, const Name& name, const Names& S,
                    const Header& header) {
    const Vector<Fr> P = from_roots(identities(S));
    const G1 D = sk.d * multi_pow(sk.k.slice(0, P.size()), P);
    return multi_pairing({{D, header.C0}, {inverse(header.C1), sk.R}});
  }
};

IBBE_PLUGIN(NewScheme);
