// Rows of digits so short that AVX-512F gives their whole product.
#if defined(__x86_64__)
#include "vector_multiplier.hpp"

namespace pairbench::backend::supersingular {
namespace {

// Compilers would spend an instruction on the broadcast.
AVX512 inline Lanes times(Lanes digits, const Word& digit) {
  Lanes product;
  asm("vpmuludq %2%{1to8%}, %1, %0" : "=v"(product) : "v"(digits), "m"(digit));
  return product;
}

// Moved up by 0 to 7 places: once for each digit in a vector of the other factor.
template <std::size_t bits>
class ShortRow {
 public:
  static constexpr std::size_t digit_bits = bits;
  static constexpr bool exact_digits = false;

  AVX512 ShortRow(const Expanded& factor, std::size_t vector) {
#pragma GCC unroll 8
    for (std::size_t r = 0; r < vector_digits; ++r) moved_[r] = factor.moved(vector, r);
  }

  AVX512 void add_products(Lanes* columns, const Expanded& other, std::size_t first,
                           std::size_t end) const {
    for (std::size_t t = first; t < end; ++t) {
      Lanes sum = columns[t];
#pragma GCC unroll 8
      for (std::size_t r = 0; r < vector_digits; ++r) sum += times(moved_[r], other.digits(t)[r]);
      columns[t] = sum;
    }
  }

  AVX512 static void square(Lanes* columns, const Expanded& x, std::size_t size) {
    for (std::size_t i = 0; i <= size; ++i) {
      ShortRow row(x, i);
#pragma GCC unroll 8
      for (Lanes& digits : row.moved_) digits += digits;
      if (i > 1) row.add_products(columns + i, x, 0, i - 1);
      if (i > 0) columns[2 * i - 1] += row.diagonal<8, 8>(x.digits(i - 1));
      if (i < size) columns[2 * i] += row.diagonal<0, 4>(x.digits(i));
    }
  }

 private:
  // For a doubled row near a square's diagonal. Digit r meets itself in lane 2r - `distance`: that
  // lane counts once, and those below it belong to another row.
  template <int distance, int count>
  AVX512 Lanes diagonal(const Word* digits) const {
    Lanes sum{};
#pragma GCC unroll 8
    for (int r = 0; r < count; ++r) {
      const int same = 2 * r - distance;
      Lanes weighted = moved_[r];
      if (same >= 0) {
        const Lanes halved = {same == 0, 0, same == 2, 0, same == 4, 0, same == 6, 0};
        const auto kept = static_cast<__mmask8>(0xFFU << static_cast<unsigned>(same));
        weighted = Lanes(_mm512_maskz_srlv_epi64(kept, __m512i(weighted), __m512i(halved)));
      }
      sum += times(weighted, digits[r]);
    }
    return sum;
  }

  Lanes moved_[vector_digits];  // std::array would drop the type's attributes
};

}  // namespace

std::unique_ptr<Multiplier> avx512_multiplier(const mpz_class& modulus) {
  // A lane holds fewer than 256 products of 28-bit digits, and a column of a sum has two a digit.
  if (2 * vector_digits * vectors_for(mpz_sizeinbase(modulus.get_mpz_t(), 2), 28) < 256) {
    return std::make_unique<VectorMultiplier<ShortRow<28>>>(modulus);
  }
  return std::make_unique<VectorMultiplier<ShortRow<27>>>(modulus);
}

}  // namespace pairbench::backend::supersingular

#endif
