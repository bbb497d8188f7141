// What the two schemes of Garg, Kumarasubramanian, Sahai and Waters share. Users fill an m × m grid
// row by row, and a header opens for those from `start` on. g generates G1, and q generates G2.
#pragma once

#include <pairbench/tables.hpp>
#include <tracing/family.hpp>

namespace pairbench::grid {

struct PublicKey {
  Index n;
  G1 g;
  G2 q;
  Vector<G1> E;  // g^(r_x)
  Vector<G2> H;  // q^(c_y)
  Vector<GT> G;  // e(g, q)^(alpha_x)
  FIELDS(n, g, q, E, H, G);
};

struct Cell {
  Index x, y;  // row and column, from 0
};

inline Cell cell(Index n, Index i) {
  const Index m = ceil_sqrt(n);
  return {(i - 1) / m, (i - 1) % m};
}

struct MasterKey {
  Vector<Fr> r, c, alpha;
  FIELDS(r, c, alpha);

  // The exponent of a user's key.
  Fr secret(Cell at) const { return alpha[at.x] + r[at.x] * c[at.y]; }
};

// R, R_eta and B have an entry for each row, C and W for each column.
struct Header {
  std::array<Rows<G1>, 2> R, R_eta;
  Rows<GT> B;
  std::array<Rows<G2>, 2> C, W;
  FIELDS(R, R_eta, B, C, W);
};

struct Prepared {
  Table<G1> g;
  Table<G2> q;
  Table<GT> keys;  // any generator of GT
  Tables<G1> E;
  Tables<G2> H;
  Tables<GT> G;
};

inline Keys<PublicKey, MasterKey> setup(Index n, Rng& rng) {
  const Index m = ceil_sqrt(n);
  const G1 g = G1::generator();
  const G2 q = G2::generator();
  MasterKey msk{rng.scalars(m), rng.scalars(m), rng.scalars(m)};
  PublicKey pk{n, g, q, pow(g, msk.r), pow(q, msk.c), pow(e(g, q), msk.alpha)};
  return {std::move(pk), std::move(msk)};
}

inline Prepared prepare(const PublicKey& pk) {
  constexpr Index headers = 16;  // that the tables are sized for
  const Index m = pk.E.size();
  return {.g = Table(pk.g, headers * m),
          .q = Table(pk.q, headers * 4 * m),
          .keys = Table(pk.G[0], headers),
          .E = Tables(pk.E),
          .H = Tables(pk.H),
          .G = Tables(pk.G)};
}

struct Encrypted {
  Header header;
  GT K;
  Vector<Fr> sigma;  // each scheme adds its own elements for these
};

// A broadcast starts at 1, and a probe anywhere in 1..n+1.
inline Encrypted encrypt(const PublicKey& pk, const Prepared& pre, Index start, Rng& rng) {
  const Index m = ceil_sqrt(pk.n);
  const Cell first = cell(pk.n, start);
  const GT K = pow(pre.keys, rng.scalar());
  const Fr eta = rng.scalar(), shift = rng.scalar();
  const std::array v{rng.scalar(), rng.scalar()}, vc{rng.scalar(), rng.scalar()};
  // Columns before the first get this for vc. Only a row whose z is no multiple of v notices.
  const std::array spoiled{vc[0] - shift * v[1], vc[1] + shift * v[0]};

  const Vector<Fr> s = rng.scalars(m);
  std::array z{s * v[0], s * v[1]};
  for (Index x = 0; x <= first.x && x < m; ++x) {
    for (Vector<Fr>& coordinate : z) coordinate.set(x, rng.scalar());
  }
  // In a row before the first, z, sigma and B are unrelated, so it carries nothing.
  Vector<Fr> sigma = z[0] * vc[0] + z[1] * vc[1], blinding = sigma;
  for (Index x = 0; x < first.x; ++x) {
    sigma.set(x, rng.scalar());
    blinding.set(x, rng.scalar());
  }

  Header header;
  header.B = pow(pre.G, blinding) * K;
  for (const Index j : {0, 1}) {
    const Vector<Fr> w = rng.scalars(m);
    Vector<Fr> u(m, vc[j]);
    for (Index y = 0; y < first.y; ++y) u.set(y, spoiled[j]);
    header.R[j] = pow(pre.E, z[j]);
    header.R_eta[j] = pow(pre.E, z[j] * eta);
    header.C[j] = pow(pre.H, u) * pow(pre.q, w * eta);
    header.W[j] = pow(pre.q, w);
  }
  return {std::move(header), K, std::move(sigma)};
}

// B e(R, C) / e(R_eta, W) is K e(g, q)^(sigma secret). The pairs of `unblinding` cancel the rest.
inline GT decrypt(const Header& hdr, Cell own, Pairs unblinding) {
  for (const Index j : {0, 1}) {
    unblinding.emplace_back(hdr.R[j][own.x], hdr.C[j][own.y]);
    unblinding.emplace_back(inverse(hdr.R_eta[j][own.x]), hdr.W[j][own.y]);
  }
  return hdr.B[own.x] * multi_pairing(unblinding);
}

}  // namespace pairbench::grid
