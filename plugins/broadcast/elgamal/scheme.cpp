// ElGamal with one slot for each recipient, and one random y for all of them. It needs no pairing.
#include <broadcast/family.hpp>
using namespace pairbench;

struct ElGamal {
  struct PublicKey {
    Index n;
    G1 g;
    Vector<G1> h;
    FIELDS(n, g, h);
  };
  struct MasterKey {
    Vector<Fr> x;
    FIELDS(x);
  };
  struct SecretKey {
    Fr x;
    FIELDS(x);
  };
  using Excerpt = UserCount;
  struct Header {
    G1 c;
    Rows<G1> z;
    FIELDS(c, z);
  };

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    const G1 g = G1::generator();
    MasterKey msk{rng.scalars(n)};
    PublicKey pk{n, g, pow(g, msk.x)};
    return {std::move(pk), std::move(msk)};
  }

  static SecretKey keygen(const PublicKey&, const MasterKey& msk, Index i) {
    return {msk.x[i - 1]};
  }

  static Table<G1> prepare(const PublicKey& pk) { return Table(pk.g); }

  // z = h_j^y K for each recipient j, in ascending order.
  static Encapsulation<Header, G1> encrypt(const PublicKey& pk, const Table<G1>& g, const Set& S,
                                           Rng& rng) {
    const Fr y = rng.scalar();
    const G1 K = pow(g, rng.scalar());
    return {.header = {pow(g, y), pow(select(pk.h, S), y) * K}, .key = K};
  }

  static Excerpt excerpt(const PublicKey& pk, Index) { return {pk.n}; }

  static G1 decrypt(const Excerpt&, const SecretKey& sk, Index i, const Set& S, const Header& hdr) {
    return hdr.z[S.rank(i)] / pow(hdr.c, sk.x);
  }
};

BROADCAST_PLUGIN(ElGamal);
