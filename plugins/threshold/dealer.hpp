// The algebra of schemes in which a dealer shares x as x_i = f(i), and a request has a base h in G1
// whose power h^x is wanted. Member i contributes h^(x_i), which is checked against g^(x_i) with
// a proof or with a pairing.
#pragma once

#include <pairbench/lines.hpp>
#include <pairbench/sharing.hpp>
#include <threshold/committee.hpp>

namespace pairbench::dealer {

struct SecretKey {
  Fr x;
  FIELDS(x);
};

// It is stored once, not in each member's key, which would take memory quadratic in n.
template <GroupElement G>
struct VerificationKey {
  Index n, t;
  Vector<G> powers;  // g^(x_i) at i - 1
  FIELDS(n, t, powers);

  G of(Index i) const { return powers[i - 1]; }

  // g^x
  G joint() const { return multi_pow(powers.slice(0, t), lagrange_at_zero(Set::all(t).members())); }
};

class Dealing {
 public:
  Dealing(Index n, Index t, Rng& rng)
      : t_(t), x_(rng.scalar()), shares_(share_secret(x_, t, n, rng)) {}

  // Normalised, as the key is hashed and written far more often than it is made.
  template <GroupElement G>
  G public_key() const {
    return Vector<G>{pow(G::generator(), x_)}[0];
  }

  template <GroupElement G>
  VerificationKey<G> verification_key() const {
    return {shares_.size(), t_, pow(G::generator(), shares_)};
  }

  std::vector<SecretKey> secret_keys() const {
    std::vector<SecretKey> keys;
    keys.reserve(shares_.size());
    for (Index i = 0; i < shares_.size(); ++i) keys.push_back({shares_[i]});
    return keys;
  }

 private:
  Index t_;
  Fr x_;
  Vector<Fr> shares_;
};

// A base that is known in advance, with its table.
struct Base {
  explicit Base(const G1& base = G1::generator()) : point(base), table(base) {}
  friend G1 pow(const Base& base, const Fr& exponent) { return pow(base.table, exponent); }

  G1 point;
  Table<G1> table;
};

// h^(x_i).
struct PlainShare {
  G1 power;
  FIELDS(power);
};

// One field of every share.
template <class Share, class Field>
auto gather(const std::vector<Share>& shares, Field field) {
  std::vector<std::remove_cvref_t<decltype(field(shares[0]))>> values;
  values.reserve(shares.size());
  for (const Share& share : shares) values.push_back(field(share));
  return Vector<typename decltype(values)::value_type>(values);
}

template <class Share>
Vector<G1> powers_in(const std::vector<Share>& shares) {
  return gather(shares, [](const Share& share) { return share.power; });
}

// h^x, from the h^(x_i) of t members.
template <class Share>
G1 interpolate(const Signers& S, const std::vector<Share>& shares) {
  return multi_pow(powers_in(shares), lagrange_at_zero(S));
}

// Chaum and Pedersen's proof that A = a^w and B = b^w for one w. With a random s, the challenge e
// hashes a^s and b^s, and f = s + e·w.
struct Dleq {
  Fr e, f;
  FIELDS(e, f);

  // `points` are a, b, A, B, a^s and b^s. As a Vector, they share one inversion.
  static Fr challenge(std::string_view domain, const Bytes& context, const Vector<G1>& points) {
    return Fr::hash(domain, to_bytes(context, points));
  }
};

// h^(x_i), with a proof that it has the logarithm of the member's verification key.
struct ProvenShare {
  G1 power;
  Dleq proof;
  FIELDS(power, proof);
};

// Shares with proofs, in any group where DDH is hard. It is what such a scheme prepares.
class ProvenShares {
 public:
  using Key = VerificationKey<G1>;

  explicit ProvenShares(std::string_view domain) : domain_(domain) {}

  ProvenShare make(const Key& vk, const SecretKey& sk, Index i, const G1& h, Rng& rng) const {
    const Fr s = rng.scalar();
    const Vector<G1> powers = pow(h, Vector<Fr>{sk.x, s});
    const Fr e = challenge(vk, i, h, powers[0], pow(g_, s), powers[1]);
    return {powers[0], {e, s + e * sk.x}};
  }

  bool holds(const Key& vk, Index i, const G1& h, const ProvenShare& share) const {
    const auto& [e, f] = share.proof;
    return e == challenge(vk, i, h, share.power, pow(g_, f) / pow(vk.of(i), e),
                          multi_pow(h, f, share.power, -e));
  }

  // These proofs cannot be merged, but they share a table for h and their inversions.
  Signers culprits(const Key& vk, const G1& h, const Signers& S,
                   const std::vector<ProvenShare>& shares) const {
    const Vector<Fr> e = gather(shares, [](const ProvenShare& share) { return share.proof.e; });
    const Vector<Fr> f = gather(shares, [](const ProvenShare& share) { return share.proof.f; });
    const Vector<G1> powers = powers_in(shares);
    const Vector<G1> g_s = pow(g_.table, f) / pow(select(vk.powers, S), e);
    const Vector<G1> h_s = pow(h, f) / pow(powers, e);
    Signers found;
    for (Index k = 0; k < S.size(); ++k) {
      if (e[k] != challenge(vk, S[k], h, powers[k], g_s[k], h_s[k])) found.push_back(S[k]);
    }
    return found;
  }

 private:
  Fr challenge(const Key& vk, Index i, const G1& h, const G1& power, const G1& g_s,
               const G1& h_s) const {
    return Dleq::challenge(domain_, to_bytes(i), {g_.point, h, vk.of(i), power, g_s, h_s});
  }

  std::string domain_;
  Base g_;
};

// Shares that a pairing checks: e(h^(x_i), g2) = e(h, g2^(x_i)). It is what such a scheme prepares.
class PairedShares {
 public:
  using Key = VerificationKey<G2>;

  bool holds(const Key& vk, Index i, const G1& h, const PlainShare& share) const {
    return has_logarithm_of(vk.of(i), h, share.power);
  }

  // One equation for all. Weights that no sender knew keep two errors from cancelling.
  Signers culprits(const Key& vk, const G1& h, const Signers& S,
                   const std::vector<PlainShare>& shares, Rng& rng) const {
    const Vector<G1> powers = powers_in(shares);
    const Vector<G2> keys = select(vk.powers, S);
    const Vector<Fr> rho = short_scalars(S.size(), rng);
    return committee::bisect(S, [&](Index first, Index count) {
      if (count == 1) return has_logarithm_of(keys[first], h, powers[first]);
      const Vector<Fr> weights = rho.slice(first, count);
      return has_logarithm_of(multi_pow(keys.slice(first, count), weights), h,
                              multi_pow(powers.slice(first, count), weights));
    });
  }

 private:
  bool has_logarithm_of(const G2& key, const G1& h, const G1& power) const {
    return multi_pairing({{inverse(h), key}}, {{power, &g2_}}).is_identity();
  }

  Lines g2_{G2::generator()};
};

}  // namespace pairbench::dealer
