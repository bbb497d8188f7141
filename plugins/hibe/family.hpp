// Hierarchical identity-based encryption. A scheme is a key encapsulation to a path of names, and
// this header adds the payload. A key opens ciphertexts for its own path and for all below it.
//
// A scheme is a struct with the types PublicKey, MasterKey, SecretKey and Header, and these static
// functions. A path is never empty. Parts in [brackets] are optional.
//
//   Keys<PublicKey, MasterKey> setup([const Factors&], [const Options&], Rng&)
//   SecretKey keygen(pk, [prepared], msk, const Path&, Rng&)
//   SecretKey delegate(pk, [prepared], parent, const Path& child, Rng&)
//   Encapsulation<Header, Key> encrypt(pk, [prepared], const Path&, Rng&)
//   Key decrypt(sk, [prepared], const Path& of_the_header, const Header&)
//
// A function receives `prepared` if the scheme has, in the same order, prepare_keygen(pk, msk),
// prepare_delegate(pk, parent), prepare(pk) or prepare_decrypt(sk).
#pragma once

#include <broadcast/family.hpp>
#include <homomorphic/composite_order.hpp>
#include <pairbench/prepared.hpp>

namespace pairbench {

using Path = std::vector<std::string>;

// I_i is a hash of the first i names. Were it of the i-th alone, nothing would tie a level to its
// place, and the key for (b) would open the second level of a ciphertext for (a, b).
inline std::vector<Fr> identity(const Path& path) {
  std::vector<Fr> I;
  Bytes above;
  for (const std::string& name : path) {
    const Digest prefix = digest("path", to_bytes(above, name));
    above.assign(prefix.begin(), prefix.end());
    I.push_back(Fr::hash("identity", above));
  }
  return I;
}

}  // namespace pairbench

namespace pairbench::hibe {

template <class Scheme>
struct Hybrid {
  using PublicKey = Scheme::PublicKey;
  using MasterKey = Scheme::MasterKey;
  using SecretKey = Scheme::SecretKey;

  struct Ciphertext {
    Scheme::Header header;
    Bytes box;
    FIELDS(header, box);
  };

  static const Path& checked(const Path& path) {
    require(!path.empty(), "a path needs a name");
    return path;  // NOLINT(bugprone-return-const-ref-from-parameter): only ever an argument
  }

  static Keys<PublicKey, MasterKey> setup(const Factors& factors, const Options& options,
                                          Rng& rng) {
    if constexpr (requires { Scheme::setup(rng); }) {
      return Scheme::setup(rng);
    } else if constexpr (requires { Scheme::setup(options, rng); }) {
      return Scheme::setup(options, rng);
    } else if constexpr (requires { Scheme::setup(factors, rng); }) {
      return Scheme::setup(factors, rng);
    } else {
      return Scheme::setup(factors, options, rng);
    }
  }

  // `Prepared` is the result of the operation's precomputation, or nothing.
  template <class... Prepared>
  struct With {
    static SecretKey keygen(const PublicKey& pk, const Prepared&... prepared, const MasterKey& msk,
                            const Path& path, Rng& rng) {
      return Scheme::keygen(pk, prepared..., msk, checked(path), rng);
    }

    static SecretKey delegate(const PublicKey& pk, const Prepared&... prepared,
                              const SecretKey& parent, const Path& child, Rng& rng) {
      return Scheme::delegate(pk, prepared..., parent, checked(child), rng);
    }

    static Ciphertext encrypt(const PublicKey& pk, const Prepared&... prepared, const Path& path,
                              const Bytes& message, Rng& rng) {
      auto [header, key] = Scheme::encrypt(pk, prepared..., checked(path), rng);
      Bytes box = seal(to_bytes(key), message, to_bytes(header));
      return {std::move(header), std::move(box)};
    }

    static Bytes decrypt(const SecretKey& sk, const Prepared&... prepared, const Path& path,
                         const Ciphertext& ciphertext) {
      const auto key = Scheme::decrypt(sk, prepared..., checked(path), ciphertext.header);
      return unseal(to_bytes(key), ciphertext.box, to_bytes(ciphertext.header));
    }
  };

  static Bytes serialize_header(const Ciphertext& ciphertext) {
    return to_bytes(ciphertext.header);
  }

  static void describe(Plugin& plugin) {
    plugin.object<PublicKey>("public_key");
    plugin.object<MasterKey>("master_key");
    plugin.object<SecretKey>("secret_key");
    plugin.object<Ciphertext>("ciphertext");
    plugin.operation("serialize_header", serialize_header);
    plugin.operation("setup", setup);

    constexpr auto for_keygen = PAIRBENCH_IF_DEFINED(Scheme::prepare_keygen);
    plugin.operation("keygen", preparing<With>(plugin, "prepare_keygen", for_keygen).keygen);
    constexpr auto for_delegate = PAIRBENCH_IF_DEFINED(Scheme::prepare_delegate);
    plugin.operation("delegate",
                     preparing<With>(plugin, "prepare_delegate", for_delegate).delegate);
    constexpr auto for_encrypt = PAIRBENCH_IF_DEFINED(Scheme::prepare);
    plugin.operation("encrypt", preparing<With>(plugin, "prepare_encrypt", for_encrypt).encrypt);
    constexpr auto for_decrypt = PAIRBENCH_IF_DEFINED(Scheme::prepare_decrypt);
    plugin.operation("decrypt", preparing<With>(plugin, "prepare_decrypt", for_decrypt).decrypt);
  }
};

}  // namespace pairbench::hibe

#define HIBE_PLUGIN(Scheme) PAIRBENCH_PLUGIN(pairbench::hibe::Hybrid<Scheme>::describe)
