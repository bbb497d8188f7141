// BGW05, section 3.1, on an asymmetric pairing: g_j in G1, q_j in G2.
#include <broadcast/family.hpp>
#include <pairbench/lines.hpp>
using namespace pairbench;

struct Bgw05Special {
  struct PublicKey {
    Index n;
    Powers<G1> g;
    Powers<G2> q;
    G1 v;
    FIELDS(n, g, q, v);
  };
  struct MasterKey {
    Fr gamma;
    FIELDS(gamma);
  };
  struct SecretKey {
    G1 d;
    FIELDS(d);
  };
  struct Excerpt {
    Index n;
    Vector<G1> g;  // g_(i+1) to g_(i+n)
    G2 q_i;
    FIELDS(n, g, q_i);
  };
  struct Header {
    G2 C0;
    G1 C1;
    FIELDS(C0, C1);
  };
  struct Prepared {
    Table<G2> q;
    Table<GT> Z;
    G1 everyone;
  };
  struct Receiver {
    G1 everyone;
    Lines q_i;
  };

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    const Fr alpha = rng.scalar();
    const Fr gamma = rng.scalar();
    // g_j = g^(alpha^j). Whoever holds g_(n+1) can open every header.
    PublicKey pk{.n = n,
                 .g = powers(G1::generator(), alpha, {.last = 2 * n, .omit = n + 1}),
                 .q = powers(G2::generator(), alpha, {.last = n}),
                 .v = pow(G1::generator(), gamma)};
    return {std::move(pk), {gamma}};
  }

  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, Index i) {
    return {pow(pk.g[i], msk.gamma)};
  }

  // Member j contributes g_(n+1-j) for the sender, and g_(n+1-j+i) for recipient i. There j = i
  // gives the omitted power, which counts as 1.
  static auto mirrored(Index top) {
    return [top](Index j) { return top - j; };
  }

  // Z = e(g_(n+1), q).
  static Prepared prepare(const PublicKey& pk) {
    return {Table(pk.q[0]), Table(e(pk.g[pk.n], pk.q[1])),
            product(pk.g, Set::all(pk.n), mirrored(pk.n + 1))};
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    const Fr t = rng.scalar();
    const G1 A = product_given_total(pre.everyone, pk.g, S, mirrored(pk.n + 1));
    return {.header = {pow(pre.q, t), pow(pk.v * A, t)}, .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, Index i) {
    return {pk.n, pk.g.slice(i + 1, pk.n), pk.q[i]};
  }

  static Receiver prepare_decrypt(const Excerpt& own, const SecretKey&, Index) {
    return {product(own.g), Lines(own.q_i)};
  }

  // K = e(C1, q_i) / e(d B, C0). All cancels but the term j = i, which is Z^t.
  static GT decrypt(const Excerpt& own, const Receiver& pre, const SecretKey& sk, Index,
                    const Set& S, const Header& hdr) {
    const G1 B = product_given_total(pre.everyone, own.g, S, mirrored(own.n));
    return multi_pairing({{inverse(sk.d * B), hdr.C0}}, {{hdr.C1, &pre.q_i}});
  }
};

BROADCAST_PLUGIN(Bgw05Special);
