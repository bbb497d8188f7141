// Zhandry's risky scheme: one instance of the core in zhandry.hpp, in which user i has identity i.
// A setup can accuse only its mark, one secret user in n.
#include <tracing/zhandry.hpp>
using namespace pairbench;

struct Zha20Risky {
  struct PublicKey {
    Index n;
    zhandry::PublicKey core;
    FIELDS(n, core);
  };
  struct SecretKey {
    zhandry::Four<G2> key;
    FIELDS(key);
  };
  struct Excerpt {
    Index n;
    zhandry::Excerpt core;
    FIELDS(n, core);
  };
  using MasterKey = zhandry::MasterKey;
  using Header = zhandry::Header;
  using Prepared = zhandry::Prepared;
  using Tracer = tracing::Tracer<Encapsulation<Header>>;

  static constexpr bool risky = true;

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    auto [core, msk] = zhandry::setup(n, rng);
    return {{n, std::move(core)}, msk};
  }

  static Table<G2> prepare_keygen(const PublicKey&, const MasterKey&) {
    return Table(G2::generator());
  }

  static SecretKey keygen(const PublicKey& pk, const Table<G2>& q, const MasterKey& msk, Index i,
                          Rng& rng) {
    const zhandry::Bits x = zhandry::key_bits(i - 1, zhandry::mark(msk, 0, pk.n));
    return {zhandry::vector_at(zhandry::keygen(q, msk, {{i, x}}, rng), 0)};
  }

  static Prepared prepare(const PublicKey& pk) { return zhandry::prepare(pk.core, 1); }

  static Encapsulation<Header> only(const zhandry::Encapsulations& made) {
    return {.header = {zhandry::vector_at(made.c1, 0), zhandry::vector_at(made.c2, 0)},
            .key = made.K[0]};
  }

  static Encapsulation<Header> encrypt(const PublicKey&, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    return only(zhandry::encrypt(pre, {zhandry::identities(S)}, rng));
  }

  static Excerpt excerpt(const PublicKey& pk, Index) {
    return {pk.n, zhandry::excerpt(pk.core, pk.n)};
  }

  static zhandry::Four<Lines> prepare_decrypt(const Excerpt&, const SecretKey& sk, Index) {
    return zhandry::each_coordinate([&](Index k) { return Lines(sk.key[k]); });
  }

  static GT decrypt(const Excerpt& pk, const zhandry::Four<Lines>& key, const SecretKey&, Index i,
                    const Set& S, const Header& hdr) {
    return zhandry::decrypt(pk.core, key, zhandry::identities(S, 0, i), hdr);
  }

  static Index search_points(const PublicKey&, const Set&) { return 0; }

  // The mark is the only possible suspect.
  static Tracer::Finding search(const PublicKey& pk, const Prepared& pre, const MasterKey& msk,
                                const Set& S, Tracer&, Rng& rng) {
    const Index marked = zhandry::mark(msk, 0, pk.n) + 1;
    if (!S.contains(marked)) return std::nullopt;
    const Table g(G1::generator());
    zhandry::Probed set = zhandry::probed(msk, zhandry::identities(S), zhandry::everyone);
    const auto probe = [&](zhandry::Bits y) {
      set.y = y;
      return [&pre, &msk, &rng, g, set] { return only(zhandry::probe(pre, g, msk, {set}, rng)); };
    };
    return Tracer::Suspect{marked, probe(zhandry::from_mark), probe(zhandry::after_mark)};
  }
};

TRACING_PLUGIN(Zha20Risky);
