// Waters's dual system broadcast encryption on an asymmetric pairing. Names with q are in G2, and
// a suffix is an exponent: q_ba1 = q^(b a1).
#include <broadcast/family.hpp>
#include <pairbench/lines.hpp>
using namespace pairbench;

struct Wat09 {
  struct PublicKey {
    Index n;
    G1 g_b, tau1, tau2, tau1_b, tau2_b, w;
    G2 q, q_b, q_a1, q_a2, q_ba1, q_ba2;
    GT Z;
    Vector<G1> u;
    FIELDS(n, g_b, tau1, tau2, tau1_b, tau2_b, w, q, q_b, q_a1, q_a2, q_ba1, q_ba2, Z, u);
  };
  // The seed gives the logarithms of the u_j, so that the authority's work is all fixed-base.
  struct MasterKey {
    G1 g, g_alpha, g_alpha_a1, v, v1, v2;
    Seed seed;
    FIELDS(g, g_alpha, g_alpha_a1, v, v1, v2, seed);
  };
  struct SecretKey {
    G1 d1, d2, d3, d4, d5;
    G2 d6, d7;
    Vector<G1> k;
    FIELDS(d1, d2, d3, d4, d5, d6, d7, k);
  };
  using Excerpt = UserCount;
  struct Header {
    G2 C1, C2, C3, C4, C5;
    G1 C6, C7, E1;
    G2 E2;
    FIELDS(C1, C2, C3, C4, C5, C6, C7, E1, E2);
  };
  struct Prepared {
    Table<G1> tau1, tau2, tau1_b, tau2_b, w;
    Table<G2> q, q_b, q_a1, q_a2, q_ba1, q_ba2;
    Table<GT> Z;
    G1 everyone;
  };
  struct Receiver {
    G1 everyone;
    Lines d6, d7;
  };

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    const auto random = [&] { return pow(G1::generator(), rng.scalar()); };
    const G1 g = random(), v = random(), v1 = random(), v2 = random(), w = random();
    const Fr a1 = rng.scalar(), a2 = rng.scalar(), b = rng.scalar(), alpha = rng.scalar();
    const MasterKey msk{g, pow(g, alpha), pow(g, alpha * a1), v, v1, v2, rng.seed()};
    const G1 tau1 = v * pow(v1, a1), tau2 = v * pow(v2, a2);
    const G2 q = G2::generator(), q_ba1 = pow(q, b * a1);
    PublicKey pk{.n = n,
                 .g_b = pow(g, b),
                 .tau1 = tau1,
                 .tau2 = tau2,
                 .tau1_b = pow(tau1, b),
                 .tau2_b = pow(tau2, b),
                 .w = w,
                 .q = q,
                 .q_b = pow(q, b),
                 .q_a1 = pow(q, a1),
                 .q_a2 = pow(q, a2),
                 .q_ba1 = q_ba1,
                 .q_ba2 = pow(q, b * a2),
                 .Z = e(msk.g_alpha, q_ba1),
                 .u = pow(g, Rng(msk.seed).scalars(n))};
    return {std::move(pk), msk};
  }

  // k_j = u_j^r1, except that k_i = (w u_i)^r1.
  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, Index i, Rng& rng) {
    const Fr r1 = rng.scalar(), r2 = rng.scalar(), z1 = rng.scalar(), z2 = rng.scalar();
    const Fr r = r1 + r2;
    SecretKey sk{.d1 = msk.g_alpha_a1 * pow(msk.v, r),
                 .d2 = pow(msk.v1, r) * pow(msk.g, z1) / msk.g_alpha,
                 .d3 = pow(pk.g_b, -z1),
                 .d4 = pow(msk.v2, r) * pow(msk.g, z2),
                 .d5 = pow(pk.g_b, -z2),
                 .d6 = pow(pk.q_b, r2),
                 .d7 = pow(pk.q, r1),
                 .k = pow(pow(msk.g, r1), Rng(msk.seed).scalars(pk.n))};
    sk.k.set(i - 1, pow(pk.w, r1) * sk.k[i - 1]);
    return sk;
  }

  static Prepared prepare(const PublicKey& pk) {
    return {Table(pk.tau1),  Table(pk.tau2), Table(pk.tau1_b), Table(pk.tau2_b), Table(pk.w),
            Table(pk.q),     Table(pk.q_b),  Table(pk.q_a1),   Table(pk.q_a2),   Table(pk.q_ba1),
            Table(pk.q_ba2), Table(pk.Z),    product(pk.u)};
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    const Fr s1 = rng.scalar(), s2 = rng.scalar(), t = rng.scalar();
    return {.header = {.C1 = pow(pre.q_b, s1 + s2),
                       .C2 = pow(pre.q_ba1, s1),
                       .C3 = pow(pre.q_a1, s1),
                       .C4 = pow(pre.q_ba2, s2),
                       .C5 = pow(pre.q_a2, s2),
                       .C6 = pow(pre.tau1, s1) * pow(pre.tau2, s2),
                       .C7 = pow(pre.tau1_b, s1) * pow(pre.tau2_b, s2) * pow(pre.w, -t),
                       .E1 = pow(product_given_total(pre.everyone, pk.u, S), t),
                       .E2 = pow(pre.q, t)},
            .key = pow(pre.Z, s2)};
  }

  static Excerpt excerpt(const PublicKey& pk, Index) { return {pk.n}; }

  static Receiver prepare_decrypt(const Excerpt&, const SecretKey& sk, Index) {
    return {product(sk.k), Lines(sk.d6), Lines(sk.d7)};
  }

  // The paper has nine pairings. Those of C7 and E1 share d7, and merge.
  static GT decrypt(const Excerpt&, const Receiver& pre, const SecretKey& sk, Index, const Set& S,
                    const Header& hdr) {
    return multi_pairing({{sk.d1, hdr.C1},
                          {sk.d2, hdr.C2},
                          {sk.d3, hdr.C3},
                          {sk.d4, hdr.C4},
                          {sk.d5, hdr.C5},
                          {inverse(product_given_total(pre.everyone, sk.k, S)), hdr.E2}},
                         {{inverse(hdr.C6), &pre.d6}, {hdr.E1 / hdr.C7, &pre.d7}});
  }
};

BROADCAST_PLUGIN(Wat09);
