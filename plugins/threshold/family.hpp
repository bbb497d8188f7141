// Threshold encryption. A scheme has what committee.hpp lists, with a Ciphertext<Header> as the
// request and the message as the result, and also the types PublicKey and Header and:
//
//   Ciphertext<Header> encrypt(pk, [prepared], const Bytes& label, const Bytes& message, Rng&)
//   [bool verify_ciphertext(pk, [prepared], const Ciphertext<Header>&)]
//   [Bytes combine_optimistic(the arguments of combine)]
//
// `combine_optimistic` gets shares that nobody has checked, and must refuse unless it has found the
// key that valid ones give. An open box does not show that: its sender may have sealed it under a
// wrong key, to which an accomplice's share leads one quorum.
//
// The scheme seals and opens the box itself, since a proof of validity has to cover it. `share`
// does not repeat `verify_ciphertext`: the family's members always run one and then the other.
#pragma once

#include <threshold/committee.hpp>

namespace pairbench {

template <class Header>
struct Ciphertext {
  Header header;
  Bytes label;
  Bytes box;
  FIELDS(header, label, box);
};

}  // namespace pairbench

namespace pairbench::threshold {

template <class Header>
Bytes serialize_header(const Ciphertext<Header>& ciphertext) {
  return to_bytes(ciphertext.header);
}

// Everything but the making of keys.
template <class Scheme>
void describe_cipher(Plugin& plugin) {
  plugin.object<typename Scheme::PublicKey>("public_key");
  plugin.object<Ciphertext<typename Scheme::Header>>("ciphertext");
  plugin.operation("serialize_header", serialize_header<typename Scheme::Header>);
  plugin.operation("encrypt", Scheme::encrypt);
  if constexpr (requires { Scheme::verify_ciphertext; }) {
    plugin.operation("verify_ciphertext", Scheme::verify_ciphertext);
  }
  if constexpr (requires { Scheme::combine_optimistic; }) {
    plugin.operation("combine_optimistic",
                     committee::Guarded<Scheme, Scheme::combine_optimistic>::for_quorum);
  }
  COMMITTEE_PREPARATION(plugin, Scheme, combine_optimistic);
  COMMITTEE_PREPARATION(plugin, Scheme, encrypt);
  COMMITTEE_PREPARATION(plugin, Scheme, verify_ciphertext);
  committee::describe_stages<Scheme>(plugin);
}

template <class Scheme>
void describe(Plugin& plugin) {
  committee::describe_setup<Scheme>(plugin);
  describe_cipher<Scheme>(plugin);
}

}  // namespace pairbench::threshold

#define THRESHOLD_PLUGIN(Scheme) PAIRBENCH_PLUGIN(pairbench::threshold::describe<Scheme>)
