// Ciphertext-policy attribute-based encryption. A scheme is a key encapsulation, and the family
// adds the payload.
//
// A scheme is a struct with the types PublicKey, MasterKey, SecretKey and Header, and these static
// functions. Parts in [brackets] are optional.
//
//   Keys<PublicKey, MasterKey> setup(const Attributes& universe, [const Options&], Rng&)
//   SecretKey keygen(pk, [prepared], msk, const std::string& user, const Attributes& S, Rng&)
//   Encapsulation<Header> encrypt(pk, [prepared], const Policy&, Rng&)
//   GT decrypt([prepared], sk, const Policy&, const Solution& used, const Header&)
//
// A function receives `prepared` if the scheme has, in the same order, prepare_keygen(pk, msk,
// universe), prepare(pk, universe) or prepare_decrypt(sk). A scheme that hides its policy has
// decrypt([prepared], sk, header).
//
// Each Vector in a SecretKey has one entry for each attribute of S, in that order: `check` forges
// keys by moving those. Decrypt gets no public key, so a key is all that a member stores.
#pragma once

#include <abe/accountability.hpp>
#include <abe/forgery.hpp>
#include <abe/prepared.hpp>
#include <abe/revocation.hpp>
#include <pairbench/prepared.hpp>

namespace pairbench::abe {

template <class Scheme>
struct Family {
  using Core = Hybrid<Scheme>;

  static Names traits() {
    Names set;
    if (Core::traits.conjunctions_only) set.emplace_back("conjunctions_only");
    if (Core::traits.read_once) set.emplace_back("read_once");
    if (Core::traits.hides_policy) set.emplace_back("hides_policy");
    if (Core::traits.multi_authority) set.emplace_back("multi_authority");
    if (requires { Scheme::is_issued; }) set.emplace_back("traces_keys");
    if (requires { Scheme::probe; }) set.emplace_back("traces_decoders");
    if (requires { Scheme::revoke; }) set.emplace_back("revokes");
    return set;
  }

  static Bytes serialize_header(const Core::Ciphertext& ciphertext) {
    return to_bytes(ciphertext.header);
  }

  static auto prepare_decrypt(const Core::Key& key) { return Scheme::prepare_decrypt(key.parts); }

  template <class... Prepared>
  struct Taking {
    using With = Core::template With<Prepared...>;

    static void keygen(Plugin& plugin) { plugin.operation("keygen", With::keygen); }
    static void encrypt(Plugin& plugin) {
      plugin.operation("encrypt", With::encrypt);
      if constexpr (requires { Scheme::probe; }) {
        plugin.operation("trace", DecoderTracing<Scheme, Prepared...>::trace);
      }
    }
    static void decrypt(Plugin& plugin) {
      plugin.operation("decrypt", With::decrypt);
      plugin.operation("decapsulate", With::decapsulate);
    }
  };

  static void describe(Plugin& plugin) {
    plugin.object<typename Core::PublicKey>("public_key");
    plugin.object<typename Core::MasterKey>("master_key");
    plugin.object<typename Core::Key>("secret_key");
    plugin.object<typename Core::Ciphertext>("ciphertext");
    plugin.object<Policy>("access_policy");
    plugin.operation("serialize_header", serialize_header);
    plugin.operation("traits", traits);
    plugin.operation("setup", Core::setup);

    constexpr auto for_keygen = PAIRBENCH_IF_DEFINED(Scheme::prepare_keygen);
    preparing<Taking>(plugin, "prepare_keygen", for_keygen).keygen(plugin);
    constexpr auto for_encrypt = PAIRBENCH_IF_DEFINED(Scheme::prepare);
    preparing<Taking>(plugin, "prepare_encrypt", for_encrypt).encrypt(plugin);
    if constexpr (requires { Scheme::prepare_decrypt; }) {
      preparing<Taking>(plugin, "prepare_decrypt", &prepare_decrypt).decrypt(plugin);
    } else {
      Taking<>::decrypt(plugin);
    }

    Forgery<Scheme>::describe(plugin);
    if constexpr (requires { Scheme::is_issued; }) plugin.operation("trace", trace_key<Scheme>);
    if constexpr (requires { Scheme::revoke; }) Revoking<Scheme>::describe(plugin);
  }
};

}  // namespace pairbench::abe

#define ABE_PLUGIN(Scheme) PAIRBENCH_PLUGIN(pairbench::abe::Family<Scheme>::describe)
