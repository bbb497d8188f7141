// Homomorphic encryption of degree two. A scheme projects a ciphertext to a power of a base, and
// this header takes the logarithm and holds messages to their range.
//
// A scheme is a struct with the types PublicKey, SecretKey, Ciphertext (level 1) and Product
// (level 2), and these static functions. Parts in [brackets] are optional.
//
//   Keys<PublicKey, SecretKey> setup([const Factors&, const Options&], Rng&)
//   Ciphertext encrypt(pk, [prepared], Index m, Rng&)
//   Ciphertext add(pk, [prepared], const Ciphertext&, const Ciphertext&, Rng&)
//   Product multiply(pk, [prepared_product], const Ciphertext&, const Ciphertext&, Rng&)
//   Product encrypt_product(pk, [prepared_product], Index m, Rng&)
//   Product add_product(pk, [prepared_product], const Product&, const Product&, Rng&)
//   G base(pk, sk)           and  G project(sk, const Ciphertext&), which is base^m
//   G product_base(pk, sk)   and  G project_product(sk, const Product&), likewise
//
// The two precomputations are the results of prepare(pk) and prepare_product(pk), if the scheme
// has those. Every result must be randomised afresh.
#pragma once

#include <broadcast/family.hpp>

#include "composite_order.hpp"
#include "logarithms.hpp"

namespace pairbench::homomorphic {

template <int level, class Body>
struct AtLevel {
  Body body;
  FIELDS(body);
};

}  // namespace pairbench::homomorphic

namespace pairbench {

// A ciphertext of the wrong level is a party's mistake, and not a crash.
template <int level, class Body>
struct Convert<homomorphic::AtLevel<level, Body>> {
  using Text = homomorphic::AtLevel<level, Body>;
  static Text from(const Value& value) {
    require(value.is<Text>(), "the ciphertext is at another level");
    return value.as<Text>();
  }
  static Value to(Text text) { return Value::of(std::move(text)); }
};

}  // namespace pairbench

namespace pairbench::homomorphic {

template <class Scheme>
struct Bounded {
  static constexpr Index most_bits = 24;

  struct PublicKey {
    Index bits;
    Scheme::PublicKey key;
    FIELDS(bits, key);
  };
  using SecretKey = Scheme::SecretKey;
  using Ciphertext = AtLevel<1, typename Scheme::Ciphertext>;
  using Product = AtLevel<2, typename Scheme::Product>;

  static Index checked(Index bits) {
    require(bits >= 1 && bits <= most_bits, "a message has 1 to 24 bits");
    return bits;
  }
  static Index within(Index bits, Index m) {
    require(m >> bits == 0, "the message is out of range");
    return m;
  }

  static Keys<PublicKey, SecretKey> setup(Index bits, const Factors& factors,
                                          const Options& options, Rng& rng) {
    auto [pk, sk] = [&] {
      if constexpr (requires { Scheme::setup(rng); }) {
        return Scheme::setup(rng);
      } else {
        return Scheme::setup(factors, options, rng);
      }
    }();
    return {{checked(bits), std::move(pk)}, std::move(sk)};
  }

  // `Prepared` is the result of the level's precomputation, or nothing.
  template <class... Prepared>
  struct With {
    static Ciphertext encrypt(const PublicKey& pk, const Prepared&... prepared, Index m, Rng& rng) {
      return {Scheme::encrypt(pk.key, prepared..., within(checked(pk.bits), m), rng)};
    }
    static Ciphertext add(const PublicKey& pk, const Prepared&... prepared, const Ciphertext& a,
                          const Ciphertext& b, Rng& rng) {
      return {Scheme::add(pk.key, prepared..., a.body, b.body, rng)};
    }
    static Product multiply(const PublicKey& pk, const Prepared&... prepared, const Ciphertext& a,
                            const Ciphertext& b, Rng& rng) {
      return {Scheme::multiply(pk.key, prepared..., a.body, b.body, rng)};
    }
    static Product encrypt_product(const PublicKey& pk, const Prepared&... prepared, Index m,
                                   Rng& rng) {
      return {Scheme::encrypt_product(pk.key, prepared..., within(2 * checked(pk.bits), m), rng)};
    }
    static Product add_product(const PublicKey& pk, const Prepared&... prepared, const Product& a,
                               const Product& b, Rng& rng) {
      return {Scheme::add_product(pk.key, prepared..., a.body, b.body, rng)};
    }
  };

  static auto base(const PublicKey& pk, const SecretKey& sk) { return Scheme::base(pk.key, sk); }
  static auto product_base(const PublicKey& pk, const SecretKey& sk) {
    return Scheme::product_base(pk.key, sk);
  }
  static auto project(const SecretKey& sk, const Ciphertext& c) {
    return Scheme::project(sk, c.body);
  }
  static auto project_product(const SecretKey& sk, const Product& c) {
    return Scheme::project_product(sk, c.body);
  }

  static auto prepare_decrypt(const PublicKey& pk, const SecretKey& sk) {
    return Logarithms(base(pk, sk), checked(pk.bits));
  }
  static auto prepare_decrypt_product(const PublicKey& pk, const SecretKey& sk) {
    return Logarithms(product_base(pk, sk), 2 * checked(pk.bits));
  }

  template <class Result, class... Parameters>
  static Result result_of(Result (*)(Parameters...));

  static Index decrypt(const SecretKey& sk, const decltype(result_of(prepare_decrypt))& logarithm,
                       const Ciphertext& c) {
    return logarithm(project(sk, c));
  }
  static Index decrypt_product(const SecretKey& sk,
                               const decltype(result_of(prepare_decrypt_product))& logarithm,
                               const Product& c) {
    return logarithm(project_product(sk, c));
  }

  template <class Level>
  static void describe_level_one(Plugin& plugin) {
    plugin.operation("encrypt", Level::encrypt);
    plugin.operation("add", Level::add);
  }
  template <class Level>
  static void describe_level_two(Plugin& plugin) {
    plugin.operation("multiply", Level::multiply);
    plugin.operation("encrypt_product", Level::encrypt_product);
    plugin.operation("add_product", Level::add_product);
  }

  static void describe(Plugin& plugin) {
    plugin.object<PublicKey>("public_key");
    plugin.object<SecretKey>("secret_key");
    plugin.object<Ciphertext>("ciphertext");
    plugin.object<Product>("product");
    plugin.operation("setup", setup);
    plugin.operation("base", base);
    plugin.operation("product_base", product_base);
    plugin.operation("project", project);
    plugin.operation("project_product", project_product);
    plugin.operation("prepare_decrypt", prepare_decrypt);
    plugin.operation("prepare_decrypt_product", prepare_decrypt_product);
    plugin.operation("decrypt", decrypt);
    plugin.operation("decrypt_product", decrypt_product);

    if constexpr (requires { Scheme::prepare; }) {
      const auto prepare = +[](const PublicKey& pk) { return Scheme::prepare(pk.key); };
      plugin.operation("prepare_encrypt", prepare);
      describe_level_one<With<decltype(result_of(prepare))>>(plugin);
    } else {
      describe_level_one<With<>>(plugin);
    }
    if constexpr (requires { Scheme::prepare_product; }) {
      const auto prepare = +[](const PublicKey& pk) { return Scheme::prepare_product(pk.key); };
      plugin.operation("prepare_multiply", prepare);
      describe_level_two<With<decltype(result_of(prepare))>>(plugin);
    } else {
      describe_level_two<With<>>(plugin);
    }
  }
};

}  // namespace pairbench::homomorphic

#define HOMOMORPHIC_PLUGIN(Scheme) \
  PAIRBENCH_PLUGIN(pairbench::homomorphic::Bounded<Scheme>::describe)
