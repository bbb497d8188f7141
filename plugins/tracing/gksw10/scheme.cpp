// GKSW10: augmented broadcast encryption, which traces and revokes. The grid is in grid.hpp. A key
// is tied to its column y by u_y, which only the T of a row with that recipient cancels.
#include <tracing/grid.hpp>
using namespace pairbench;

struct Gksw10 {
  struct PublicKey : grid::PublicKey {
    Vector<G1> u;
    FIELDS(n, g, q, E, H, G, u);
  };
  struct MasterKey {
    grid::MasterKey grid;
    Vector<Fr> log_u;
    FIELDS(grid, log_u);
  };
  struct SecretKey {
    Vector<G1> d;
    G2 q_delta;
    FIELDS(d, q_delta);
  };
  using Excerpt = UserCount;
  struct Header {
    grid::Header grid;
    Rows<G2> A;
    Rows<G1> T;
    FIELDS(grid, A, T);
  };
  struct Generators {
    Table<G1> g;
    Table<G2> q;
  };
  struct Prepared {
    grid::Prepared grid;
    ColumnTable<G1> u;
  };
  using Tracer = tracing::Tracer<Encapsulation<Header>>;

  static Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
    auto [pk, msk] = grid::setup(n, rng);
    Vector<Fr> log_u = rng.scalars(ceil_sqrt(n));
    Vector<G1> u = pow(pk.g, log_u);
    return {{std::move(pk), std::move(u)}, {std::move(msk), std::move(log_u)}};
  }

  static Generators prepare_keygen(const PublicKey& pk, const MasterKey&) {
    return {Table(pk.g, Table<G1>::default_uses + 16 * pk.u.size()), Table(pk.q)};
  }

  // d_j = u_j^delta, and d_y also carries g^secret.
  static SecretKey keygen(const PublicKey& pk, const Generators& pre, const MasterKey& msk, Index i,
                          Rng& rng) {
    const grid::Cell own = grid::cell(pk.n, i);
    const Fr delta = rng.scalar();
    Vector<Fr> log_d = msk.log_u * delta;
    log_d.set(own.y, log_d[own.y] + msk.grid.secret(own));
    return {pow(pre.g, log_d), pow(pre.q, delta)};
  }

  static Prepared prepare(const PublicKey& pk) { return {grid::prepare(pk), ColumnTable(pk.u)}; }

  // For each row, the product of the u_y of the recipients in that row. The last may hold no user.
  static Vector<G1> row_products(const PublicKey& pk, const Prepared& pre, const Set& S) {
    const Vector<G1> used = pre.u.row_products(S);
    return used.followed_by(Vector<G1>(pk.u.size() - used.size()));
  }

  static Encapsulation<Header> probe(const PublicKey& pk, const Prepared& pre, const Vector<G1>& U,
                                     Index start, Rng& rng) {
    auto [header, K, sigma] = grid::encrypt(pk, pre.grid, start, rng);
    return {.header = {std::move(header), pow(pre.grid.q, sigma), pow(U, sigma)}, .key = K};
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    return probe(pk, pre, row_products(pk, pre, S), 1, rng);
  }

  static Excerpt excerpt(const PublicKey& pk, Index) { return {pk.n}; }

  static GT decrypt(const Excerpt& pk, const SecretKey& sk, Index i, const Set& S,
                    const Header& hdr) {
    const grid::Cell own = grid::cell(pk.n, i);
    const Index first = i - own.y;
    const G1 D = product(sk.d, S.between(first, first + ceil_sqrt(pk.n) - 1),
                         [&](Index j) { return j - first; });
    return grid::decrypt(hdr.grid, own, {{hdr.T[own.x], sk.q_delta}, {inverse(D), hdr.A[own.x]}});
  }

  static Index search_points(const PublicKey&, const Set& S) {
    return tracing::bisection_points(S.size());
  }

  static Tracer::Finding search(const PublicKey& pk, const Prepared& pre, const Set& S,
                                Tracer& tracer, Rng& rng) {
    return tracer.bisect_users(S, [&, U = row_products(pk, pre, S)](Index start) {
      return probe(pk, pre, U, start, rng);
    });
  }
};

TRACING_PLUGIN(Gksw10);
