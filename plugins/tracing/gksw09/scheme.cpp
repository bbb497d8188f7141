// GKSW09: private linear broadcast encryption. Every header is for all users, so it traces but
// cannot revoke. The grid is in grid.hpp.
#include <tracing/grid.hpp>
using namespace pairbench;

struct Gksw09 {
  using PublicKey = grid::PublicKey;
  using MasterKey = grid::MasterKey;
  using Prepared = grid::Prepared;
  struct SecretKey {
    G2 d;
    FIELDS(d);
  };
  using Excerpt = UserCount;
  struct Header {
    grid::Header grid;
    Rows<G1> A;
    FIELDS(grid, A);
  };
  using Tracer = tracing::Tracer<Encapsulation<Header>>;

  static constexpr bool revokes = false;

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) { return grid::setup(n, rng); }

  static Table<G2> prepare_keygen(const PublicKey& pk, const MasterKey&) { return Table(pk.q); }

  static SecretKey keygen(const PublicKey& pk, const Table<G2>& q, const MasterKey& msk, Index i) {
    return {pow(q, msk.secret(grid::cell(pk.n, i)))};
  }

  static Prepared prepare(const PublicKey& pk) { return grid::prepare(pk); }

  static Encapsulation<Header> probe(const PublicKey& pk, const Prepared& pre, const Set& S,
                                     Index start, Rng& rng) {
    require(S.size() == pk.n, "this scheme broadcasts to everyone");
    auto [header, K, sigma] = grid::encrypt(pk, pre, start, rng);
    return {.header = {std::move(header), pow(pre.g, sigma)}, .key = K};
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    return probe(pk, pre, S, 1, rng);
  }

  static Excerpt excerpt(const PublicKey& pk, Index) { return {pk.n}; }

  static GT decrypt(const Excerpt& pk, const SecretKey& sk, Index i, const Set&,
                    const Header& hdr) {
    const grid::Cell own = grid::cell(pk.n, i);
    return grid::decrypt(hdr.grid, own, {{inverse(hdr.A[own.x]), sk.d}});
  }

  static Index search_points(const PublicKey&, const Set& S) {
    return tracing::bisection_points(S.size());
  }

  static Tracer::Finding search(const PublicKey& pk, const Prepared& pre, const Set& S,
                                Tracer& tracer, Rng& rng) {
    return tracer.bisect_users(S, [&](Index start) { return probe(pk, pre, S, start, rng); });
  }
};

TRACING_PLUGIN(Gksw09);
