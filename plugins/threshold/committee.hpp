// What the families threshold, signature and coin have in common: members 1..n make shares for a
// request R, and enough shares combine. A scheme is a struct with the types SecretKey and Share
// and these static functions, of which those in [brackets] are optional, like the arguments.
//
//   Dealt<PublicKey, VerificationKey, SecretKey> setup(Index n, Index t, [extra], Rng&)
//   Share share(vk, [prepared], sk, Index i, R, [Rng&])
//   [bool verify_share(vk, [prepared], R, Index i, const Share&)]
//   [Signers verify_shares(vk, [prepared], R, const Signers&, const std::vector<Share>&, [Rng&])]
//   Result combine(vk, [prepared], R, const Signers&, const std::vector<Share>&)
//
// `vk` has the fields n and t. `extra` is the card's `const Options&`, or the modulus's primes as a
// `const std::vector<Integer>&`. `verify_shares` returns the members whose shares are bad. A
// function f receives `prepared` if the scheme has prepare_f, which takes f's first argument.
// A share does not name its member: the channel that it arrives on does.
#pragma once

#include <pairbench/integer.hpp>
#include <pairbench/pairbench.hpp>

namespace pairbench {

// Distinct members, in the order of their shares.
using Signers = std::vector<Index>;

// Member i's key is at i - 1.
template <class PublicKey, class VerificationKey, class SecretKey>
struct Dealt {
  PublicKey pk;
  VerificationKey vk;
  std::vector<SecretKey> secret_keys;
};

template <class PublicKey, class VerificationKey, class SecretKey>
struct Convert<Dealt<PublicKey, VerificationKey, SecretKey>> {
  // Keys are passed on one by one, so this only marks the type as one to be converted.
  static Dealt<PublicKey, VerificationKey, SecretKey> from(const Value&);
  static Value to(Dealt<PublicKey, VerificationKey, SecretKey> dealt) {
    return Value::of(List{Value::of(std::move(dealt.pk)), Value::of(std::move(dealt.vk)),
                          Convert<std::vector<SecretKey>>::to(std::move(dealt.secret_keys))});
  }
};

}  // namespace pairbench

// Adds a scheme's precomputation for an operation to the table, if it has one.
#define COMMITTEE_PREPARATION(plugin, Scheme, name)   \
  if constexpr (requires { Scheme::prepare_##name; }) \
  (plugin).operation("prepare_" #name, Scheme::prepare_##name)

namespace pairbench::committee {

inline void require_member(Index n, Index i) { require(i >= 1 && i <= n, "no such member"); }

inline void require_distinct_members(Index n, Signers S) {
  for (const Index i : S) require_member(n, i);
  std::ranges::sort(S);
  require(std::ranges::adjacent_find(S) == S.end(), "a member appears twice");
}

// Adds the culprits in a range that is known to have one. If its first half holds, so that the
// fault lies in the second, that need not be tested.
void find_culprits(const Signers& S, const auto& holds, Index first, Index count, Signers& found) {
  if (count == 1) return found.push_back(S[first]);
  const Index half = count / 2;
  const bool first_holds = holds(first, half);
  if (!first_holds) find_culprits(S, holds, first, half, found);
  if (first_holds || !holds(first + half, count - half)) {
    find_culprits(S, holds, first + half, count - half, found);
  }
}

// The members whose shares are bad. `holds(first, count)` checks a range of shares as one.
Signers bisect(const Signers& S, const auto& holds) {
  Signers found;
  if (!S.empty() && !holds(Index{0}, S.size())) find_culprits(S, holds, 0, S.size(), found);
  return found;
}

template <class T, class First, class... Rest>
const T& last_of_type(const First& first, const Rest&... rest) {
  if constexpr ((std::same_as<T, Rest> || ...)) {
    return last_of_type<T>(rest...);
  } else {
    static_assert(std::same_as<T, First>, "the function lacks a parameter that its family needs");
    return first;  // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the operation
  }
}

// A scheme's function, behind the checks that no scheme should have to make again.
template <class Scheme, auto function>
struct Guarded;

template <class Scheme, class Result, class Key, class... Rest,
          Result (*function)(const Key&, Rest...)>
struct Guarded<Scheme, function> {
  static Result for_member(const Key& key, Rest... rest) {
    if constexpr (requires { key.n; }) require_member(key.n, last_of_type<Index>(rest...));
    return function(key, rest...);
  }

  static Result for_members(const Key& key, Rest... rest) {
    const Signers& S = last_of_type<Signers>(rest...);
    require(S.size() == last_of_type<std::vector<typename Scheme::Share>>(rest...).size(),
            "there must be one share for each member");
    require_distinct_members(key.n, S);
    return function(key, rest...);
  }

  // A scheme whose threshold is not its key's gives it as threshold(the arguments of combine).
  static Result for_quorum(const Key& key, Rest... rest) {
    const Index count = last_of_type<Signers>(rest...).size();
    if constexpr (requires { Scheme::threshold(key, rest...); }) {
      require(count >= Scheme::threshold(key, rest...), "too few shares");
    } else {
      require(count >= key.t, "too few shares");
    }
    return for_members(key, rest...);
  }
};

template <class Scheme>
void describe_stages(Plugin& plugin) {
  plugin.object<typename Scheme::SecretKey>("secret_key");
  plugin.object<typename Scheme::Share>("share");
  plugin.operation("share", Guarded<Scheme, Scheme::share>::for_member);
  if constexpr (requires { Scheme::verify_share; }) {
    plugin.operation("verify_share", Guarded<Scheme, Scheme::verify_share>::for_member);
  }
  if constexpr (requires { Scheme::verify_shares; }) {
    plugin.operation("verify_shares", Guarded<Scheme, Scheme::verify_shares>::for_members);
  }
  plugin.operation("combine", Guarded<Scheme, Scheme::combine>::for_quorum);
  // Shows that it is the algebra that stops too few shares, and not the count.
  plugin.operation("combine_unchecked", Guarded<Scheme, Scheme::combine>::for_members);
  COMMITTEE_PREPARATION(plugin, Scheme, share);
  COMMITTEE_PREPARATION(plugin, Scheme, verify_share);
  COMMITTEE_PREPARATION(plugin, Scheme, verify_shares);
  COMMITTEE_PREPARATION(plugin, Scheme, combine);
}

template <class Scheme>
auto setup(Index n, Index t, const Options& options, const std::vector<Integer>& primes, Rng& rng) {
  require(t >= 1 && t <= n, "the threshold must lie between 1 and the number of members");
  if constexpr (requires { Scheme::setup(n, t, options, rng); }) {
    return Scheme::setup(n, t, options, rng);
  } else if constexpr (requires { Scheme::setup(n, t, primes, rng); }) {
    return Scheme::setup(n, t, primes, rng);
  } else {
    return Scheme::setup(n, t, rng);
  }
}

// For a scheme whose keys all come from a dealer.
template <class Scheme>
void describe_setup(Plugin& plugin) {
  plugin.object<typename Scheme::VerificationKey>("verification_key");
  plugin.operation("setup", setup<Scheme>);
}

}  // namespace pairbench::committee
