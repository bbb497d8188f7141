// Zhandry's scheme after risk mitigation and user expansion: T blocks of B users, and D copies of
// each block. Every (block, copy) is an instance of the core in zhandry.hpp, with its own
// identities and mark. A header uses one copy of all blocks.
#include <map>
#include <tracing/zhandry.hpp>
using namespace pairbench;
using zhandry::Bits;
using zhandry::Four;

struct Zha20 {
  struct Layout {
    Index n, B, D;

    Index T() const {
      require(B != 0 && D != 0, "there are no instances");
      return ceil_div(n, B);
    }
  };
  struct PublicKey : Layout {
    zhandry::PublicKey core;
    FIELDS(n, B, D, core);
  };
  struct Excerpt : Layout {
    zhandry::Excerpt core;
    FIELDS(n, B, D, core);
  };
  struct SecretKey {
    Four<Vector<G2>> keys;  // one for each copy
    FIELDS(keys);
  };
  struct Header {
    Index d;
    Four<Rows<G2>> c1;
    Four<Rows<G1>> c2;
    std::vector<Digest> wraps;  // K, masked by each block's key
    FIELDS(d, c1, c2, wraps);
  };
  using MasterKey = zhandry::MasterKey;
  using Prepared = zhandry::Prepared;
  using Sealed = Encapsulation<Header, Digest>;
  using Tracer = tracing::Tracer<Sealed>;

  // A user who is marked in none of the copies cannot be traced.
  static constexpr bool risky = true;

  // floor(n^a) for a = "p/q". In floating point, a million to the 2/3 falls short of 10,000.
  static Index floor_power(Index n, const std::string& a) {
    const auto raised = [](Index base, Index exponent) {
      unsigned __int128 result = 1;
      while (exponent-- != 0) result *= base;
      return result;
    };
    const Index slash = a.find('/');
    const Index p = std::stoul(a), q = slash == a.npos ? 1 : std::stoul(a.substr(slash + 1));
    Index root = 1;
    while (raised(root + 1, q) <= raised(n, p)) ++root;
    return root;
  }

  static Index block_of(const Layout& pk, Index i) {
    require(pk.B != 0, "blocks are empty");
    return (i - 1) / pk.B;
  }
  static std::span<const Index> members(const Layout& pk, const Set& S, Index block) {
    return S.between(block * pk.B + 1, (block + 1) * pk.B);
  }
  // In copy d, user i has this plus i as its identity.
  static Index offset(const Layout& pk, Index d) { return d * pk.T() * pk.B; }
  static Index mark(const PublicKey& pk, const MasterKey& msk, Index block, Index d) {
    return zhandry::mark(msk, d * pk.T() + block, pk.B);
  }

  static Digest masked(Digest value, const GT& block_key) {
    const Digest mask = digest("zha20 wrap", to_bytes(block_key));
    for (Index at = 0; at < value.size(); ++at) value[at] ^= mask[at];
    return value;
  }

  // Blocks before `first_block` wrap a random value in place of K.
  static Sealed wrap(zhandry::Encapsulations blocks, Index d, Index first_block, Rng& rng) {
    const Digest K = rng.seed();
    Header header{.d = d, .c1 = {}, .c2 = {}, .wraps = {}};
    std::ranges::move(blocks.c1, header.c1.begin());
    std::ranges::move(blocks.c2, header.c2.begin());
    for (Index block = 0; block < blocks.K.size(); ++block) {
      header.wraps.push_back(masked(block < first_block ? rng.seed() : K, blocks.K[block]));
    }
    return {std::move(header), K};
  }

  static Keys<PublicKey, MasterKey> setup(Index n, const Options& options, Rng& rng) {
    const Index B = ceil_div(n, floor_power(n, options.get<std::string>("a", "2/3")));
    auto [core, msk] = zhandry::setup(B, rng);
    return {{{n, B, options.get<Index>("repeat", 1) * B}, std::move(core)}, msk};
  }

  static Table<G2> prepare_keygen(const PublicKey& pk, const MasterKey&) {
    return Table(G2::generator(), Table<G2>::default_uses + 16 * pk.D);
  }

  static SecretKey keygen(const PublicKey& pk, const Table<G2>& q, const MasterKey& msk, Index i,
                          Rng& rng) {
    const Index block = block_of(pk, i), position = (i - 1) % pk.B;
    std::vector<zhandry::Seat> seats;
    seats.reserve(pk.D);
    for (Index d = 0; d < pk.D; ++d) {
      seats.push_back({offset(pk, d) + i, zhandry::key_bits(position, mark(pk, msk, block, d))});
    }
    return {zhandry::keygen(q, msk, seats, rng)};
  }

  static Prepared prepare(const PublicKey& pk) { return zhandry::prepare(pk.core, pk.T()); }

  static Sealed encrypt(const PublicKey& pk, const Prepared& pre, const Set& S, Rng& rng) {
    const Index T = pk.T(), d = rng.below(pk.D);
    std::vector<Vector<Fr>> sets;
    sets.reserve(T);
    for (Index block = 0; block < T; ++block) {
      sets.push_back(zhandry::identities(members(pk, S, block), offset(pk, d)));
    }
    return wrap(zhandry::encrypt(pre, sets, rng), d, 0, rng);
  }

  static Excerpt excerpt(const PublicKey& pk, Index) {
    return {Layout(pk), zhandry::excerpt(pk.core, pk.B)};
  }

  static Digest decrypt(const Excerpt& pk, const SecretKey& sk, Index i, const Set& S,
                        const Header& hdr) {
    require(hdr.d < pk.D && hdr.wraps.size() == pk.T(), "the header is another system's");
    const Index block = block_of(pk, i);
    const Vector<Fr> others = zhandry::identities(members(pk, S, block), offset(pk, hdr.d), i);
    const zhandry::Header own{zhandry::vector_at(hdr.c1, block), zhandry::vector_at(hdr.c2, block)};
    return masked(hdr.wraps[block],
                  zhandry::decrypt(pk.core, zhandry::vector_at(sk.keys, hdr.d), others, own));
  }

  static Index search_points(const PublicKey& pk, const Set& S) {
    return tracing::bisection_points(pk.T()) + 2 * std::min(pk.B, S.size());
  }

  // First the block, by bisection. Then, among its marked recipients, the one whose key matters
  // most in the copies that mark it.
  static Tracer::Finding search(const PublicKey& pk, const Prepared& pre, const MasterKey& msk,
                                const Set& S, Tracer& tracer, Rng& rng) {
    const auto g = std::make_shared<const Table<G1>>(G1::generator(), 128 * pk.T());
    // Opens for the blocks after `target`, and for those in it whom y lets in.
    const auto probe = [&, g](Index target, Index d, Bits y) {
      std::vector<zhandry::Probed> sets;
      for (Index block = 0; block < pk.T(); ++block) {
        const Vector<Fr> set = zhandry::identities(members(pk, S, block), offset(pk, d));
        sets.push_back(zhandry::probed(msk, set, block == target ? y : zhandry::everyone));
      }
      return wrap(zhandry::probe(pre, *g, msk, sets, rng), d, target, rng);
    };
    const Index block = tracer.bisect(
        pk.T(), [&](Index target) { return probe(target, rng.below(pk.D), zhandry::everyone); });

    std::map<Index, std::vector<Index>> copies_marking;
    for (Index d = 0; d < pk.D; ++d) {
      const Index user = block * pk.B + mark(pk, msk, block, d) + 1;
      if (S.contains(user)) copies_marking[user].push_back(d);
    }
    Tracer::Finding best;
    Index largest_drop = 0;
    for (const auto& [user, marking] : copies_marking) {
      const auto in_copies = [&, &copies = marking](Bits y) {
        return [=, &rng] { return probe(block, copies[rng.below(copies.size())], y); };
      };
      Tracer::Suspect suspect{user, in_copies(zhandry::from_mark), in_copies(zhandry::after_mark)};
      const Index with = tracer.successes(suspect.with);
      const Index without = tracer.successes(suspect.without);
      if (with > without + largest_drop) {
        largest_drop = with - without;
        best = std::move(suspect);
      }
    }
    return best;
  }
};

TRACING_PLUGIN(Zha20);
