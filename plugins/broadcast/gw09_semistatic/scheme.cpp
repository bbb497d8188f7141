// Gentry and Waters 2009, section 3.1, on an asymmetric pairing: g and h_j in G1, q in G2.
#include <broadcast/family.hpp>
#include <pairbench/lines.hpp>
using namespace pairbench;

struct Gw09Semistatic {
  struct PublicKey {
    Index n;
    G1 g;
    G2 q;
    GT Z;
    Vector<G1> h;
    FIELDS(n, g, q, Z, h);
  };
  // The seed gives the logarithms of the h_j, so that the authority's work is all fixed-base.
  struct MasterKey {
    G1 g_alpha;
    Seed seed;
    FIELDS(g_alpha, seed);
  };
  struct SecretKey {
    G2 d0;
    Vector<G1> d;
    FIELDS(d0, d);
  };
  using Excerpt = UserCount;
  struct Header {
    G2 C1;
    G1 C2;
    FIELDS(C1, C2);
  };
  struct Prepared {
    Table<G2> q;
    Table<GT> Z;
    G1 everyone;
  };
  struct Receiver {
    G1 everyone;
    Lines d0;
  };

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    const G1 g = G1::generator();
    const G2 q = G2::generator();
    const MasterKey msk{pow(g, rng.scalar()), rng.seed()};
    return {{n, g, q, e(msk.g_alpha, q), pow(g, Rng(msk.seed).scalars(n))}, msk};
  }

  // d_j = h_j^s, except that d_i = g^alpha h_i^s.
  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, Index i, Rng& rng) {
    const Fr s = rng.scalar();
    SecretKey sk{pow(pk.q, -s), pow(pow(pk.g, s), Rng(msk.seed).scalars(pk.n))};
    sk.d.set(i - 1, msk.g_alpha * sk.d[i - 1]);
    return sk;
  }

  static Prepared prepare(const PublicKey& pk) { return {Table(pk.q), Table(pk.Z), product(pk.h)}; }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    const Fr t = rng.scalar();
    const G1 H = product_given_total(pre.everyone, pk.h, S);
    return {.header = {pow(pre.q, t), pow(H, t)}, .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, Index) { return {pk.n}; }

  static Receiver prepare_decrypt(const Excerpt&, const SecretKey& sk, Index) {
    return {product(sk.d), Lines(sk.d0)};
  }

  // The product of the d_j is g^alpha H^s, and the second pairing removes H^s.
  static GT decrypt(const Excerpt&, const Receiver& pre, const SecretKey& sk, Index, const Set& S,
                    const Header& hdr) {
    const G1 D = product_given_total(pre.everyone, sk.d, S);
    return multi_pairing({{D, hdr.C1}}, {{hdr.C2, &pre.d0}});
  }
};

BROADCAST_PLUGIN(Gw09Semistatic);
