// BGW05, section 3.2: A instances of the special case, with B users each, that share the powers
// and the sender's t. User i sits in row a (from 0) and column b (from 1).
#include <broadcast/family.hpp>
#include <pairbench/lines.hpp>
using namespace pairbench;

struct Bgw05General {
  struct PublicKey {
    Index n, B;
    Powers<G1> g;
    Powers<G2> q;
    Vector<G1> v;
    FIELDS(n, B, g, q, v);
  };
  struct MasterKey {
    Vector<Fr> gamma;
    FIELDS(gamma);
  };
  struct SecretKey {
    G1 d;
    FIELDS(d);
  };
  struct Excerpt {
    Index n, B;
    Vector<G1> g;  // g_(b+1) to g_(b+B)
    G2 q_b;
    FIELDS(n, B, g, q_b);
  };
  struct Header {
    G2 C0;
    Rows<G1> C;
    FIELDS(C0, C);
  };
  struct Prepared {
    Table<G2> q;
    Table<GT> Z;
    ColumnTable<G1> columns;
  };

  struct Cell {
    Index a, b;
  };
  static Cell cell(Index B, Index i) {
    require(B != 0, "rows are empty");
    return {(i - 1) / B, (i - 1) % B + 1};
  }

  static Keys<PublicKey, MasterKey> setup(Index n, const Options& options, Rng& rng) {
    const Index B = options.get("row_length", floor_sqrt(n));
    const Fr alpha = rng.scalar();
    MasterKey msk{rng.scalars(ceil_div(n, B))};
    // Whoever holds g_(B+1) can open every header.
    PublicKey pk{.n = n,
                 .B = B,
                 .g = powers(G1::generator(), alpha, {.last = 2 * B, .omit = B + 1}),
                 .q = powers(G2::generator(), alpha, {.last = B}),
                 .v = pow(G1::generator(), msk.gamma)};
    return {std::move(pk), std::move(msk)};
  }

  static SecretKey keygen(const PublicKey& pk, const MasterKey& msk, Index i) {
    const auto [a, b] = cell(pk.B, i);
    return {pow(pk.g[b], msk.gamma[a])};
  }

  // Z = e(g_(B+1), q). In every row, column j contributes g_(B+1-j).
  static Prepared prepare(const PublicKey& pk) {
    const auto mirrored = [&](Index j) { return pk.B + 1 - j; };
    return {Table(pk.q[0]), Table(e(pk.g[pk.B], pk.q[1])),
            ColumnTable(select(pk.g, Set::all(pk.B), mirrored))};
  }

  static Encapsulation<Header> encrypt(const PublicKey& pk, const Prepared& pre, const Set& S,
                                       Rng& rng) {
    const Fr t = rng.scalar();
    return {.header = {pow(pre.q, t), pow(pk.v * pre.columns.row_products(S), t)},
            .key = pow(pre.Z, t)};
  }

  static Excerpt excerpt(const PublicKey& pk, Index i) {
    const Index b = cell(pk.B, i).b;
    return {pk.n, pk.B, pk.g.slice(b + 1, pk.B), pk.q[b]};
  }

  static Lines prepare_decrypt(const Excerpt& own, const SecretKey&, Index) {
    return Lines(own.q_b);
  }

  // As in the special case, within the user's row. Its own term is the omitted power.
  static GT decrypt(const Excerpt& own, const Lines& q_b, const SecretKey& sk, Index i,
                    const Set& S, const Header& hdr) {
    const Index a = cell(own.B, i).a, last = (a + 1) * own.B;
    const G1 D = product(own.g, S.between(a * own.B + 1, last), [&](Index j) { return last - j; });
    return multi_pairing({{inverse(sk.d * D), hdr.C0}}, {{hdr.C[a], &q_b}});
  }
};

BROADCAST_PLUGIN(Bgw05General);
