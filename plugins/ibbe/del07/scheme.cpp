// Delerablée 2007. The powers of gamma lie in G1, so that both multi-exponentiations do.
#include <ibbe/family.hpp>
using namespace pairbench;

struct Del07 {
  struct PublicKey {
    Index m;
    Vector<G1> g;  // g^(gamma^j) for j in 0..m
    G2 q_w;        // q^gamma
    GT Z;          // e(g, q)
    FIELDS(m, g, q_w, Z);
  };
  struct MasterKey {
    G2 q;
    Fr gamma;
    FIELDS(q, gamma);
  };
  struct SecretKey {
    G2 d;
    FIELDS(d);
  };
  struct Excerpt {
    Index m;
    Vector<G1> g;  // for j in 0..m-2
    FIELDS(m, g);
  };
  struct Header {
    G2 c1;
    G1 c2;
    FIELDS(c1, c2);
  };
  struct Prepared {
    Table<G2> q_w;
    Table<GT> Z;
  };

  // q is secret: whoever knows it opens every header, so it cannot be the curve's generator.
  static Keys<PublicKey, MasterKey> setup(Index m, Rng& rng) {
    const G1 g = G1::generator();
    const MasterKey msk{pow(G2::generator(), rng.scalar()), rng.scalar()};
    return {PublicKey{m, pow(g, powers(msk.gamma, m)), pow(msk.q, msk.gamma), e(g, msk.q)}, msk};
  }

  static Table<G2> prepare_keygen(const PublicKey&, const MasterKey& msk) { return Table(msk.q); }

  static SecretKey keygen(const PublicKey&, const Table<G2>& q, const MasterKey& msk,
                          const Name& name) {
    return {pow(q, inverse(msk.gamma + identity(name)))};
  }

  static Prepared prepare(const PublicKey& pk) { return {Table(pk.q_w), Table(pk.Z)}; }

  // c2 = g^(t P(gamma)), where P is the product of (X + x) over the recipients.
  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Names& S,
                                       Rng& rng) {
    const Fr t = rng.scalar();
    const Vector<Fr> P = from_roots(identities(S) * Fr(-1));
    const G1 c2 = multi_pow(pk.g.slice(0, P.size()), P * t);
    return {.header = {pow(pre.q_w, -t), c2}, .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, const Name&) {
    return {pk.m, pk.g.slice(0, pk.m - 1)};
  }

  // With L = P / (X + x), e(c2, d) = Z^(t L(gamma)). The other pairing removes all of L but its
  // constant term, and delta divides by that.
  static GT decrypt(const Excerpt& pk, const SecretKey& sk, const Name& name, const Names& S,
                    const Header& hdr) {
    const Index others = S.size() - 1;
    const Vector<Fr> L = from_roots(other_identities(S, name) * Fr(-1));
    const Fr delta = inverse(L[0]);
    const G1 A = multi_pow(pk.g.slice(0, others), L.slice(1, others) * delta);
    return multi_pairing({{A, hdr.c1}, {pow(hdr.c2, delta), sk.d}});
  }
};

IBBE_PLUGIN(Del07);
