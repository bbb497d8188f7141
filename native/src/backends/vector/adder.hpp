// Affine additions on y² = x³ + ax + b, eight at a time.
#pragma once

#include <functional>
#include <memory>

#include "../arithmetic.hpp"
#include "pairbench/backend.hpp"

namespace pairbench::backend {

inline constexpr std::size_t lane_count = 8;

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
  std::array<Word, 2 * most_words> curve_a{};  // 0 or -3

  Number power_of_two(unsigned exponent) const;
};

// Eight chains of doublings and additions, side by side.
class VectorWalker {
 public:
  // The doublings come first. A lane whose term is null adds nothing.
  struct Round {
    std::size_t doublings = 0;
    std::array<Term, lane_count> terms{};
  };

  VectorWalker() = default;
  VectorWalker(const VectorWalker&) = delete;
  VectorWalker& operator=(const VectorWalker&) = delete;
  virtual ~VectorWalker() = default;

  // Starts from the identity, and writes Jacobian points whose coordinates are `stride` words
  // apart. A lane that adds two points with the same x ends as the identity, rightly or not.
  // A lane's terms are all the identity, or none is.
  virtual void walk(const std::array<Word*, lane_count>& out, std::size_t stride,
                    std::span<const Round> rounds) const = 0;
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
  // Null over an extension field, where affine batches are cheaper.
  virtual const VectorWalker* walker() const = 0;
};

// Null for the portable level, and unless the modulus nearly fills 4 or 6 words.
std::unique_ptr<VectorAdder> make_vector_adder(Arithmetic level, const StoredField& field);

// The part of a group that keeps its adder, for whichever level of arithmetic is in use.
class VectorPath {
 public:
  // Shorter batches do not repay filling the lanes and joining them for the inversion.
  static constexpr std::size_t fewest_steps = 24;

  VectorPath() = default;
  VectorPath(const VectorPath&) = delete;
  VectorPath& operator=(const VectorPath&) = delete;
  virtual ~VectorPath() = default;

  const VectorAdder* vector_adder() const;

 private:
  // For a backend whose numbers the kernels can read.
  virtual std::optional<StoredField> stored_field() const { return std::nullopt; }

  mutable Arithmetic level_ = Arithmetic::portable;
  mutable std::unique_ptr<VectorAdder> adder_;
};

// Whether the group's batches run in vector lanes now, which makes short ones worth while.
bool is_vectorized(const Group& group);
const VectorWalker* vector_walker(const Group& group);

}  // namespace pairbench::backend
