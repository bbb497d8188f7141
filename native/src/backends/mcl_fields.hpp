// mcl's fields over raw words.
#pragma once

#include <mcl/bn.hpp>

#include "inverse.hpp"
#include "pairbench/backend.hpp"
#include "vector/adder.hpp"

namespace pairbench::backend {

// mcl's types are plain arrays of words, and its arithmetic touches only those that the curve uses.
template <class T>
T& as(Word* words) {
  return *reinterpret_cast<T*>(words);
}
template <class T>
const T& as(const Word* words) {
  return *reinterpret_cast<const T*>(words);
}

template <class T>
inline constexpr std::size_t words_in = sizeof(T) / sizeof(Word);

// A Field for WeierstrassGroup: Fp or Fp2, on a curve whose prime has `limbs` words. An Fp is
// stored without mcl's padding, so that a point on a 254-bit curve fills exactly one cache line.
template <class F, std::size_t limbs>
class MclField {
 public:
  static constexpr bool extension = std::is_same_v<F, mcl::Fp2>;
  static constexpr std::size_t second = words_in<mcl::Fp>;  // where an Fp2's other half starts
  static constexpr std::size_t max_words = extension ? words_in<F> : limbs;

  MclField() { std::copy_n(mcl::Fp(1).getUnit(), limbs, one_.begin()); }

  static constexpr std::size_t words() { return max_words; }
  const Word* one() const { return one_.data(); }

  static bool equal(const Word* a, const Word* b) {
    Word difference = 0;
    for (std::size_t i = 0; i < limbs; ++i) {
      difference |= a[i] ^ b[i];
      if constexpr (extension) difference |= a[second + i] ^ b[second + i];
    }
    return difference == 0;
  }
  static bool is_zero(const Word* a) {
    constexpr std::array<Word, max_words> zero{};
    return equal(a, zero.data());
  }

  static void add(Word* z, const Word* x, const Word* y) { F::add(as<F>(z), as<F>(x), as<F>(y)); }
  static void subtract(Word* z, const Word* x, const Word* y) {
    F::sub(as<F>(z), as<F>(x), as<F>(y));
  }
  static void multiply(Word* z, const Word* x, const Word* y) {
    F::mul(as<F>(z), as<F>(x), as<F>(y));
  }
  static void negate(Word* z, const Word* x) { F::neg(as<F>(z), as<F>(x)); }
  static void square(Word* z, const Word* x) { F::sqr(as<F>(z), as<F>(x)); }
  static void invert(Word* z, const Word* x) {
    if constexpr (extension) {
      F::inv(as<F>(z), as<F>(x));
    } else {
      // The inverse of xR lacks R², and the product takes away another R.
      invert_integer(z, x, {F::getOp().p, limbs});
      multiply(z, z, F::getOp().R3);
    }
  }

  static StoredField stored() {
    static_assert(second == StoredField::most_words);
    using Prime = MclField<mcl::Fp, limbs>;
    const mcl::fp::Op& op = mcl::Fp::getOp();
    StoredField field{limbs, {}, {}, Prime::add, Prime::multiply, Prime::invert};
    std::copy_n(op.p, limbs, field.modulus.begin());
    std::copy_n(Prime().one(), limbs, field.one.begin());
    if (extension) field.nonresidue = static_cast<Word>(op.u);
    return field;
  }

 private:
  std::array<Word, max_words> one_{};
};

class MclScalars final : public ScalarField {
 public:
  MclScalars() : ScalarField({mcl::Fr::getOp().p, mcl::Fr::getOp().N}) {}

  void add(Word* z, const Word* x, const Word* y) const override { Field::add(z, x, y); }
  void subtract(Word* z, const Word* x, const Word* y) const override { Field::subtract(z, x, y); }
  void multiply(Word* z, const Word* x, const Word* y) const override { Field::multiply(z, x, y); }
  void invert(Word* z, const Word* x) const override { Field::invert(z, x); }
  void from_integer(Word* out, const Word* integer) const override {
    as<mcl::Fr>(out).setUnitArray(integer);
  }
  void to_integer(Word* integer, const Word* a) const override {
    as<mcl::Fr>(a).getUnitArray(integer);
  }

 private:
  using Field = MclField<mcl::Fr, words_in<mcl::Fr>>;
};

}  // namespace pairbench::backend
