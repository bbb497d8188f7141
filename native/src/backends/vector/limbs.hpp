// Eight integers side by side, each cut into limbs that leave their words room for carries.
#pragma once

#include <array>

#include "../avx512.hpp"
#include "adder.hpp"

#define UNROLLED _Pragma("GCC unroll 32")
#define AVX512_INLINE AVX512 [[gnu::always_inline]] inline

namespace pairbench::backend::avx512 {

using SignedLanes [[gnu::vector_size(64)]] = std::int64_t;

// Limbs are signed. They are *carried* if all but the last lie in 0..2^bits - 1.
template <std::size_t count>
struct alignas(64) Limbs {
  Lanes at[count];
};

AVX512_INLINE Lanes broadcast(Word word) { return Lanes{} + word; }
AVX512_INLINE Lanes signed_shift(Lanes a, unsigned bits) { return Lanes(SignedLanes(a) >> bits); }
AVX512_INLINE Lanes choose(__mmask8 mask, Lanes if_set, Lanes if_clear) {
  return Lanes(_mm512_mask_blend_epi64(mask, __m512i(if_clear), __m512i(if_set)));
}
AVX512_INLINE __mmask8 is_less(Lanes a, Lanes b) {
  return _mm512_cmplt_epi64_mask(__m512i(a), __m512i(b));
}

// A kind of limb says how a product of two joins the columns of a longer product.

// With AVX-512F alone, a whole product of limbs goes to one column.
template <unsigned width>
struct NarrowLimb {
  static constexpr unsigned bits = width;
  static constexpr Word mask = (Word{1} << bits) - 1;

  AVX512_INLINE static void add_product(Lanes* column, Lanes a, Lanes b) {
    Lanes sum = column[0] + multiply_halves(a, b);
    asm("" : "+v"(sum));  // or the compiler puts off all sums, and runs out of registers
    column[0] = sum;
  }
  AVX512_INLINE static Lanes low_product(Lanes a, Lanes b) { return multiply_halves(a, b) & mask; }
  // Adds a product that makes the column a multiple of 2^bits, and carries it into the next.
  AVX512_INLINE static void clear(Lanes* column, Lanes a, Lanes b) {
    column[1] += (column[0] + multiply_halves(a, b)) >> bits;
  }
};

template <class Instructions>
struct WideLimb {
  static constexpr unsigned bits = 52;
  static constexpr Word mask = (Word{1} << bits) - 1;

  AVX512_INLINE static void add_product(Lanes* column, Lanes a, Lanes b) {
    column[0] = Instructions::add_low(column[0], a, b);
    column[1] = Instructions::add_high(column[1], a, b);
  }
  AVX512_INLINE static Lanes low_product(Lanes a, Lanes b) {
    return Instructions::add_low(Lanes{}, a, b);
  }
  // The product's low half only rounds the column up, so it is not computed.
  AVX512_INLINE static void clear(Lanes* column, Lanes a, Lanes b) {
    column[1] = Instructions::add_high(column[1] + ((column[0] + mask) >> bits), a, b);
  }
};

template <std::size_t count>
AVX512_INLINE Limbs<count> operator+(const Limbs<count>& a, const Limbs<count>& b) {
  Limbs<count> sum;
  UNROLLED for (std::size_t i = 0; i < count; ++i) sum.at[i] = a.at[i] + b.at[i];
  return sum;
}

template <std::size_t count>
AVX512_INLINE Limbs<count> operator-(const Limbs<count>& a, const Limbs<count>& b) {
  Limbs<count> difference;
  UNROLLED for (std::size_t i = 0; i < count; ++i) difference.at[i] = a.at[i] - b.at[i];
  return difference;
}

template <std::size_t count>
AVX512_INLINE Limbs<count> operator*(const Limbs<count>& a, Word small) {
  Limbs<count> product;
  UNROLLED for (std::size_t i = 0; i < count; ++i) product.at[i] = a.at[i] * small;
  return product;
}

template <std::size_t count>
AVX512_INLINE Limbs<count> choose(__mmask8 mask, const Limbs<count>& if_set,
                                  const Limbs<count>& if_clear) {
  Limbs<count> chosen;
  UNROLLED for (std::size_t i = 0; i < count; ++i) {
    chosen.at[i] = choose(mask, if_set.at[i], if_clear.at[i]);
  }
  return chosen;
}

// -a in the lanes of the mask, and a in the others.
template <std::size_t count>
AVX512_INLINE Limbs<count> negated_in(__mmask8 mask, const Limbs<count>& a) {
  Limbs<count> result;
  UNROLLED for (std::size_t i = 0; i < count; ++i) {
    const auto limb = __m512i(a.at[i]);
    result.at[i] = Lanes(_mm512_mask_sub_epi64(limb, mask, __m512i{}, limb));
  }
  return result;
}

// The carried form of a·2^shift.
template <unsigned bits, unsigned shift = 0, std::size_t count>
AVX512_INLINE Limbs<count> carried(const Limbs<count>& a) {
  constexpr Word mask = (Word{1} << bits) - 1;
  Limbs<count> result;
  Lanes carry{};
  UNROLLED for (std::size_t i = 0; i + 1 < count; ++i) {
    // A limb is at most 16 times its carried size.
    if constexpr (bits + shift + 4 < 63) {
      const Lanes sum = (a.at[i] << shift) + carry;
      result.at[i] = sum & mask;
      carry = signed_shift(sum, bits);
    } else {
      const Lanes sum = ((a.at[i] << shift) & mask) + carry;
      result.at[i] = sum & mask;
      carry = signed_shift(sum, bits) + signed_shift(a.at[i], bits - shift);
    }
  }
  result.at[count - 1] = (a.at[count - 1] << shift) + carry;
  return result;
}

// The same integers, from carried limbs of one width to those of another.
template <unsigned from, unsigned to, std::size_t to_count, std::size_t from_count>
AVX512_INLINE Limbs<to_count> recut(const Limbs<from_count>& a) {
  Limbs<to_count> result;
  UNROLLED for (std::size_t i = 0; i < to_count; ++i) {
    const std::size_t first = i * to;
    Lanes limb = a.at[first / from] >> (first % from);
    UNROLLED for (std::size_t more = 1; more <= (to + from - 1) / from; ++more) {
      const std::size_t j = first / from + more;
      if (j < from_count && j * from < first + to) limb |= a.at[j] << (j * from - first);
    }
    result.at[i] = limb & (~Word{0} >> (64 - to));
  }
  return result;
}

inline std::array<const Word*, lane_count> in_every_lane(const Word* number) {
  std::array<const Word*, lane_count> numbers{};
  numbers.fill(number);
  return numbers;
}

// Two words of every second lane's number, from lane `first` on.
AVX512_INLINE __m512i load_pairs(const Word* const* numbers, std::size_t first, std::size_t at) {
  using Pair = const __m128i*;
  __m512i pairs = _mm512_maskz_broadcast_i64x2(0xFF, _mm_loadu_si128(Pair(numbers[first] + at)));
  UNROLLED for (std::size_t i = 2; i < lane_count; i += 2) {
    pairs = _mm512_mask_broadcast_i64x2(pairs, static_cast<__mmask8>(3U << i),
                                        _mm_loadu_si128(Pair(numbers[first + i] + at)));
  }
  return pairs;
}

AVX512_INLINE void store_pairs(Word* const* numbers, std::size_t first, std::size_t at,
                               __m512i pairs) {
  using Pair = __m128i*;
  _mm_storeu_si128(Pair(numbers[first] + at), _mm512_maskz_extracti64x2_epi64(0xFF, pairs, 0));
  _mm_storeu_si128(Pair(numbers[first + 2] + at), _mm512_maskz_extracti64x2_epi64(0xFF, pairs, 1));
  _mm_storeu_si128(Pair(numbers[first + 4] + at), _mm512_maskz_extracti64x2_epi64(0xFF, pairs, 2));
  _mm_storeu_si128(Pair(numbers[first + 6] + at), _mm512_maskz_extracti64x2_epi64(0xFF, pairs, 3));
}

// Lane i gets the words from numbers[i] + offset. This is far quicker than gather instructions.
template <std::size_t words>
AVX512_INLINE Limbs<words> load_words(const Word* const* numbers, std::size_t offset) {
  Limbs<words> result;
  UNROLLED for (std::size_t i = 0; i < words; i += 2) {
    const __m512i even = load_pairs(numbers, 0, offset + i);
    const __m512i odd = load_pairs(numbers, 1, offset + i);
    result.at[i] = Lanes(_mm512_maskz_unpacklo_epi64(0xFF, even, odd));
    result.at[i + 1] = Lanes(_mm512_maskz_unpackhi_epi64(0xFF, even, odd));
  }
  return result;
}

template <std::size_t words>
AVX512_INLINE void store_words(Word* const* numbers, std::size_t offset, const Limbs<words>& a) {
  UNROLLED for (std::size_t i = 0; i < words; i += 2) {
    const auto low = __m512i(a.at[i]);
    const auto high = __m512i(a.at[i + 1]);
    store_pairs(numbers, 0, offset + i, _mm512_maskz_unpacklo_epi64(0xFF, low, high));
    store_pairs(numbers, 1, offset + i, _mm512_maskz_unpackhi_epi64(0xFF, low, high));
  }
}

}  // namespace pairbench::backend::avx512
