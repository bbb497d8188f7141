// A small broadcast scheme to start from, with one header element for each recipient.
// Groups are multiplicative: a * b, a / b, pow(a, k), e(a, b). Users are 1..n.
// The family adds the payload, the timing and the tests. Its header lists the interface.
#include <broadcast/family.hpp>
using namespace pairbench;

struct NewScheme {
  // List every field in FIELDS: serialization and the reported sizes come from it.
  struct PublicKey {
    Index n;
    Vector<G1> h;
    GT Z;
    FIELDS(n, h, Z);
  };
  struct MasterKey {
    Fr alpha;
    Vector<Fr> x;
    FIELDS(alpha, x);
  };
  struct SecretKey {
    G2 d;
    FIELDS(d);
  };
  struct Header {
    Rows<G1> C;  // like a Vector, but a recipient decodes only the entries that it reads
    FIELDS(C);
  };

  // h_j = g^(x_j) and Z = e(g, q)^alpha. All randomness comes from `rng`, so that runs repeat.
  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    MasterKey msk{rng.scalar(), rng.scalars(n)};
    // A whole Vector of exponents takes the toolbox's fast path; a loop of pow would not.
    PublicKey pk{n, pow(G1::generator(), msk.x), pow(GT::generator(), msk.alpha)};
    return {std::move(pk), std::move(msk)};
  }

  // d = q^(alpha / x_i).
  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, Index i) {
    return {pow(G2::generator(), msk.alpha / msk.x[i - 1])};
  }

  // C_j = h_j^t for each recipient j, in ascending order. The payload's key is Z^t.
  static Encapsulation<Header> encrypt(const PublicKey& pk, const Set& S, Rng& rng) {
    const Fr t = rng.scalar();
    return {.header = {pow(select(pk.h, S), t)}, .key = pow(pk.Z, t)};
  }

  // e(g^(x_i t), q^(alpha / x_i)) = Z^t.
  // If it reads a part of pk, add `excerpt`, so that a receiver is not charged for all of it.
  static GT decrypt(const PublicKey& pk, const SecretKey& sk, Index i, const Set& S,
                    const Header& header) {
    return e(header.C[S.rank(i)], sk.d);
  }
};

BROADCAST_PLUGIN(NewScheme);
