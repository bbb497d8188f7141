// Products of digits, eight at a time. A 64-bit lane sums a whole column of them without a carry,
// and the reduction is two half products, so no step waits for the one before it.
//
// A Product is the columns. The radix R is a whole number of vectors, and above 4 times the
// modulus.
#pragma once

#include <bit>
#include <cstring>

#include "../avx512.hpp"
#include "multiplier.hpp"

namespace pairbench::backend::supersingular {

using avx512::Lanes;

inline constexpr std::size_t vector_digits = 8;
inline constexpr Lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};

constexpr std::size_t vectors_for(std::size_t bits, std::size_t digit_bits) {
  return ceil_div(bits + 2, vector_digits * digit_bits);
}
inline constexpr std::size_t most_vectors = vectors_for(64 * most_words, 27);
static_assert(2 * most_vectors * sizeof(Lanes) <= sizeof(Product));

// A number's digits, with a vector of zeros before and after them.
struct alignas(64) Expanded {
  std::array<Word, (most_vectors + 2) * vector_digits> padded;

  const Word* digits(std::size_t vector) const { return &padded[(vector + 1) * vector_digits]; }
  Lanes* vectors() { return reinterpret_cast<Lanes*>(&padded[vector_digits]); }

  // One vector of the number, after that has been moved up by some places.
  AVX512 Lanes moved(std::size_t vector, std::size_t places) const {
    return *reinterpret_cast<const avx512::UnalignedLanes*>(digits(vector) - places);
  }
};

// The eight lanes that start `offset` lanes into `low`, and go on in `high`.
template <int offset>
AVX512 inline Lanes window(Lanes low, Lanes high) {
  return Lanes(_mm512_maskz_alignr_epi64(0xFF, __m512i(high), __m512i(low), offset));
}

AVX512 inline Lanes permuted(Lanes values, Lanes places) {
  return Lanes(_mm512_maskz_permutexvar_epi64(0xFF, __m512i(places), __m512i(values)));
}

// A Row is one vector of a factor, ready to meet the digits of another. It has:
//   digit_bits, and exact_digits: whether a factor's digits must not exceed that;
//   Row(factor, vector), for vector <= the factor's size;
//   add_products(columns, other, first, end), which adds the row times the other factor's vector t
//     to columns[t], for first <= t < end;
//   static square(columns, x, size), onto columns that are zero.
template <class Row>
class VectorMultiplier final : public Multiplier {
 public:
  AVX512 explicit VectorMultiplier(const mpz_class& modulus)
      : modulus_(words_of(modulus)),
        vectors_(vectors_for(mpz_sizeinbase(modulus.get_mpz_t(), 2), digit_bits)) {
    expand(expanded_modulus_, modulus_);
    expand(minus_inverse_, words_of(minus_inverse(modulus, radix_bits())));
  }

  std::size_t radix_bits() const override { return vectors_ * vector_digits * digit_bits; }

  AVX512 void square(Product& out, const Word* a) const override {
    Expanded x;
    expand(x, {a, modulus_.size()});
    Row::square(clear(columns_of(out), 2 * vectors_), x, vectors_);
  }

  AVX512 void multiply(Product& out, const Word* a, const Word* b) const override {
    add_product(clear(columns_of(out), 2 * vectors_), a, b);
  }

  AVX512 void multiply_add(Product& out, const Word* a, const Word* b,
                           const Product& addend) const override {
    std::copy_n(addend.words.begin(), 2 * vectors_ * vector_digits, out.words.begin());
    add_product(columns_of(out), a, b);
  }

  // With q = -T/p modulo R, the result is (T + q·p)/R.
  AVX512 void reduce(Word* out, Product& product) const override {
    const std::size_t size = vectors_;
    Lanes* columns = columns_of(product);
    Expanded low, q;
    if constexpr (Row::exact_digits) {
      carry_fully(low.vectors(), columns, size);
    } else {
      carry(columns, columns, 2 * size);  // which also makes room for q·p
      carry(low.vectors(), columns, size);
    }
    clear(q.vectors(), size);
    for (std::size_t i = 0; i < size; ++i) {
      Row(minus_inverse_, i).add_products(q.vectors() + i, low, 0, size - i);
    }
    if constexpr (Row::exact_digits) {
      carry_fully(q.vectors(), q.vectors(), size);
    } else {
      carry(q.vectors(), q.vectors(), size);
      carry(q.vectors(), q.vectors(), size);
    }
    for (std::size_t i = 0; i <= size; ++i) {
      Row(expanded_modulus_, i).add_products(columns + i, q, i < size ? size - 1 - i : 0, size);
    }
    // The low half is a multiple of R, so its two highest columns, rounded, give its carry.
    const Lanes top = columns[size - 1];
    const Word rounded = top[7] + (top[6] >> digit_bits) + digit_mask / 2;
    columns[size] += Lanes{rounded >> digit_bits};
    collapse(out, columns + size);
  }

 private:
  static constexpr std::size_t digit_bits = Row::digit_bits;
  static constexpr Word digit_mask = (Word{1} << digit_bits) - 1;
  // Eight digits are as many bytes as one has bits.
  static constexpr std::size_t vector_bytes = digit_bits;

  static Lanes* columns_of(Product& product) {
    return reinterpret_cast<Lanes*>(product.words.data());
  }

  AVX512 static Lanes* clear(Lanes* columns, std::size_t size) {
    std::fill_n(reinterpret_cast<Word*>(columns), size * vector_digits, 0);
    return columns;
  }

  // Moves each column's excess to the next, and drops that of the last. Twice is enough to bring
  // any columns within 2^11 of a digit's range. Returns whether all of them are digits now.
  AVX512 static bool carry(Lanes* out, const Lanes* columns, std::size_t size) {
    Lanes before{}, seen{};
    for (std::size_t i = 0; i < size; ++i) {
      const Lanes excess = columns[i] >> digit_bits;
      seen |= out[i] = (columns[i] & digit_mask) + window<7>(before, excess);
      before = excess;
    }
    return _mm512_test_epi64_mask(__m512i(seen), __m512i(Lanes{} + ~digit_mask)) == 0;
  }

  AVX512 static void carry_fully(Lanes* out, const Lanes* columns, std::size_t size) {
    while (!carry(out, columns, size)) columns = out;
  }

  // Each lane takes four 16-bit pieces, from the one in which its digit starts.
  AVX512 void expand(Expanded& out, std::span<const Word> number) const {
    const Lanes first_bits = lane_numbers * digit_bits;
    const Lanes pieces = (first_bits / 16) * 0x0001000100010001 + 0x0003000200010000;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(number.data());
    const std::size_t size = vectors_;
    Lanes* vectors = out.vectors();
    vectors[-1] = vectors[size] = Lanes{};
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t start = std::min(i * vector_bytes, number.size_bytes());
      const Word present = (Word{1} << std::min(number.size_bytes() - start, vector_bytes)) - 1;
      const __m512i chunk = _mm512_maskz_loadu_epi8(present, bytes + start);
      const auto spread = Lanes(_mm512_permutexvar_epi16(__m512i(pieces), chunk));
      vectors[i] = (spread >> (first_bits % 16)) & digit_mask;
    }
  }

  AVX512 void collapse(Word* out, Lanes* columns) const {
    const std::size_t size = vectors_;
    if constexpr (!Row::exact_digits) carry(columns, columns, size);  // one is never enough
    carry_fully(columns, columns, size);

    std::array<Word, most_words + 2 * vector_digits> number;
    auto* bytes = reinterpret_cast<std::uint8_t*>(number.data());
    const Lanes first_digits = lane_numbers * 64 / digit_bits;
    const Lanes skipped = lane_numbers * 64 % digit_bits;
    for (std::size_t i = 0; i < size; ++i) {
      const Lanes digits = columns[i];
      Lanes runs = digits | window<1>(digits, Lanes{}) << digit_bits;  // 64 bits from each digit on
      if constexpr (2 * digit_bits < 64) runs |= window<2>(digits, Lanes{}) << (2 * digit_bits);
      const Lanes words = permuted(runs, first_digits) >> skipped | permuted(runs, first_digits + 1)
                                                                        << (digit_bits - skipped);
      std::memcpy(bytes + i * vector_bytes, &words, std::bit_ceil(vector_bytes));
    }
    // What a store leaves beyond its digits is overwritten. The radix may end inside the modulus's
    // last word, and one more is read.
    std::fill_n(bytes + size * vector_bytes, 2 * sizeof(Word), 0);
    subtract_until_reduced(out, number.data(), modulus_);
  }

  AVX512 void add_product(Lanes* columns, const Word* a, const Word* b) const {
    Expanded x, y;
    expand(x, {a, modulus_.size()});
    expand(y, {b, modulus_.size()});
    for (std::size_t i = 0, size = vectors_; i <= size; ++i) {
      Row(x, i).add_products(columns + i, y, 0, size);
    }
  }

  std::vector<Word> modulus_;
  std::size_t vectors_;
  Expanded expanded_modulus_;
  Expanded minus_inverse_;  // modulo R
};

}  // namespace pairbench::backend::supersingular
