// Scalars as signed digits, which halve tables and buckets since inverting an element is free.
#pragma once

#include <bit>

#include "pairbench/storage.hpp"

namespace pairbench::backend {

inline std::size_t window_count(std::size_t bits, std::size_t width) { return bits / width + 1; }

// Booth's recoding: digit i is window i, plus the bit below it, minus 2^width if its own top bit
// is set. It lies in -2^(width-1)..2^(width-1), and needs no carry from the other digits.
inline std::int64_t signed_digit(std::span<const Word> integer, std::size_t window,
                                 std::size_t width) {
  const auto word = [&](std::size_t i) { return i < integer.size() ? integer[i] : 0; };
  Word bits = word(0) << 1U;
  if (window != 0) {
    const std::size_t first = window * width - 1;
    bits = word(first / 64) >> (first % 64);
    if (first % 64 != 0) bits |= word(first / 64 + 1) << (64 - first % 64);
  }
  bits &= (Word{2} << width) - 1;
  return static_cast<std::int64_t>((bits + 1) >> 1U) -
         static_cast<std::int64_t>((bits >> width) << width);
}

using Digits = std::vector<int>;

// The non-adjacent form, lowest first: digits are zero or odd, below 2^(width-1) in size, and one
// in width + 1 is not zero. The last is not zero.
inline Digits sparse_digits(std::span<const Word> magnitude, bool negative, std::size_t width) {
  const auto word = [&](std::size_t i) { return i < magnitude.size() ? magnitude[i] : 0; };
  const auto half = static_cast<int>(1U << (width - 1));
  Digits digits(64 * magnitude.size() + 1);
  std::size_t length = 0;
  Word carry = 0;
  for (std::size_t at = 0; at < digits.size();) {
    const Word bits = (word(at / 64) >> (at % 64)) | (word(at / 64 + 1) << 1U << (63 - at % 64));
    // Bits that equal the carry give zeros.
    const auto zeros = static_cast<std::size_t>(std::countr_zero(bits ^ -carry));
    if (zeros + width > 64) {
      at += zeros;
      continue;
    }
    const auto window = static_cast<int>(((bits >> zeros) & ((Word{1} << width) - 1)) + carry);
    carry = window > half ? 1 : 0;
    length = at + zeros + 1;
    digits[length - 1] = (negative ? -1 : 1) * (window - 2 * half * static_cast<int>(carry));
    at += zeros + width;
  }
  digits.resize(length);
  return digits;
}

// Some consecutive scalars as integers.
class Integers {
 public:
  Integers(const ScalarField& field, const Word* scalars, std::size_t count)
      : stride_(field.words), words_(count * stride_) {
    for (std::size_t at = 0; at < words_.size(); at += stride_) {
      field.to_integer(&words_[at], scalars + at);
    }
  }

  std::span<const Word> operator[](std::size_t i) const { return {&words_[i * stride_], stride_}; }

  // The length of the longest.
  std::size_t bits() const {
    std::size_t longest = 0;
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if (words_[at] == 0) continue;
      longest =
          std::max<std::size_t>(longest, 64 * (at % stride_ + 1) - __builtin_clzll(words_[at]));
    }
    return longest;
  }

 private:
  std::size_t stride_;
  std::vector<Word> words_;
};

}  // namespace pairbench::backend
