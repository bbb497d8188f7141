// The core of both of Zhandry's schemes (ePrint 2020/954, section 9): identity-based broadcast in
// dual vector spaces. A key has two bits x and a probe two bits y. The key works if its identity is
// in the set S, and x and y share no 1.
//
// <a, b, ...>_1 is the four points g^(a b_0 + b b_1 + ...) for a secret basis b of Fr^4, and
// <...>_2 the same in G2 with the dual basis. F_S(X) is the product of (1 - X/id) over S.
#pragma once

#include <pairbench/lines.hpp>
#include <pairbench/polynomial.hpp>
#include <pairbench/tables.hpp>
#include <tracing/family.hpp>

namespace pairbench::zhandry {

inline constexpr Index dimension = 4;

template <class T>
using Four = std::array<T, dimension>;
using Basis = Four<Four<Fr>>;

template <class Function>
auto each_coordinate(const Function& at) {
  return std::array{at(0), at(1), at(2), at(3)};
}

struct PublicKey {
  GT Z;                // e(g, q)^beta
  Four<G2> q_gamma;    // <gamma>_2
  Four<G1> h;          // <(beta - tau) / gamma>_1
  Four<Vector<G1>> P;  // <gamma^j>_1
  Four<Vector<G1>> J;  // <tau gamma^j>_1
  FIELDS(Z, q_gamma, h, P, J);
};

// What a receiver reads. It has at most v - 1 fellow recipients, and needs a power for each.
struct Excerpt {
  Four<G1> h;
  Four<Vector<G1>> J;
  FIELDS(h, J);
};

struct MasterKey {
  Fr gamma, tau;
  Seed marks;
  Basis b, dual;
  FIELDS(gamma, tau, marks, b, dual);
};

struct Header {
  Four<G2> c1;
  Four<G1> c2;
  FIELDS(c1, c2);
};

// Independent headers with their keys, made together.
struct Encapsulations {
  Four<Vector<G2>> c1;
  Four<Vector<G1>> c2;
  Vector<GT> K;
};

struct Prepared {
  Table<GT> Z;
  Four<Table<G2>> q_gamma;
  Four<SharedBases<G1>> P;
};

using Bits = std::array<bool, 2>;

// A probe's y, by whose keys it lets in.
inline constexpr Bits everyone{false, false}, from_mark{false, true}, after_mark{true, true};

// The one position among `width`, from 0, that an instance can accuse.
inline Index mark(const MasterKey& msk, Index instance, Index width) {
  return Rng(digest("zhandry mark", to_bytes(msk.marks, instance))).below(width);
}

inline Bits key_bits(Index position, Index mark) { return {position <= mark, position < mark}; }

// Gauss-Jordan elimination. A zero pivot is negligible in a random matrix.
inline Basis dual_of(Basis b) {
  Basis inverted;
  for (Index i = 0; i < dimension; ++i) inverted[i][i] = 1;
  for (Index i = 0; i < dimension; ++i) {
    const Fr pivot = inverse(b[i][i]);
    for (Index k = 0; k < dimension; ++k) {
      b[i][k] *= pivot;
      inverted[i][k] *= pivot;
    }
    for (Index row = 0; row < dimension; ++row) {
      if (row == i) continue;
      const Fr factor = b[row][i];
      for (Index k = 0; k < dimension; ++k) {
        b[row][k] -= factor * b[i][k];
        inverted[row][k] -= factor * inverted[i][k];
      }
    }
  }
  return each_coordinate(
      [&](Index i) { return each_coordinate([&](Index k) { return inverted[k][i]; }); });
}

// Many vectors <a_0, a_1, ...> at once: coordinates[i] holds the a_i of all of them.
template <GroupElement G>
Four<Vector<G>> embed(const Table<G>& generator, const Basis& basis,
                      const std::vector<Vector<Fr>>& coordinates) {
  const auto exponents = [&](Index k) {
    Vector<Fr> sum = coordinates[0] * basis[0][k];
    for (Index i = 1; i < coordinates.size(); ++i) sum = sum + coordinates[i] * basis[i][k];
    return sum;
  };
  // Short batches share their inversions if they go as one. Long ones would only be copied.
  constexpr Index long_batch = 256;
  const Index count = coordinates[0].size();
  if (count >= long_batch) {
    return each_coordinate([&](Index k) { return pow(generator, exponents(k)); });
  }
  Vector<Fr> all;
  for (Index k = 0; k < dimension; ++k) all = all.followed_by(exponents(k));
  const Vector<G> points = pow(generator, all);
  return each_coordinate([&](Index k) { return points.slice(k * count, count); });
}

// For sets of at most v identities.
inline Keys<PublicKey, MasterKey> setup(Index v, Rng& rng) {
  const Fr beta = rng.scalar();
  const auto random_row = [&](Index) {
    return each_coordinate([&](Index) { return rng.scalar(); });
  };
  const Basis b = each_coordinate(random_row);
  const MasterKey msk{rng.scalar(), rng.scalar(), rng.seed(), b, dual_of(b)};
  const Table g(G1::generator(), 2 * dimension * (v + 2));
  const Vector<Fr> gammas = powers(msk.gamma, v);
  const Fr log_h = (beta - msk.tau) / msk.gamma;
  PublicKey pk{.Z = pow(e(G1::generator(), G2::generator()), beta),
               .q_gamma = each_coordinate(
                   [&](Index k) { return pow(G2::generator(), msk.gamma * msk.dual[0][k]); }),
               .h = each_coordinate([&](Index k) { return pow(g, log_h * b[0][k]); }),
               .P = embed(g, b, {gammas}),
               .J = embed(g, b, {gammas * msk.tau})};
  return {std::move(pk), msk};
}

struct Seat {
  Index identity;  // never 0
  Bits x;
};

// For each seat, <tau / (1 - gamma/id), x_1 ?, x_2 ?, ?>_2, where each ? is a fresh scalar.
inline Four<Vector<G2>> keygen(const Table<G2>& q, const MasterKey& msk,
                               const std::vector<Seat>& seats, Rng& rng) {
  std::vector<Vector<Fr>> coordinates(dimension, Vector<Fr>(seats.size()));
  for (Index at = 0; at < seats.size(); ++at) {
    const Fr id = seats[at].identity;
    coordinates[0].set(at, msk.tau * id / (id - msk.gamma));
    for (const Index bit : {0, 1}) {
      if (seats[at].x[bit]) coordinates[1 + bit].set(at, rng.scalar());
    }
    coordinates[3].set(at, rng.scalar());
  }
  return embed(q, msk.dual, coordinates);
}

// `together` is the number of headers that one call of `encrypt` will make.
inline Prepared prepare(const PublicKey& pk, Index together) {
  const Index uses = 128 + 2 * together;
  return {Table(pk.Z, uses), each_coordinate([&](Index k) { return Table(pk.q_gamma[k], uses); }),
          each_coordinate([&](Index k) { return SharedBases(pk.P[k], together); })};
}

// c1 = <alpha gamma>_2 and K = Z^alpha. Two sets with one alpha would let outsiders decrypt.
inline Encapsulations complete(const Prepared& pre, const Vector<Fr>& alpha, Four<Vector<G1>> c2) {
  return {each_coordinate([&](Index k) { return pow(pre.q_gamma[k], alpha); }), std::move(c2),
          pow(pre.Z, alpha)};
}

// For each set, c2 = <alpha F_S(gamma)>_1. A random multiple of the product of (X - id) is
// alpha F_S with alpha as its constant term, which saves the inversion.
inline Encapsulations encrypt(const Prepared& pre, const std::vector<Vector<Fr>>& sets, Rng& rng) {
  std::vector<Vector<Fr>> alpha_F;
  Vector<Fr> alpha(sets.size());
  for (Index at = 0; at < sets.size(); ++at) {
    alpha_F.push_back(from_roots(sets[at]) * rng.scalar());
    alpha.set(at, alpha_F[at][0]);
  }
  return complete(pre, alpha,
                  each_coordinate([&](Index k) { return pre.P[k].multi_pow(alpha_F); }));
}

// What a probe needs of its set: F_S(gamma), as a fraction.
struct Probed {
  Fr numerator = 1, denominator = 1;
  Bits y = everyone;
};

inline Probed probed(const MasterKey& msk, const Vector<Fr>& set, Bits y) {
  Probed result{.y = y};
  for (Index at = 0; at < set.size(); ++at) {
    const Fr id = set[at];
    result.numerator *= id - msk.gamma;
    result.denominator *= id;
  }
  return result;
}

// For each set, c2 = <alpha F_S(gamma), y_1 ?, y_2 ?>_1, which only the master key can make.
inline Encapsulations probe(const Prepared& pre, const Table<G1>& g, const MasterKey& msk,
                            const std::vector<Probed>& sets, Rng& rng) {
  Vector<Fr> alpha(sets.size());
  std::vector<Vector<Fr>> coordinates(3, alpha);
  for (Index at = 0; at < sets.size(); ++at) {
    const Fr scale = rng.scalar();
    alpha.set(at, scale * sets[at].denominator);
    coordinates[0].set(at, scale * sets[at].numerator);
    for (const Index bit : {0, 1}) {
      if (sets[at].y[bit]) coordinates[1 + bit].set(at, rng.scalar());
    }
  }
  return complete(pre, alpha, embed(g, msk.b, coordinates));
}

inline Excerpt excerpt(const PublicKey& pk, Index v) {
  return {pk.h, each_coordinate([&](Index k) { return pk.J[k].slice(0, v - 1); })};
}

// With F for the other recipients, W = h <tau (1 - F(gamma)) / gamma>_1, and then
// K = e(W, c1) e(c2, key). The key is its points, or their stored lines.
template <class Point>
GT decrypt(const Excerpt& pk, const Four<Point>& key, const Vector<Fr>& others, const Header& hdr) {
  const Vector<Fr> multiple_of_F = from_roots(others);
  const Vector<Fr> quotient = multiple_of_F.slice(1, others.size()) * -inverse(multiple_of_F[0]);
  Pairs pairs;
  FixedPairs stored;
  for (Index k = 0; k < dimension; ++k) {
    const G1 W = pk.h[k] * multi_pow(pk.J[k].slice(0, others.size()), quotient);
    pairs.emplace_back(W, hdr.c1[k]);
    if constexpr (std::same_as<Point, Lines>) {
      stored.emplace_back(hdr.c2[k], &key[k]);
    } else {
      pairs.emplace_back(hdr.c2[k], key[k]);
    }
  }
  return multi_pairing(pairs, stored);
}

// The identities offset + j of these users, leaving out user `except`.
template <class Users>
Vector<Fr> identities(const Users& users, Index offset = 0, Index except = tracing::nobody) {
  std::vector<Fr> ids;
  ids.reserve(users.size());
  for (const Index j : users) {
    if (j != except) ids.emplace_back(offset + j);
  }
  return Vector<Fr>(ids);
}

// One of several vectors that are kept by coordinate.
template <class Array>
auto vector_at(const Four<Array>& vectors, Index at) {
  return each_coordinate([&](Index k) { return vectors[k][at]; });
}

}  // namespace pairbench::zhandry
