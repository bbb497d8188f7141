// Rows of 52-bit digits. IFMA adds either half of a product: the low one belongs to the product's
// own column, and the high one to the next.
#if defined(__x86_64__)
#include "vector_multiplier.hpp"

namespace pairbench::backend::supersingular {
namespace {

// A lane holds 2^12 halves. A column takes two a digit from each of two products, and from q·p.
static_assert(6 * vector_digits * vectors_for(64 * most_words, 52) < 4096);

// Moved up by 0 to 8 places: r for the low halves with the other factor's digit r, and r + 1 for
// the high ones, so that both land in the same vector of columns.
template <class Instructions>
class IfmaRow {
 public:
  static constexpr std::size_t digit_bits = 52;
  static constexpr bool exact_digits = true;  // the instructions ignore higher bits

  AVX512 IfmaRow(const Expanded& factor, std::size_t vector) {
#pragma GCC unroll 9
    for (std::size_t r = 0; r <= vector_digits; ++r) moved_[r] = factor.moved(vector, r);
  }

  AVX512 void add_products(Lanes* columns, const Expanded& other, std::size_t first,
                           std::size_t end) const {
    for (std::size_t t = first; t < end; ++t) {
      columns[t] = plus_products<16>(columns[t], other.digits(t));
    }
  }

  // A doubled digit would be too long, so the products of distinct digits are doubled as a sum.
  AVX512 static void square(Lanes* columns, const Expanded& x, std::size_t size) {
    for (std::size_t i = 0; i <= size; ++i) {
      const IfmaRow row(x, i);
      if (i > 1) row.add_products(columns + i, x, 0, i - 1);
      if (i > 0) columns[2 * i - 1] = row.plus_products<8>(columns[2 * i - 1], x.digits(i - 1));
      if (i < size) columns[2 * i] = row.plus_products<0>(columns[2 * i], x.digits(i));
    }
    for (std::size_t i = 0; i < size; ++i) {
      const Lanes digits = x.moved(i, 0);
      const Lanes low = Instructions::add_low(Lanes{}, digits, digits);
      const Lanes high = Instructions::add_high(Lanes{}, digits, digits);
      columns[2 * i] += columns[2 * i] + interleaved(low, high, 0);
      columns[2 * i + 1] += columns[2 * i + 1] + interleaved(low, high, 4);
    }
  }

 private:
  // With the row's digits that lie above each of `digits`, which start `distance` places below it.
  // From a distance of 16, that is all of them.
  template <int distance>
  AVX512 Lanes plus_products(Lanes low, const Word* digits) const {
    Lanes high{};  // a sum of its own halves the chain of dependent instructions
#pragma GCC unroll 8
    for (int r = 0; r < (distance == 0 ? 4 : 8); ++r) {
      const Lanes digit = Lanes{} + digits[r];
      low = Instructions::add_low(low, above(moved_[r], 2 * r - distance), digit);
      high = Instructions::add_high(high, above(moved_[r + 1], 2 * r + 1 - distance), digit);
    }
    return low + high;
  }

  AVX512 static Lanes above(Lanes digits, int lane) {
    if (lane < 0) return digits;
    const auto kept = static_cast<__mmask8>(0xFEU << static_cast<unsigned>(lane));
    return Lanes(_mm512_maskz_mov_epi64(kept, __m512i(digits)));
  }

  // Four lanes of each, from `first` on.
  AVX512 static Lanes interleaved(Lanes even, Lanes odd, Word first) {
    const Lanes places = first + lane_numbers / 2 + lane_numbers % 2 * vector_digits;
    return Lanes(_mm512_permutex2var_epi64(__m512i(even), __m512i(places), __m512i(odd)));
  }

  Lanes moved_[vector_digits + 1];  // std::array would drop the type's attributes
};

}  // namespace

std::unique_ptr<Multiplier> ifma_multiplier(const mpz_class& modulus) {
  return std::make_unique<VectorMultiplier<IfmaRow<avx512::Ifma>>>(modulus);
}

std::unique_ptr<Multiplier> emulated_ifma_multiplier(const mpz_class& modulus) {
  return std::make_unique<VectorMultiplier<IfmaRow<avx512::EmulatedIfma>>>(modulus);
}

}  // namespace pairbench::backend::supersingular

#endif
