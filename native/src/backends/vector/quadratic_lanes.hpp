// Numbers a + bi with i² = -u, in eight lanes. The functions are those of PrimeLanes.
#pragma once

#include "prime_lanes.hpp"

namespace pairbench::backend::avx512 {

template <class Part>
struct Complex {
  Part real;
  Part imaginary;

  AVX512_INLINE friend Complex operator+(const Complex& a, const Complex& b) {
    return {a.real + b.real, a.imaginary + b.imaginary};
  }
  AVX512_INLINE friend Complex operator-(const Complex& a, const Complex& b) {
    return {a.real - b.real, a.imaginary - b.imaginary};
  }
  AVX512_INLINE friend Complex negated_in(__mmask8 mask, const Complex& a) {
    return {negated_in(mask, a.real), negated_in(mask, a.imaginary)};
  }
};

template <class Prime>
class QuadraticLanes {
 public:
  static constexpr std::size_t words = 2 * StoredField::most_words;
  static constexpr unsigned excess = Prime::excess;
  using Base = Prime;
  using Part = typename Prime::Number;
  using Number = Complex<Part>;

  AVX512 explicit QuadraticLanes(const StoredField& stored)
      : f_(stored), p_{f_.p(), f_.p()}, twice_p_(p_ + p_), u_(stored.nonresidue) {}

  const Base& base() const { return f_; }
  // In both halves.
  const Number& p() const { return p_; }
  const Number& twice_p() const { return twice_p_; }

  AVX512_INLINE static void load(Number& out, const Word* const* numbers, std::size_t offset) {
    Prime::load(out.real, numbers, offset);
    Prime::load(out.imaginary, numbers, offset + words / 2);
  }
  AVX512_INLINE void store(Word* const* numbers, std::size_t offset, Number& a) const {
    f_.store(numbers, offset, a.real);
    f_.store(numbers, offset + words / 2, a.imaginary);
  }

  template <unsigned shift = 0>
  AVX512_INLINE static Number factor(const Number& a) {
    return {Prime::template factor<shift>(a.real), Prime::template factor<shift>(a.imaginary)};
  }

  // From here on, the halves of `a` are below 2p, and `out` is not an input.
  AVX512 [[gnu::noinline]] void multiply(Number& out, const Number& a, const Number& b) const {
    f_.multiply_twice(out.real, a.real, b.real, times_u(f_.twice_p() - a.imaginary), b.imaginary);
    f_.multiply_twice(out.imaginary, a.real, b.imaginary, a.imaginary, b.real);
  }

  template <unsigned shift>
  AVX512 [[gnu::noinline]] void square(Number& out, const Number& a) const {
    if (u_ == 1) {
      f_.multiply(out.real, Prime::template factor<shift>(a.real + a.imaginary),
                  Prime::factor(a.real - a.imaginary + f_.twice_p()));
    } else {
      const Number shifted = factor<shift>(a);
      f_.multiply_twice(out.real, shifted.real, a.real, shifted.imaginary,
                        times_u(f_.twice_p() - a.imaginary));
    }
    f_.multiply(out.imaginary, Prime::template factor<shift + 1>(a.real), a.imaginary);
  }

  // A number's inverse comes from that of its norm, which lies in the prime field.
  AVX512_INLINE void norm(Part& out, const Number& a) const {
    if (u_ == 1) {
      f_.multiply_twice(out, a.real, a.real, a.imaginary, a.imaginary);
    } else {
      f_.multiply_twice(out, a.real, a.real, times_u(a.imaginary), a.imaginary);
    }
  }
  AVX512_INLINE void invert(Number& out, const Number& a, const Part& norm_inverse) const {
    f_.multiply(out.real, a.real, norm_inverse);
    f_.multiply(out.imaginary, Prime::factor(f_.twice_p() - a.imaginary), norm_inverse);
  }

 private:
  AVX512_INLINE Part times_u(const Part& a) const { return Prime::factor(u_ == 1 ? a : a * u_); }

  Prime f_;
  Number p_;
  Number twice_p_;
  Word u_;
};

}  // namespace pairbench::backend::avx512
