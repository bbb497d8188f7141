// Montgomery multiplication in two halves, so that a sum of two products is reduced only once.
#pragma once

#include "../integer.hpp"

namespace pairbench::backend::supersingular {

inline constexpr std::size_t most_order_bits = 8192;
// An order, and a cofactor of one word.
inline constexpr std::size_t most_words = most_order_bits / 64 + 1;

// A product, or a sum of two, in a form that only its Multiplier knows.
struct alignas(64) Product {
  std::array<Word, 5 * most_words> words;
};

// Operands and results are as many words as the modulus, and below it.
class Multiplier {
 public:
  Multiplier() = default;
  Multiplier(const Multiplier&) = delete;
  Multiplier& operator=(const Multiplier&) = delete;
  virtual ~Multiplier() = default;

  virtual std::size_t radix_bits() const = 0;
  virtual void square(Product& out, const Word* a) const = 0;
  virtual void multiply(Product& out, const Word* a, const Word* b) const = 0;
  // `out` is another object than `addend`.
  virtual void multiply_add(Product& out, const Word* a, const Word* b,
                            const Product& addend) const = 0;
  // Divides by the radix. The product is used up.
  virtual void reduce(Word* out, Product& product) const = 0;
};

std::unique_ptr<Multiplier> gmp_multiplier(const mpz_class& modulus);
// On x86-64 only, and each for its level of arithmetic.
std::unique_ptr<Multiplier> avx512_multiplier(const mpz_class& modulus);
std::unique_ptr<Multiplier> ifma_multiplier(const mpz_class& modulus);
std::unique_ptr<Multiplier> emulated_ifma_multiplier(const mpz_class& modulus);

// The factor that Montgomery's reduction needs: -1/modulus, modulo 2^bits.
inline mpz_class minus_inverse(const mpz_class& modulus, std::size_t bits) {
  const mpz_class radix = mpz_class(1) << bits;
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), modulus.get_mpz_t(), radix.get_mpz_t());
  return radix - inverse;
}

// `value` is one word longer than the modulus, and only a few times as large.
inline void subtract_until_reduced(Word* out, Word* value, std::span<const Word> modulus) {
  const auto n = static_cast<mp_size_t>(modulus.size());
  while (value[n] != 0 || mpn_cmp(value, modulus.data(), n) >= 0) {
    value[n] -= mpn_sub_n(value, value, modulus.data(), n);
  }
  mpn_copyi(out, value, n);
}

}  // namespace pairbench::backend::supersingular
