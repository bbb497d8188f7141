// Ge and Wei 2019, section 3.1, with G1 and G2 swapped: keys in G1, headers in G2.
// Most secrets come in two halves, c = 0 and 1, which the G2 side joins as half 0 + b half 1.
#include <ibbe/family.hpp>
using namespace pairbench;

struct Gw19 {
  template <class T>
  using Halves = std::array<T, 2>;

  struct PublicKey {
    Index m;
    G1 g;
    Halves<G1> g_w;
    Halves<Vector<G1>> g_u;  // 0..m
    G2 q, q_b, q_w;
    Vector<G2> q_u;  // 0..m
    GT Z;
    FIELDS(m, g, g_w, g_u, q, q_b, q_w, q_u, Z);
  };
  // The seed gives the logarithms u and w, so that the authority's work is all fixed-base.
  struct MasterKey {
    Halves<G1> g_alpha;
    Seed seed;
    FIELDS(g_alpha, seed);
  };
  struct SecretKey {
    Halves<G1> d;
    G1 d3;
    Halves<Vector<G1>> e;  // 1..m, like the tags
    Vector<Fr> tags;
    FIELDS(d, d3, e, tags);
  };
  struct Excerpt {
    Index m;
    FIELDS(m);
  };
  struct Header {
    Fr tag;
    G2 c1, c2, c3;
    FIELDS(tag, c1, c2, c3);
  };
  struct Logarithms {
    Halves<Fr> w;
    Halves<Vector<Fr>> u;
  };
  struct Authority : Logarithms {
    Table<G1> g;
  };
  struct Prepared {
    Table<G2> q, q_b, q_w;
    Table<GT> Z;
  };

  // A message's cost follows its own set, so one setup may as well serve every set.
  static Index default_m(Index n, Index /*subset*/) { return n; }

  static Logarithms logarithms(Index m, Rng rng) {
    return {{rng.scalar(), rng.scalar()}, {rng.scalars(m + 1), rng.scalars(m + 1)}};
  }

  static Keys<PublicKey, MasterKey> setup(Index m, Rng& rng) {
    const Table g(G1::generator(), 2 * m + 6);
    const Table q(G2::generator(), m + 3);
    const Fr b = rng.scalar();
    const Halves<Fr> alpha{rng.scalar(), rng.scalar()};
    const MasterKey msk{{pow(g, alpha[0]), pow(g, alpha[1])}, rng.seed()};
    const auto [w, u] = logarithms(m, Rng(msk.seed));
    return {PublicKey{.m = m,
                      .g = G1::generator(),
                      .g_w = {pow(g, w[0]), pow(g, w[1])},
                      .g_u = {pow(g, u[0]), pow(g, u[1])},
                      .q = G2::generator(),
                      .q_b = pow(q, b),
                      .q_w = pow(q, w[0] + b * w[1]),
                      .q_u = pow(q, u[0] + u[1] * b),
                      .Z = e(pow(g, alpha[0] + b * alpha[1]), G2::generator())},
            msk};
  }

  static Authority prepare_keygen(const PublicKey& pk, const MasterKey& msk) {
    constexpr Index keys = 16;  // enough for the table to pay for itself
    return {logarithms(pk.m, Rng(msk.seed)), Table(pk.g, keys * (2 * pk.m + 3))};
  }

  // In each half, d = g^alpha g_w^s and e_j = (g_w^(tag_j) g_u[j] / g_u[0]^(x^j))^s.
  static SecretKey keygen(const PublicKey& pk, const Authority& pre, const MasterKey& msk,
                          const Name& name, Rng& rng) {
    const Index m = pk.m;
    const Fr s = rng.scalar();
    const Vector<Fr> x = powers(identity(name), m).slice(1, m);
    SecretKey sk{.d = {}, .d3 = pow(pre.g, s), .e = {}, .tags = rng.scalars(m)};
    for (const Index c : {0, 1}) {
      sk.d[c] = msk.g_alpha[c] * pow(pre.g, s * pre.w[c]);
      sk.e[c] = pow(pre.g, (sk.tags * pre.w[c] + pre.u[c].slice(1, m) - x * pre.u[c][0]) * s);
    }
    return sk;
  }

  static Prepared prepare(const PublicKey& pk) {
    return {Table(pk.q), Table(pk.q_b), Table(pk.q_w), Table(pk.Z)};
  }

  // c3 = (q_w^tag times each q_u[j]^(P_j))^t, where P is zero at the recipients.
  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Names& S,
                                       Rng& rng) {
    const Fr t = rng.scalar();
    const Fr tag = rng.scalar();
    const Vector<Fr> P = from_roots(identities(S));
    const G2 c3 = pow(pre.q_w, tag * t) * multi_pow(pk.q_u.slice(0, P.size()), P * t);
    return {.header = {tag, pow(pre.q, t), pow(pre.q_b, t), c3}, .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, const Name&) { return {pk.m}; }

  // As P(x) = 0, the e_j combine into c3's own base, but with another tag. Dividing by the
  // difference of the tags leaves the g_w^s that masks d.
  static GT decrypt(const Excerpt&, const SecretKey& sk, const Name&, const Names& S,
                    const Header& hdr) {
    const Index k = S.size();
    const Vector<Fr> p = from_roots(identities(S)).slice(1, k);
    const Fr difference = inner_product(p, sk.tags.slice(0, k)) - hdr.tag;
    require(!difference.is_zero(), "the header's tag equals the key's");
    const Fr delta = inverse(difference);
    const Vector<Fr> weights = p * -delta;
    const auto D = [&](Index c) { return sk.d[c] * multi_pow(sk.e[c].slice(0, k), weights); };
    return multi_pairing({{D(0), hdr.c1}, {D(1), hdr.c2}, {pow(sk.d3, delta), hdr.c3}});
  }
};

IBBE_PLUGIN(Gw19);
