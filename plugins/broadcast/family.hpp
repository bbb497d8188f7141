// Broadcast encryption. A scheme is a key encapsulation, and this header adds the payload.
//
// A scheme is a struct with the types PublicKey (which has a field n), MasterKey, SecretKey and
// Header, and these static functions. Users are 1..n. Parts in [brackets] are optional.
//
//   Keys<PublicKey, MasterKey> setup(Index n, [const Options&], Rng&)
//   SecretKey keygen(pk, [prepared], msk, Index i, [Rng&])
//   Encapsulation<Header, Key> encrypt(pk, [prepared], const Set& S, Rng&)
//   Key decrypt(pk, [prepared], sk, Index i, const Set& S, const Header&)
//
// A function receives `prepared` if the scheme has, in the same order, prepare_keygen(pk, msk),
// prepare(pk) or prepare_decrypt(pk, sk, i). Those are timed and reported on their own.
//
// A scheme may add the type Excerpt (which has a field n) and `Excerpt excerpt(pk, Index i)`, which
// copies what user i reads of the public key. decrypt and prepare_decrypt then receive that in
// place of pk, and `receiver_storage` counts only that.
#pragma once

#include <pairbench/pairbench.hpp>
#include <pairbench/prepared.hpp>

namespace pairbench {

// Not a std::pair, which copies both keys if either is written in braces.
template <class PublicKey, class MasterKey>
struct Keys {
  PublicKey pk;
  MasterKey msk;
};

template <class PublicKey, class MasterKey>
struct Convert<Keys<PublicKey, MasterKey>> {
  static Keys<PublicKey, MasterKey> from(const Value& value) {
    auto [pk, msk] = Convert<std::pair<PublicKey, MasterKey>>::from(value);
    return {std::move(pk), std::move(msk)};
  }
  static Value to(Keys<PublicKey, MasterKey> keys) {
    return pair_of(Value::of(std::move(keys.pk)), Value::of(std::move(keys.msk)));
  }
};

// The key is anything that serializes.
template <class Header, class Key = GT>
struct Encapsulation {
  Header header;
  Key key;
};

// The Excerpt of a scheme whose receivers read no public element.
struct UserCount {
  Index n;
  FIELDS(n);
};

// A receiver's excerpt, or the public key that it is yet to be cut from.
struct Published {
  Value value;
};

template <>
struct Convert<Published> {
  static Published from(const Value& value) { return {value}; }
};

}  // namespace pairbench

namespace pairbench::broadcast {

// How recipients are named, and what no scheme should have to check again.
struct NumberedUsers {
  using User = Index;
  using Recipients = Set;

  static void check(const auto& pk, Index i) { require(i >= 1 && i <= pk.n, "no such user"); }
  static void check(const auto& pk, const Set& S) {
    require(S.size() != 0 && S.universe() == pk.n, "the set is empty or is another system's");
  }
  static void check(const auto& pk, Index i, const Set& S) {
    check(pk, S);
    require(S.contains(i), "not a recipient");
  }

  static Bytes encode(const Set& S) { return S.encode(); }
  static Set decode(const auto& pk, ByteView bytes) { return Set::decode(pk.n, bytes); }
};

template <class Scheme, class Naming = NumberedUsers>
struct Hybrid {
  using PublicKey = Scheme::PublicKey;
  using MasterKey = Scheme::MasterKey;
  using SecretKey = Scheme::SecretKey;
  using Header = Scheme::Header;
  using User = Naming::User;
  using Recipients = Naming::Recipients;

  // The header is not the box's associated data, since a recipient may read only part of it.
  struct Ciphertext {
    Header header;
    Bytes box;
    FIELDS(header, box);
  };

  static Keys<PublicKey, MasterKey> setup(Index n, const Options& options, Rng& rng) {
    require(n >= 1, "there must be a user");
    if constexpr (requires { Scheme::setup(n, options, rng); }) {
      return Scheme::setup(n, options, rng);
    } else {
      return Scheme::setup(n, rng);
    }
  }

  static auto excerpt(const PublicKey& pk, const User& i) {
    Naming::check(pk, i);
    return Scheme::excerpt(pk, i);
  }

  // Calls `use` with all that the scheme lets user i read.
  static auto reading(const Published& given, [[maybe_unused]] const User& i, const auto& use) {
    if constexpr (requires { Scheme::excerpt; }) {
      using Excerpt = Scheme::Excerpt;
      if (given.value.is<Excerpt>()) return use(given.value.as<Excerpt>());
      return use(excerpt(given.value.as<PublicKey>(), i));
    } else {
      return use(given.value.as<PublicKey>());
    }
  }

  static auto prepare_decrypt(const Published& given, const SecretKey& sk, const User& i) {
    return reading(given, i, [&](const auto& pk) { return Scheme::prepare_decrypt(pk, sk, i); });
  }

  // `Prepared` is the result of the operation's precomputation, or nothing.
  template <class... Prepared>
  struct With {
    static SecretKey keygen(const PublicKey& pk, const Prepared&... prepared, const MasterKey& msk,
                            const User& i, Rng& rng) {
      Naming::check(pk, i);
      if constexpr (requires { Scheme::keygen(pk, prepared..., msk, i, rng); }) {
        return Scheme::keygen(pk, prepared..., msk, i, rng);
      } else {
        return Scheme::keygen(pk, prepared..., msk, i);
      }
    }

    static Ciphertext encrypt(const PublicKey& pk, const Prepared&... prepared, const Recipients& S,
                              const Bytes& message, Rng& rng) {
      Naming::check(pk, S);
      auto [header, key] = Scheme::encrypt(pk, prepared..., S, rng);
      return {std::move(header), seal(to_bytes(key), message)};
    }

    static Bytes decrypt(const Published& given, const Prepared&... prepared, const SecretKey& sk,
                         const User& i, const Recipients& S, const Ciphertext& ciphertext) {
      const Bytes key = reading(given, i, [&](const auto& pk) {
        Naming::check(pk, i, S);
        return to_bytes(Scheme::decrypt(pk, prepared..., sk, i, S, ciphertext.header));
      });
      return unseal(key, ciphertext.box);
    }
  };

  static Bytes serialize_header(const Ciphertext& ciphertext) {
    return to_bytes(ciphertext.header);
  }

  static Recipients deserialize_recipients(const Published& given, const Wire& wire) {
    if constexpr (requires { Scheme::excerpt; }) {
      using Excerpt = Scheme::Excerpt;
      if (given.value.is<Excerpt>()) return Naming::decode(given.value.as<Excerpt>(), wire.bytes());
    }
    return Naming::decode(given.value.as<PublicKey>(), wire.bytes());
  }

  static void describe(Plugin& plugin) {
    plugin.object<PublicKey>("public_key");
    plugin.object<MasterKey>("master_key");
    plugin.object<SecretKey>("secret_key");
    plugin.object<Ciphertext>("ciphertext");
    plugin.operation("serialize_header", serialize_header);
    plugin.operation("serialize_recipient_set", Naming::encode);
    plugin.operation("deserialize_recipient_set", deserialize_recipients);
    plugin.operation("setup", setup);

    constexpr auto for_keygen = PAIRBENCH_IF_DEFINED(Scheme::prepare_keygen);
    plugin.operation("keygen", preparing<With>(plugin, "prepare_keygen", for_keygen).keygen);
    constexpr auto for_encrypt = PAIRBENCH_IF_DEFINED(Scheme::prepare);
    plugin.operation("encrypt", preparing<With>(plugin, "prepare_encrypt", for_encrypt).encrypt);
    if constexpr (requires { Scheme::excerpt; }) {
      plugin.object<typename Scheme::Excerpt>("excerpt");
      plugin.operation("prepare_excerpt", &excerpt);
    }
    if constexpr (requires { Scheme::prepare_decrypt; }) {
      const auto with = preparing<With>(plugin, "prepare_decrypt", &prepare_decrypt);
      plugin.operation("decrypt", with.decrypt);
    } else {
      plugin.operation("decrypt", With<>::decrypt);
    }
  }
};

}  // namespace pairbench::broadcast

#define BROADCAST_PLUGIN(Scheme) PAIRBENCH_PLUGIN(pairbench::broadcast::Hybrid<Scheme>::describe)
