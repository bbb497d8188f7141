// Arithmetic modulo a prime p, in eight lanes.
//
// Whole limbs make the Montgomery radix 2^excess times that of the stored numbers. Nothing is
// converted: a product of two stored numbers is right if 2^excess is shared out among its factors.
// The radix is over 16p, so sums of a few numbers need no reduction before they are multiplied.
#pragma once

#include "adder.hpp"
#include "limbs.hpp"

namespace pairbench::backend::avx512 {

template <class Limb, std::size_t stored_words>
class PrimeLanes {
 public:
  static constexpr std::size_t words = stored_words;
  static constexpr std::size_t count = ceil_div(64 * words, Limb::bits);
  static constexpr unsigned excess = count * Limb::bits - 64 * words;
  static_assert(excess >= 4);
  using Number = Limbs<count>;
  using Base = PrimeLanes;

  AVX512 explicit PrimeLanes(const StoredField& stored) {
    load(p_, in_every_lane(stored.modulus.data()).data(), 0);
    twice_p_ = p_ + p_;
    // Newton's iteration doubles the number of right bits, from 3.
    Word inverse = stored.modulus[0];
    for (int round = 0; round < 5; ++round) inverse *= 2 - inverse * stored.modulus[0];
    minus_inverse_ = broadcast(-inverse & Limb::mask);
    for (std::size_t i = 0; i < count; ++i) {
      multiples_.at[i] = p_.at[i] * (Lanes{0, 1, 2, 3, 4, 5, 6, 7} - 2);
    }
  }

  const Base& base() const { return *this; }
  const Number& p() const { return p_; }
  const Number& twice_p() const { return twice_p_; }

  AVX512 [[gnu::noinline]] static void load(Number& out, const Word* const* numbers,
                                            std::size_t offset) {
    out = recut<64, Limb::bits, count>(load_words<words>(numbers, offset));
  }

  // For a between -4p and 3p. The top limb nearly always tells which multiple of p to add.
  AVX512_INLINE Number reduced(const Number& a) const {
    const Lanes top = p_.at[count - 1];
    Lanes place{};
    UNROLLED for (Word times = 0; times < 6; ++times) {
      place = choose(is_less(a.at[count - 1], 2 * top - times * top), broadcast(times + 1), place);
    }
    Number sum;
    UNROLLED for (std::size_t i = 0; i < count; ++i) {
      sum.at[i] = a.at[i] + Lanes(_mm512_maskz_permutexvar_epi64(0xFF, __m512i(place),
                                                                 __m512i(multiples_.at[i])));
    }
    sum = factor(sum);
    if (_mm512_cmpge_epu64_mask(__m512i(sum.at[count - 1]), __m512i(top)) != 0) [[unlikely]] {
      return reduce_exactly(Number(sum));  // a copy, so that the sum can stay in registers
    }
    return sum;
  }

  // Reduces a, and stores it.
  AVX512 [[gnu::noinline]] void store(Word* const* numbers, std::size_t offset, Number& a) const {
    const Number least = reduced(a);
    a = least;
    store_words(numbers, offset, recut<Limb::bits, 64, words>(least));
  }

  // Makes a number that is not negative fit to be a factor, and multiplies it by 2^shift.
  template <unsigned shift = 0>
  AVX512_INLINE static Number factor(const Number& a) {
    return carried<Limb::bits, shift>(a);
  }

  // A product is carried, and below p + ab/radix. It may be written over a factor.
  AVX512 [[gnu::noinline]] void multiply(Number& out, const Number& a, const Number& b) const {
    Limbs<2 * count> columns{};
    UNROLLED for (std::size_t i = 0; i < count; ++i) {
      add_row(columns.at + i, a, b.at[i]);
      clear_column(columns.at + i);
    }
    out = upper_half(columns);
  }

  // ab + cd, for one reduction.
  AVX512 [[gnu::noinline]] void multiply_twice(Number& out, const Number& a, const Number& b,
                                               const Number& c, const Number& d) const {
    Limbs<2 * count> columns{};
    UNROLLED for (std::size_t i = 0; i < count; ++i) {
      add_row(columns.at + i, a, b.at[i]);
      add_row(columns.at + i, c, d.at[i]);
      clear_column(columns.at + i);
    }
    out = upper_half(columns);
  }

  // a²·2^shift.
  template <unsigned shift>
  AVX512_INLINE void square(Number& out, const Number& a) const {
    if constexpr (shift < 2) {
      square_columns<shift % 2>(out, a);
    } else {
      square_columns<shift % 2>(out, factor<shift / 2>(a));
    }
  }

 private:
  AVX512_INLINE static void add_row(Lanes* columns, const Number& a, Lanes limb) {
    UNROLLED for (std::size_t j = 0; j < count; ++j) Limb::add_product(columns + j, limb, a.at[j]);
  }

  AVX512_INLINE void clear_column(Lanes* columns) const {
    // Without this, the compiler copies the operands to the stack instead of reading them again.
    asm volatile("" ::: "memory");
    const Lanes times = Limb::low_product(columns[0], minus_inverse_);
    Limb::clear(columns, times, p_.at[0]);
    UNROLLED for (std::size_t j = 1; j < count; ++j) {
      Limb::add_product(columns + j, times, p_.at[j]);
    }
  }

  AVX512_INLINE static Number upper_half(const Limbs<2 * count>& columns) {
    Number upper;
    UNROLLED for (std::size_t i = 0; i < count; ++i) upper.at[i] = columns.at[count + i];
    return factor(upper);
  }

  template <unsigned shift>
  AVX512 [[gnu::noinline]] void square_columns(Number& out, const Number& a) const {
    Limbs<2 * count> columns{};
    if constexpr (Limb::bits + shift < 32) {
      // A doubled limb is still a factor, so the rows can fill the reduction's waits.
      UNROLLED for (std::size_t i = 0; i < count; ++i) {
        const Lanes limb = a.at[i] << shift;
        Limb::add_product(columns.at + 2 * i, limb, a.at[i]);
        UNROLLED for (std::size_t j = i + 1; j < count; ++j) {
          Limb::add_product(columns.at + i + j, limb + limb, a.at[j]);
        }
        clear_column(columns.at + i);
      }
    } else {
      static_assert(shift == 0);
      UNROLLED for (std::size_t i = 0; i < count; ++i) {
        UNROLLED for (std::size_t j = 0; j < i; ++j) {
          Limb::add_product(columns.at + i + j, a.at[i], a.at[j]);
        }
      }
      columns = columns + columns;
      UNROLLED for (std::size_t i = 0; i < count; ++i) {
        Limb::add_product(columns.at + 2 * i, a.at[i], a.at[i]);
      }
      UNROLLED for (std::size_t i = 0; i < count; ++i) clear_column(columns.at + i);
    }
    out = upper_half(columns);
  }

  // For a carried number between -p and 2p.
  AVX512 [[gnu::noinline]] Number reduce_exactly(const Number& a) const {
    const Number more = factor(a + p_);
    const Number less = factor(a - p_);
    const __mmask8 negative = is_less(a.at[count - 1], Lanes{});
    const __mmask8 below_p = is_less(less.at[count - 1], Lanes{});
    return choose(negative, more, choose(below_p, a, less));
  }

  Number p_;
  Number twice_p_;
  Number multiples_;  // (j - 2)·p in lane j
  Lanes minus_inverse_;
};

}  // namespace pairbench::backend::avx512
