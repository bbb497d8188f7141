#include "glv.hpp"

#include "integer.hpp"

namespace pairbench::backend {

// Two short pairs (a, b) with a + b·λ = 0 mod r, from which all such pairs are made.
struct GlvLattice::Basis {
  std::array<mpz_class, 2> a;
  std::array<mpz_class, 2> b;
  // The coordinates of (1, 0) in this basis, with `fraction_bits` after the point.
  std::array<mpz_class, 2> unit;
  std::size_t fraction_bits;
};

// Euclid's algorithm on (r, λ) gives such pairs, and the two around √r are short.
GlvLattice::GlvLattice(std::span<const Word> order, std::span<const Word> lambda) {
  const mpz_class r = integer_of(order.data(), order.size());
  std::array<mpz_class, 2> a = {r, integer_of(lambda.data(), lambda.size())};
  std::array<mpz_class, 2> b = {0, -1};
  while (a[1] * a[1] >= r) {
    const mpz_class quotient = a[0] / a[1];
    a = {a[1], a[0] - quotient * a[1]};
    b = {b[1], b[0] - quotient * b[1]};
  }
  const mpz_class determinant = a[0] * b[1] - a[1] * b[0];
  const std::size_t bits = 64 * (order.size() + 1);
  basis_ = new Basis{a, b, {(b[1] << bits) / determinant, (-b[0] << bits) / determinant}, bits};
}

GlvLattice::~GlvLattice() { delete basis_; }

// Subtracts from (k, 0) a lattice point near it.
SplitScalar GlvLattice::split(std::span<const Word> integer) const {
  const auto& [a, b, unit, fraction_bits] = *basis_;
  // Kept, as allocating them would take longer than the arithmetic.
  thread_local mpz_class k, coordinate, low, high;
  mpz_import(k.get_mpz_t(), integer.size(), -1, sizeof(Word), 0, 0, integer.data());
  low = k;
  high = 0;
  for (const std::size_t i : {0, 1}) {
    coordinate = k * unit[i];
    coordinate >>= fraction_bits - 1;
    ++coordinate;  // rounds to the nearest
    coordinate >>= 1;
    mpz_submul(low.get_mpz_t(), coordinate.get_mpz_t(), a[i].get_mpz_t());
    mpz_submul(high.get_mpz_t(), coordinate.get_mpz_t(), b[i].get_mpz_t());
  }
  return {{words_of(low), words_of(high)}, {low < 0, high < 0}};
}

}  // namespace pairbench::backend
