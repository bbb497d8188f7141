#include "inverse.hpp"

#include <gmp.h>

#include <array>

namespace pairbench::backend {

void invert_integer(Word* out, const Word* integer, std::span<const Word> prime) {
  const auto size = static_cast<mp_size_t>(prime.size());
  // GMP destroys its operands, and wants a spare word.
  std::array<Word, 7> value{}, modulus{}, divisor{}, cofactor{};
  std::copy_n(integer, size, value.begin());
  std::ranges::copy(prime, modulus.begin());
  mp_size_t length = 0;
  if (mpn_zero_p(integer, size) == 0) {
    mpn_gcdext(divisor.data(), cofactor.data(), &length, value.data(), size, modulus.data(), size);
  }
  std::fill(std::copy_n(cofactor.begin(), std::abs(length), out), out + size, 0);
  if (length < 0) mpn_sub_n(out, prime.data(), out, size);
}

}  // namespace pairbench::backend
