#include "wide_field.hpp"

#include "../arithmetic.hpp"

namespace pairbench::backend::supersingular {
namespace {

std::unique_ptr<Multiplier> choose_multiplier(const mpz_class& modulus) {
#if defined(__x86_64__)
  constexpr std::size_t fewest_vector_bits = 768;  // below that, GMP is faster
  if (mpz_sizeinbase(modulus.get_mpz_t(), 2) >= fewest_vector_bits) {
    if (arithmetic() == Arithmetic::avx512) return avx512_multiplier(modulus);
    if (arithmetic() == Arithmetic::ifma) return ifma_multiplier(modulus);
    if (arithmetic() == Arithmetic::ifma_emulated) return emulated_ifma_multiplier(modulus);
  }
#endif
  return gmp_multiplier(modulus);
}

}  // namespace

WideField::WideField(const mpz_class& modulus)
    : integer_modulus_(modulus),
      modulus_(words_of(modulus)),
      limbs_(static_cast<mp_size_t>(modulus_.size())),
      multiplier_(choose_multiplier(modulus)),
      unit_(words_of(1, words())) {
  const auto radix_power = [&](std::size_t exponent) {
    return words_of((mpz_class(1) << (exponent * multiplier_->radix_bits())) % modulus, words());
  };
  one_ = radix_power(1);
  radix_squared_ = radix_power(2);
  radix_cubed_ = radix_power(3);
}

void WideField::add(Word* out, const Word* a, const Word* b) const {
  if (mpn_add_n(out, a, b, limbs_) != 0 || mpn_cmp(out, modulus_.data(), limbs_) >= 0) {
    mpn_sub_n(out, out, modulus_.data(), limbs_);
  }
}

void WideField::subtract(Word* out, const Word* a, const Word* b) const {
  if (mpn_sub_n(out, a, b, limbs_) != 0) mpn_add_n(out, out, modulus_.data(), limbs_);
}

void WideField::negate(Word* out, const Word* a) const {
  if (is_zero(a)) return clear(out);
  mpn_sub_n(out, modulus_.data(), a, limbs_);
}

void WideField::multiply(Word* out, const Word* a, const Word* b) const {
  Product product;
  multiplier_->multiply(product, a, b);
  multiplier_->reduce(out, product);
}

void WideField::square(Word* out, const Word* a) const {
  Product product;
  multiplier_->square(product, a);
  multiplier_->reduce(out, product);
}

void WideField::sum_of_products(Word* out, const Word* a, const Word* b, const Word* c,
                                const Word* d) const {
  Product first, sum;
  multiplier_->multiply(first, a, b);
  multiplier_->multiply_add(sum, c, d, first);
  multiplier_->reduce(out, sum);
}

void WideField::invert(Word* out, const Word* a) const {
  require(!is_zero(a), "zero has no inverse");
  // GMP overwrites both operands, and wants a spare word after each.
  std::array<Word, max_words + 1> value, modulus, divisor, cofactor;
  copy(value.data(), a);
  copy(modulus.data(), modulus_.data());
  mp_size_t size = 0;
  const mp_size_t divisor_size = mpn_gcdext(divisor.data(), cofactor.data(), &size, value.data(),
                                            limbs_, modulus.data(), limbs_);
  require(divisor_size == 1 && divisor[0] == 1,
          "the number has no inverse: it shares a factor with the order");
  std::fill(cofactor.begin() + std::abs(size), cofactor.begin() + limbs_, 0);
  if (size < 0) negate(cofactor.data(), cofactor.data());
  multiply(out, cofactor.data(), radix_cubed_.data());
}

// Sliding windows over the odd powers.
void WideField::raise(Word* out, const Word* a, const mpz_class& exponent) const {
  constexpr std::size_t width = 6;
  std::vector<Number> odd_powers(std::size_t{1} << (width - 1));
  copy(odd_powers[0], a);
  square(out, a);
  for (std::size_t i = 1; i < odd_powers.size(); ++i)
    multiply(odd_powers[i], odd_powers[i - 1], out);

  const auto bit = [&](std::size_t i) { return mpz_tstbit(exponent.get_mpz_t(), i); };
  copy(out, one());
  for (std::size_t left = mpz_sizeinbase(exponent.get_mpz_t(), 2); left != 0;) {
    std::size_t length = bit(left - 1) != 0 ? std::min(width, left) : 1;
    while (length > 1 && bit(left - length) == 0) --length;
    std::size_t digit = 0;
    for (; length != 0; --length) {
      digit = 2 * digit + bit(--left);
      square(out, out);
    }
    if (digit != 0) multiply(out, out, odd_powers[digit / 2]);
  }
}

void WideField::from_integer(Word* out, const Word* integer) const {
  multiply(out, integer, radix_squared_.data());
}

void WideField::to_integer(Word* integer, const Word* a) const {
  multiply(integer, a, unit_.data());
}

}  // namespace pairbench::backend::supersingular
