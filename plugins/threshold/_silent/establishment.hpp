// The operations by which a committee forms without a dealer. A scheme names its `Keys`, such as
// Slots, and has secret_key(crs, sk, rng), which gives what a member keeps of its exponent.
#pragma once

#include <pairbench/variant.hpp>
#include <threshold/committee.hpp>

#include "simulation.hpp"

namespace pairbench::silent {

template <class Scheme>
struct Establishment {
  using Keys = Scheme::Keys;
  using K = Keys::Key;
  using Crs = Keys::Crs;
  using Hint = Keys::Hint;
  using Challenge = Keys::Challenge;
  using PublicKey = Keys::PublicKey;
  using VerificationKey = Keys::VerificationKey;
  using Universe = std::pair<PublicKey, VerificationKey>;
  using SecretKey = Scheme::SecretKey;

  // A real setup erases τ. Here it is kept for the stand-ins of simulation.hpp.
  static std::pair<Crs, Fr> setup(Index n, const Options& options, Rng& rng) {
    require(n >= 1 && n <= Members::most_slots, "the number of users is out of range");
    const Fr tau = rng.scalar();
    return {Crs::setup(n, options, tau), tau};
  }

  static Crs derive(const Crs& crs) {
    Crs derived = crs;
    static_cast<Reference<K>&>(derived) = Reference<K>::derive(crs, crs.domain);
    return derived;
  }
  static bool has_roots(const Crs& crs) { return crs.domain.root.has_value(); }

  // One user's randomness, in streams that can be drawn from apart.
  struct User {
    Fr sk;
    Rng for_key, for_proof;

    explicit User(Rng rng) : sk(rng.scalar()), for_key(rng.seed()), for_proof(rng.seed()) {}
    explicit User(const Bytes& seed) : User(Rng(from_bytes<Seed>(Wire(seed)))) {}

    SecretKey key(const Crs& crs) { return Scheme::secret_key(crs, sk, for_key); }
    Hint proven(Hint hint, const Crs& crs, Index i) {
      hint.possession =
          Knowledge::of(K::generator(), hint.key(), sk, Keys::possession(crs, i), for_proof);
      return hint;
    }
  };

  static std::pair<SecretKey, Hint> keygen(const Crs& crs, Index i, Rng& rng) {
    committee::require_member(crs.n, i);
    User user(rng);
    return {user.key(crs), user.proven(Keys::hint(crs, i, user.sk), crs, i)};
  }

  static Challenge prepare_verify_hint(const Crs& crs, Rng& rng) {
    return Challenge::draw(crs, rng);
  }

  static bool verify_hint(const Crs& crs, const Challenge& challenge, Index i, const Hint& hint) {
    committee::require_member(crs.n, i);
    const auto claim = challenge.examine(crs, i, hint);
    return claim && challenge.holds(crs, {&*claim, 1}, {Fr(1)});
  }

  // The members whose hints are bad, and who must be left out of any universe.
  static Signers verify_hints(const Crs& crs, const Challenge& challenge, const Set& members,
                              const Borrowed<Hint>& hints, Rng& rng) {
    require_hints(crs, members, hints);
    std::vector<typename Challenge::Claim> claims;
    Signers claimants, bad;
    for (Index at = 0; at < hints.size(); ++at) {
      auto claim = challenge.examine(crs, members[at], hints[at]);
      (claim ? claimants : bad).push_back(members[at]);
      if (claim) claims.push_back(*std::move(claim));
    }
    const Vector<Fr> r = short_scalars(claims.size(), rng);
    const Signers culprits = committee::bisect(claimants, [&](Index first, Index count) {
      return challenge.holds(crs, std::span(claims).subspan(first, count), r.slice(first, count));
    });
    for (const Index i : culprits) bad.insert(std::ranges::lower_bound(bad, i), i);
    return bad;
  }

  static Universe admit(const Crs& crs, const PublicKey& ek, const VerificationKey& ak, Index i,
                        const Hint& hint) {
    return Keys::changed(crs, ek, ak, {i, nullptr, &hint});
  }
  static Universe dismiss(const Crs& crs, const PublicKey& ek, const VerificationKey& ak, Index i,
                          const Hint& hint) {
    return Keys::changed(crs, ek, ak, {i, &hint, nullptr});
  }
  static Universe rekey(const Crs& crs, const PublicKey& ek, const VerificationKey& ak, Index i,
                        const Hint& old, const Hint& fresh) {
    return Keys::changed(crs, ek, ak, {i, &old, &fresh});
  }

  // What keygen and preprocess give when each user's generator has this seed.
  static SecretKey simulate_key(const Crs& crs, const Bytes& seed) { return User(seed).key(crs); }
  static Hint simulate_hint(const Crs& crs, const Fr& tau, Index i, const Bytes& seed) {
    User user(seed);
    return user.proven(hint_from_tau(crs, tau, i, user.sk), crs, i);
  }
  static Universe simulate_universe(const Crs& crs, const Fr& tau, const Set& members,
                                    const Borrowed<Bytes>& seeds) {
    Vector<Fr> secrets(seeds.size());
    for (Index at = 0; at < seeds.size(); ++at) secrets.set(at, User(seeds[at]).sk);
    return universe_from_tau(crs, tau, members, secrets);
  }

  static void describe(Plugin& plugin) {
    plugin.object<Crs>("crs");
    plugin.object<Hint>("hint");
    plugin.object<VerificationKey>("verification_key");
    plugin.operation("setup", setup);
    if constexpr (std::derived_from<Crs, Reference<K>>) {
      plugin.operation("derive", derive);
      plugin.operation("has_roots", has_roots);
    }
    plugin.operation("keygen", keygen);
    plugin.operation("prepare_verify_hint", prepare_verify_hint);
    plugin.operation("verify_hint", verify_hint);
    plugin.operation("verify_hints", verify_hints);
    COMMITTEE_PREPARATION(plugin, Keys, preprocess);
    plugin.operation("preprocess", Keys::preprocess);
    plugin.operation("admit", admit);
    plugin.operation("dismiss", dismiss);
    plugin.operation("rekey", rekey);
    plugin.operation("witness", Scheme::witness);
    plugin.operation("combine_cached", Scheme::combine_cached);
    COMMITTEE_PREPARATION(plugin, Scheme, combine_cached);
    plugin.operation("simulate_key", simulate_key);
    plugin.operation("simulate_hint", simulate_hint);
    if constexpr (std::same_as<VerificationKey, AggregationKey<K>>) {
      plugin.operation("simulate_universe", simulate_universe);
    }
  }
};

}  // namespace pairbench::silent

// `describe` is a template over the group of the keys.
// NOLINTBEGIN(bugprone-macro-parentheses): a template's name takes none
#define SILENT_PLUGIN(describe)              \
  PAIRBENCH_PLUGIN(describe<pairbench::G1>); \
  PAIRBENCH_VARIANT(groups, swapped, describe<pairbench::G2>)
// NOLINTEND(bugprone-macro-parentheses)
