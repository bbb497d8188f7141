// A small tracing scheme to start from: one ElGamal slot for each recipient.
// Groups are multiplicative: a * b, a / b, pow(a, k), e(a, b). Users are 1..n.
// The family adds the payload, the decoder and the statistics. Its header lists the interface.
#include <tracing/family.hpp>
using namespace pairbench;

struct NewScheme {
  // List every field in FIELDS: serialization and the reported sizes come from it.
  struct PublicKey {
    Index n;
    Vector<G1> h;
    FIELDS(n, h);
  };
  struct MasterKey {
    Vector<Fr> x;
    FIELDS(x);
  };
  struct SecretKey {
    Fr x;
    FIELDS(x);
  };
  struct Header {
    G1 c;
    Rows<G1> z;  // like a Vector, but a recipient decodes only the entries that it reads
    FIELDS(c, z);
  };
  using Sealed = Encapsulation<Header, G1>;
  using Tracer = tracing::Tracer<Sealed>;

  // h_j = g^(x_j). All randomness comes from `rng`, so that runs repeat.
  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    const MasterKey msk{rng.scalars(n)};
    return {{n, pow(G1::generator(), msk.x)}, msk};
  }

  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, Index i) {
    return {msk.x[i - 1]};
  }

  // z_j = h_j^t K, but random for the recipients before `start`. Only user j can tell which it is.
  static Sealed probe(const PublicKey& pk, const Set& S, Index start, Rng& rng) {
    const G1 g = G1::generator();
    const Fr t = rng.scalar();
    const G1 K = pow(g, rng.scalar());
    const Index shut_out = S.rank(start);
    const Vector<G1> h = select(pk.h, S).slice(shut_out, S.size() - shut_out);
    const Vector<G1> z = pow(g, rng.scalars(shut_out)).followed_by(pow(h, t) * K);
    return {.header = {pow(g, t), z}, .key = K};
  }

  static Sealed encrypt(const PublicKey& pk, const Set& S, Rng& rng) {
    return probe(pk, S, 1, rng);
  }

  // If it reads a part of pk, add `excerpt`, so that a receiver is not charged for all of it.
  static G1 decrypt(const PublicKey& pk, const SecretKey& sk, Index i, const Set& S,
                    const Header& header) {
    return header.z[S.rank(i)] / pow(header.c, sk.x);
  }

  // Names a suspect, whom the family then confirms. For private tracing, take msk before S.
  static Tracer::Finding search(const PublicKey& pk, const Set& S, Tracer& tracer, Rng& rng) {
    return tracer.bisect_users(S, [&](Index start) { return probe(pk, S, start, rng); });
  }

  // The most points that `search` samples. It tells whether a trace fits the time limit.
  static Index search_points(const PublicKey& pk, const Set& S) {
    return tracing::bisection_points(S.size());
  }
};

TRACING_PLUGIN(NewScheme);
