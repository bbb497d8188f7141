// Gentry and Waters 2009, section 4.3.1, on an asymmetric pairing. gw09.hpp has the keys.
// It is the adaptive scheme with F = 1, which needs no tag and few of the powers of g and q.
#include <ibbe/gw09.hpp>
using namespace pairbench;

struct Gw09IbbeSemistatic : ibbe::Gw09 {
  struct PublicKey {
    Index m;
    G1 u, u1;       // u1 = u^alpha
    G1 g, g1;       // g1 = g^alpha
    Vector<G1> gb;  // powers 0..m
    Vector<G2> qb;  // powers 0..m-2
    FIELDS(m, u, u1, g, g1, gb, qb);
  };
  struct Excerpt {
    Index m;
    Vector<G2> qb;
    FIELDS(m, qb);
  };
  struct Header {
    G1 c1, c2, c3;
    GT c4;
    FIELDS(c1, c2, c3, c4);
  };
  struct Prepared {
    Table<G1> u, g;
    Table<GT> Y, Z;
  };

  static Keys<PublicKey, MasterKey> setup(Index m, Rng& rng) {
    const MasterKey msk = draw_master_key(m, rng);
    const Table g(G1::generator(), m + 4);
    const Vector<Fr> b = powers(msk.alpha, m) * rng.scalar();
    return {PublicKey{m, pow(g, msk.gamma), pow(g, msk.gamma * msk.alpha), G1::generator(),
                      pow(g, msk.alpha), pow(g, b), pow(msk.q, b.slice(0, m - 1))},
            msk};
  }

  static Table<G2> prepare_keygen(const PublicKey&, const MasterKey& msk) { return Table(msk.q); }

  static SecretKey keygen(const PublicKey& pk, const Table<G2>& q, const MasterKey& msk,
                          const Name& name) {
    return extract(pk.m, q, msk, name);
  }

  // With Y and Z at hand, Encrypt needs no pairing.
  static Prepared prepare(const PublicKey& pk) {
    const G2 top = pk.qb[pk.m - 2];
    return {Table(pk.u), Table(pk.g), Table(e(pk.g1, top)), Table(e(pk.u1, top))};
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Names& S,
                                       Rng& rng) {
    const Fr t = rng.scalar();
    const G1 c1 = multi_pow(pk.gb, vanishing(pk.m, S, padding(pk.m, S.size())) * t);
    return {.header = {c1, pow(pre.u, t), pow(pre.g, t), pow(pre.Y, t)}, .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, const Name&) { return {pk.m, pk.qb}; }

  // The pairings give Y^(t (gamma - rho)), and c4^rho completes that to Y^(t gamma) = Z^t.
  static GT decrypt(const Excerpt& pk, const SecretKey& sk, const Name& name, const Names& S,
                    const Header& hdr) {
    const G2 W = cofactor(pk.qb, name, S, padding(pk.m, S.size()));
    return multi_pairing({{hdr.c1, sk.h}, {hdr.c2 / pow(hdr.c3, sk.rho), W}}) * pow(hdr.c4, sk.rho);
  }
};

IBBE_PLUGIN(Gw09IbbeSemistatic);
