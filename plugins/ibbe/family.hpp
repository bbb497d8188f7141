// Identity-based broadcast: a broadcast scheme (see broadcast/family.hpp) whose users are strings.
// Setup fixes only m, the largest set, and PublicKey has a field m in place of n.
//
//   Keys<PublicKey, MasterKey> setup(Index m, [const Options&], Rng&)
//   SecretKey keygen(pk, [prepared], msk, const Name& name, [Rng&])
//   Encapsulation<Header, Key> encrypt(pk, [prepared], const Names& S, Rng&)
//   Key decrypt(pk, [prepared], sk, const Name& name, const Names& S, const Header&)
//   [Excerpt excerpt(pk, const Name& name)]   with a field m; decrypt then takes it for pk
//   [Index default_m(Index n, Index subset)]
//
// S holds 1..m distinct names in any order, and in decrypt `name` is among them.
// m is the card's option m if that is set, or else default_m, or else subset.
#pragma once

#include <broadcast/family.hpp>
#include <pairbench/polynomial.hpp>
#include <unordered_set>

namespace pairbench {

using Name = std::string;
using Names = std::vector<Name>;

inline constexpr std::string_view identity_domain = "identity";

inline Fr identity(const Name& name) { return Fr::hash(identity_domain, bytes_of(name)); }
inline Vector<Fr> identities(std::span<const Name> S) {
  return hash_to_scalars(identity_domain, S);
}

// Those of all recipients but one.
inline Vector<Fr> other_identities(const Names& S, const Name& name) {
  const auto own = std::ranges::find(S, name);
  require(own != S.end(), "not a recipient");
  return identities({S.begin(), own}).followed_by(identities({own + 1, S.end()}));
}

}  // namespace pairbench

namespace pairbench::ibbe {

struct NamedUsers {
  using User = Name;
  using Recipients = Names;

  static void check(const auto& /*pk*/, const Name& /*any is a user*/) {}
  static void check(const auto& pk, const Names& S) {
    require(!S.empty() && S.size() <= pk.m, "the set is empty or larger than setup allowed");
    const std::unordered_set<std::string_view> distinct(S.begin(), S.end(), S.size());
    require(distinct.size() == S.size(), "the set repeats a name");
  }
  static void check(const auto& pk, const Name& name, const Names& S) {
    check(pk, S);
    require(std::ranges::find(S, name) != S.end(), "not a recipient");
  }

  static Bytes encode(const Names& S) { return to_bytes(S); }
  static Names decode(const auto& /*pk*/, ByteView bytes) {
    return from_bytes<Names>(Wire({bytes.begin(), bytes.end()}));
  }
};

template <class Scheme>
void describe(Plugin& plugin) {
  broadcast::Hybrid<Scheme, NamedUsers>::describe(plugin);
  if constexpr (requires { Scheme::default_m; }) plugin.operation("default_m", Scheme::default_m);
}

}  // namespace pairbench::ibbe

#define IBBE_PLUGIN(Scheme) PAIRBENCH_PLUGIN(pairbench::ibbe::describe<Scheme>)
