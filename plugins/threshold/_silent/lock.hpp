// Witness encryption to the five linear equations that a quorum and its aggregate share satisfy
// (section 2.1). Equation m has the random weight s_m, and the key is [s5] in GT.
#pragma once

#include "witness.hpp"

namespace pairbench::silent {

template <class K>
struct Lock {
  K c1;
  Dual<K> c2, c3, c4, c5;
  K c6;
  Dual<K> c7, c8;
  FIELDS(c1, c2, c3, c4, c5, c6, c7, c8);

  // Their product is the key.
  Pairings pairings(const Quorum<K>& quorum, const Dual<K>& sigma) const {
    Pairings all;
    all.times(c1, quorum.B)
        .times(inverse(quorum.aPK), c2)
        .times(inverse(quorum.Qz), c3)
        .times(inverse(quorum.Qx), c4)
        .times(quorum.Qhat, c5)
        .times(c6, sigma)
        .times(inverse(quorum.Bhat), c7)
        .times(inverse(quorum.Q0), c8);
    return all;
  }
};

struct Coins {
  Fr s1, s2, s3, s4, s5;

  static Coins draw(Rng& rng) {
    return {rng.scalar(), rng.scalar(), rng.scalar(), rng.scalar(), rng.scalar()};
  }
};

// An encryptor's tables for one universe, whatever the threshold.
template <class K>
struct Locksmith {
  Table<K> g;
  std::optional<Table<K>> C;  // unless each ciphertext has its own universe
  Table<Dual<K>> q, tau, tau_less_one, Z;
  std::optional<Table<Dual<K>>> tau_u;  // unless u = 1
  Table<GT> gT;

  Locksmith(const PowersOfTau<K>& crs, const std::optional<K>& committed_keys,
            const Dual<K>& vanishing, Index u)
      : g(crs.P[0]),
        q(crs.Q[0]),
        tau(crs.Q[1]),
        tau_less_one(crs.Q[1] / crs.Q[0]),
        Z(vanishing),
        gT(GT::generator()) {
    if (committed_keys) C.emplace(*committed_keys);
    if (u != 1) tau_u.emplace(crs.Q[u]);
  }

  // `head` is C^s1·[τ^d]^s4. c2 is [s1]'·Γ^s3, where Γ is the point that members sign.
  Lock<K> lock(const Coins& s, const K& head, const Dual<K>& c2) const {
    return {head * pow(g, s.s5), c2,
            pow(Z, s.s1),        tau_u ? pow(tau, s.s1) * pow(*tau_u, s.s2) : pow(tau, s.s1 + s.s2),
            pow(q, s.s2),        pow(g, s.s3),
            pow(q, s.s4),        pow(tau_less_one, s.s5)};
  }

  K head(const Coins& s, const K& shifted) const {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `value` throws
    return pow(C.value(), s.s1) * pow(shifted, s.s4);
  }
  Bytes key(const Coins& s) const { return to_bytes(pow(gT, s.s5)); }
};

}  // namespace pairbench::silent
