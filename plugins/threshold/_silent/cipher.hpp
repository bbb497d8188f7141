// Construction 1, for any kind of keys and any header that has t, Γ and c1..c8.
#pragma once

#include <threshold/family.hpp>

#include "establishment.hpp"
#include "lock.hpp"
#include "shares.hpp"

namespace pairbench::silent {

template <class K>
struct PlainHeader {
  Index t = 0;
  Dual<K> Gamma;
  Lock<K> c;
  FIELDS(t, Gamma, c);

  const Lock<K>& lock() const { return c; }
  const Members& members(const auto& ak) const { return ak.members; }
  // The box's associated data.
  Bytes bound(const Bytes& label) const { return to_bytes(*this, label); }
};

template <class KeysOfScheme, class HeaderOfScheme = PlainHeader<typename KeysOfScheme::Key>>
struct Cipher : BlsShares<KeysOfScheme> {
  using Base = BlsShares<KeysOfScheme>;
  using Header = HeaderOfScheme;
  using typename Base::Crs;
  using typename Base::Generator;
  using typename Base::K;
  using typename Base::Keys;
  using typename Base::PublicKey;
  using typename Base::SecretKey;
  using typename Base::Share;
  using typename Base::VerificationKey;
  using Sent = Ciphertext<Header>;

  static Locksmith<K> prepare_encrypt(const PublicKey& ek, const Crs& crs) {
    return {crs, ek.C, ek.Z, Keys::headroom(crs, ek)};
  }

  // With Γ = [γ]'.
  static PlainHeader<K> header(const Locksmith<K>& tables, Index t, const Fr& gamma, const Coins& s,
                               const K& head) {
    return {t, pow(tables.q, gamma), tables.lock(s, head, pow(tables.q, s.s1 + s.s3 * gamma))};
  }

  static Sent sealed(Header made, const Bytes& key, const Bytes& label, const Bytes& message) {
    Bytes box = seal(key, message, made.bound(label));
    return {std::move(made), label, std::move(box)};
  }

  static Sent encrypt(const PublicKey& ek, const Locksmith<K>& tables, const Crs& crs, Index t,
                      const Bytes& label, const Bytes& message, Rng& rng) {
    const Fr gamma = rng.scalar();
    const Coins s = Coins::draw(rng);
    const K head = tables.head(s, crs.P[crs.shift(ek.k, t)]);
    return sealed(header(tables, t, gamma, s, head), tables.key(s), label, message);
  }

  static Share share(const PublicKey& /*ek*/, const SecretKey& key, Index /*i*/, const Sent& ct) {
    return {pow(ct.header.Gamma, key.sk)};
  }

  static bool verify_share(const VerificationKey& ak, const Generator& fixed, const Sent& ct,
                           Index i, const Share& given) {
    return Base::is_good(ak, fixed, ct.header.members(ak), ct.header.Gamma, i, given);
  }

  static Signers verify_shares(const VerificationKey& ak, const Generator& fixed, const Sent& ct,
                               const Signers& S, const std::vector<Share>& shares, Rng& rng) {
    return Base::find_bad(ak, fixed, ct.header.members(ak), ct.header.Gamma, S, shares, rng);
  }

  static Index threshold(const VerificationKey& /*ak*/, const Crs& /*crs*/, const Sent& ct,
                         const auto&... /*rest*/) {
    return ct.header.t;
  }

  static Witness<K> witness(const VerificationKey& ak, const Crs& crs, const Sent& ct,
                            const Signers& S) {
    return Keys::witness(ak, crs, Attendance(crs, ct.header.members(ak), ct.header.t, S));
  }

  static Bytes key(const Witness<K>& found, const Sent& ct, const std::vector<Share>& shares) {
    const Dual<K> sigma = found.aggregate(ct.header.Gamma, shares, &Share::sigma);
    return to_bytes(ct.header.lock().pairings(found.quorum, sigma).value());
  }

  static Bytes combine_cached(const Witness<K>& found, const Sent& ct,
                              const std::vector<Share>& shares) {
    return unseal(key(found, ct, shares), ct.box, ct.header.bound(ct.label));
  }

  static Bytes combine(const VerificationKey& ak, const Crs& crs, const Sent& ct, const Signers& S,
                       const std::vector<Share>& shares) {
    return combine_cached(witness(ak, crs, ct, S), ct, shares);
  }
};

template <class Scheme>
void describe_silent_cipher(Plugin& plugin) {
  Establishment<Scheme>::describe(plugin);
  threshold::describe_cipher<Scheme>(plugin);
  // Checked shares would not make these quorums agree: only a `combine` that tests the header does,
  // and that one needs no checked shares.
  if constexpr (!requires { Scheme::combine_optimistic; }) {
    plugin.operation("combine_optimistic", committee::Guarded<Scheme, Scheme::combine>::for_quorum);
    if constexpr (requires { Scheme::prepare_combine; }) {
      plugin.operation("prepare_combine_optimistic", Scheme::prepare_combine);
    }
  }
}

}  // namespace pairbench::silent
