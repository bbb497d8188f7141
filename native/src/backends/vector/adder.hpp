// Affine additions on y² = x³ + ax + b, eight at a time.
#pragma once

#include <functional>
#include <memory>

#include "../arithmetic.hpp"
#include "pairbench/backend.hpp"

namespace pairbench::backend {

// The field in which a backend keeps its coordinates: reduced, and in Montgomery form with the
// radix R = 2^(64·words). Under an extension, the modulus is below R/5.
struct StoredField {
  static constexpr std::size_t most_words = 6;
  using Number = std::array<Word, most_words>;

  std::size_t words;
  Number modulus;
  Number one;
  std::function<void(Word* out, const Word* a, const Word* b)> add;
  std::function<void(Word* out, const Word* a, const Word* b)> multiply;
  std::function<void(Word* out, const Word* a)> invert;
  // Unless this u is 0, a coordinate is a + bi with i² = -u. Each half takes `most_words`.
  Word nonresidue = 0;
  std::array<Word, 2 * most_words> curve_a{};
};

class VectorAdder {
 public:
  VectorAdder() = default;
  VectorAdder(const VectorAdder&) = delete;
  VectorAdder& operator=(const VectorAdder&) = delete;
  virtual ~VectorAdder() = default;

  // Does the steps with one inversion, except those that it appends to `left`: any that may have
  // an identity or two points with the same x. It does double a point that is given twice over.
  virtual void add(std::span<const Step> steps, std::vector<Step>& left) const = 0;
};

// Null for the portable level, and unless the modulus nearly fills 4 or 6 words.
std::unique_ptr<VectorAdder> make_vector_adder(Arithmetic level, const StoredField& field);

}  // namespace pairbench::backend
