// Gentry and Waters 2009, section 4.1, on an asymmetric pairing. gw09.hpp has the keys.
#include <ibbe/gw09.hpp>
using namespace pairbench;

struct Gw09IbbeAdaptive : ibbe::Gw09 {
  struct PublicKey {
    Index m;
    G1 u, u1;          // u1 = u^alpha
    Vector<G1> g, gb;  // powers 0..m
    Vector<G2> q, qb;  // powers 0..m-2
    FIELDS(m, u, u1, g, gb, q, qb);
  };
  struct Excerpt {
    Index m;
    Vector<G2> q, qb;
    FIELDS(m, q, qb);
  };
  struct Header {
    Vector<Fr> tag;
    G1 c1, c2, c3;
    GT c4;
    FIELDS(tag, c1, c2, c3, c4);
  };
  struct Prepared {
    Table<G1> u;
    Table<GT> Z;
  };

  static Keys<PublicKey, MasterKey> setup(Index m, Rng& rng) {
    const MasterKey msk = draw_master_key(m, rng);
    const Table g(G1::generator(), 2 * m + 4);
    const Table q(msk.q, 2 * m - 2);
    const Vector<Fr> a = powers(msk.alpha, m), b = a * rng.scalar();
    return {PublicKey{m, pow(g, msk.gamma), pow(g, msk.gamma * msk.alpha), pow(g, a), pow(g, b),
                      pow(q, a.slice(0, m - 1)), pow(q, b.slice(0, m - 1))},
            msk};
  }

  static Table<G2> prepare_keygen(const PublicKey&, const MasterKey& msk) { return Table(msk.q); }

  static SecretKey keygen(const PublicKey& pk, const Table<G2>& q, const MasterKey& msk,
                          const Name& name) {
    return extract(pk.m, q, msk, name);
  }

  static Prepared prepare(const PublicKey& pk) {
    return {Table(pk.u), Table(e(pk.u1, pk.qb[pk.m - 2]))};
  }

  // F has degree m-1. It is 1 on the padding, and the tag makes it random at the recipients.
  static Vector<Fr> tag_polynomial(const Vector<Fr>& tag, const Vector<Fr>& pad) {
    Vector<Fr> F = multiply_polynomials(tag, pad);
    F.set(0, F[0] + 1);
    return F;
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Names& S,
                                       Rng& rng) {
    const Index m = pk.m;
    const Fr t = rng.scalar();
    const Vector<Fr> tag = rng.scalars(S.size()), pad = padding(m, S.size());
    const Vector<Fr> tF = tag_polynomial(tag, pad) * t;
    const G1 c1 = multi_pow(pk.gb, vanishing(m, S, pad) * t);
    const G1 c3 = multi_pow(pk.g.slice(0, m), tF);
    // Without alpha, the sender needs a real pairing here.
    const GT c4 = e(multi_pow(pk.g.slice(1, m), tF), pk.qb[m - 2]);
    return {.header = {tag, c1, pow(pre.u, t), c3, c4}, .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, const Name&) { return {pk.m, pk.q, pk.qb}; }

  // With F_x = (F - F(x)) / (X - x), V is a key for x in which rho has become -eps F(alpha).
  static GT decrypt(const Excerpt& pk, const SecretKey& sk, const Name& name, const Names& S,
                    const Header& hdr) {
    require(hdr.tag.size() == S.size(), "the tag has the wrong length");
    const Vector<Fr> pad = padding(pk.m, S.size());
    const auto [F_x, value] = divide_by_root(tag_polynomial(hdr.tag, pad), identity(name));
    require(!value.is_zero(), "the tag vanishes at this identity");
    const Fr eps = -sk.rho / value;
    const G2 V = sk.h * multi_pow(pk.q, F_x * eps);
    const G2 W = cofactor(pk.qb, name, S, pad);
    return multi_pairing({{hdr.c1, V}, {hdr.c2 * pow(hdr.c3, eps), W}}) * pow(hdr.c4, -eps);
  }
};

IBBE_PLUGIN(Gw09IbbeAdaptive);
