// Garg, Kolonelos, Policharla and Wang, section 6.2: Construction 1 with a proof that the encryptor
// knows the logarithm of Γ, bound to the universe and to all of the ciphertext.
//
// That proof says nothing of c1..c8, and a wrong one makes the key depend on the quorum. So here
// all of a header comes from a seed that the key unmasks, and whoever combines makes it again.
#include <threshold/_silent/cipher.hpp>
using namespace pairbench;
using namespace pairbench::silent;

// A member only hashes c1..c8, so they stay encoded until somebody combines.
template <class K>
struct EncodedLock {
  Bytes bytes;

  friend void write(Writer& out, const EncodedLock& lock) { out.raw(lock.bytes); }
  friend void read(Reader& in, EncodedLock& lock) {
    const ByteView view = in.raw(2 * K::space().encoded_bytes + 6 * Dual<K>::space().encoded_bytes);
    lock.bytes.assign(view.begin(), view.end());
  }
};

template <class K>
struct ProvenHeader {
  Index t = 0;
  Dual<K> Gamma;
  EncodedLock<K> c;
  Seed masked_seed{};
  Knowledge proof;
  FIELDS(t, Gamma, c, masked_seed, proof);

  Lock<K> lock() const { return from_bytes<Lock<K>>(Wire(c.bytes)); }
  const Members& members(const auto& ak) const { return ak.members; }
  Bytes bound(const Bytes& label) const { return to_bytes(t, Gamma, c, masked_seed, label); }
};

// It is its own inverse.
Seed masked(Seed seed, const Bytes& key) {
  std::ranges::transform(seed, digest("pairbench silent seed", key), seed.begin(), std::bit_xor());
  return seed;
}

template <class K>
struct SteCca : Cipher<Slots<K>, ProvenHeader<K>> {
  using Base = Cipher<Slots<K>, ProvenHeader<K>>;
  using Sent = Base::Sent;
  using Shares = std::vector<typename Base::Share>;

  struct Seeded {
    ProvenHeader<K> header;  // without its proof
    Fr gamma;
    Bytes key;
  };

  // What makes a universe's headers. Senders and combiners both hold it.
  struct Headers {
    K C;
    Vector<K> shifted;  // [τ^d] for the threshold t, at t - 1
    Locksmith<K> tables;

    Headers(const EncryptionKey<K>& ek, const Reference<K>& crs)
        : C(ek.C),
          shifted(crs.P.slice(crs.shift(ek.k, 1), ek.k)),
          tables(Base::prepare_encrypt(ek, crs)) {}

    Seeded from(const Seed& seed, Index t) const {
      require(t >= 1 && t <= shifted.size(),
              "the threshold must lie between 1 and the number of members");
      Rng coins(digest("pairbench silent coins", to_bytes(C, t, seed)));
      const Fr gamma = coins.scalar();
      const Coins s = Coins::draw(coins);
      const PlainHeader<K> plain =
          Base::header(tables, t, gamma, s, tables.head(s, shifted[t - 1]));
      const Bytes key = tables.key(s);
      return {{t, plain.Gamma, {to_bytes(plain.c)}, masked(seed, key), {}}, gamma, key};
    }
  };

  static Bytes context(const EncryptionKey<K>& ek, const Sent& ct) {
    return to_bytes(std::string("ciphertext"), ek.C, ct.header.t, ct.header.c,
                    ct.header.masked_seed, ct.label, digest("pairbench silent box", ct.box));
  }

  static Headers prepare_encrypt(const EncryptionKey<K>& ek, const Reference<K>& crs) {
    return {ek, crs};
  }

  static Sent encrypt(const EncryptionKey<K>& ek, const Headers& headers,
                      const Reference<K>& /*crs*/, Index t, const Bytes& label,
                      const Bytes& message, Rng& rng) {
    const auto [header, gamma, key] = headers.from(rng.seed(), t);
    Sent ct = Base::sealed(header, key, label, message);
    ct.header.proof = Knowledge::of(headers.tables.q, header.Gamma, gamma, context(ek, ct), rng);
    return ct;
  }

  static Table<Dual<K>> prepare_verify_ciphertext(const EncryptionKey<K>& /*ek*/,
                                                  const Reference<K>& crs) {
    return Table(crs.Q[0]);
  }

  static bool verify_ciphertext(const EncryptionKey<K>& ek, const Table<Dual<K>>& q,
                                const Sent& ct) {
    return ct.header.t >= 1 && ct.header.t <= ek.k &&
           ct.header.proof.holds(q, ct.header.Gamma, context(ek, ct));
  }

  // C is the product of the hints' A = F·pk^z.
  static Headers prepare_combine(const AggregationKey<K>& ak, const Reference<K>& crs) {
    const Vector<Fr> z = crs.domain.z.gather(after_dummy(ak.members.members()));
    return {{ak.n, ak.members.size(), product(ak.F) * weigh(ak.pk, z), crs.Z}, crs};
  }
  static constexpr auto prepare_combine_cached = prepare_combine;

  // The masked seed is made again too, so only the true key passes, even from unchecked shares.
  static Bytes combine_cached(const Witness<K>& found, const Headers& headers, const Sent& ct,
                              const Shares& shares) {
    const Bytes key = Base::key(found, ct, shares);
    const Bytes bound = ct.header.bound(ct.label);
    const Seeded again = headers.from(masked(ct.header.masked_seed, key), ct.header.t);
    require(again.header.bound(ct.label) == bound, "the header is not the one that its seed gives");
    return unseal(key, ct.box, bound);
  }

  static Bytes combine(const AggregationKey<K>& ak, const Headers& headers, const Reference<K>& crs,
                       const Sent& ct, const Signers& S, const Shares& shares) {
    return combine_cached(Base::witness(ak, crs, ct, S), headers, ct, shares);
  }

  static Index threshold(const AggregationKey<K>& /*ak*/, const auto&... rest) {
    return committee::last_of_type<Sent>(rest...).header.t;
  }
};

template <class K>
void describe(Plugin& plugin) {
  describe_silent_cipher<SteCca<K>>(plugin);
}

SILENT_PLUGIN(describe);
