// Affine arithmetic in batches on y² = x³ + ax + b, for any backend's field.
//
// Montgomery's trick shares one inversion among a batch, which brings an addition down to
// 5M + 1S from the 7M + 4S of a mixed Jacobian one. Bulk work is therefore done in affine form.
#pragma once

#include <algorithm>
#include <memory>

#include "pairbench/backend.hpp"
#include "vector/adder.hpp"

namespace pairbench::backend {

// Packed points are (x, y), with y = 0 for the identity: the groups have odd order. Working points
// are Jacobian (X, Y, Z), `stride` words apart, with Z = 0 for the identity.
//
// A Field has max_words, words(), one(), is_zero, equal, and add, subtract, negate, multiply,
// square and invert, whose output comes first and may be an input.
template <class Field>
class WeierstrassGroup : public Group, public VectorPath {
 public:
  WeierstrassGroup(const ScalarField& scalar_field, Field field, std::size_t stride,
                   std::size_t encoded)
      : Group(scalar_field, 3 * stride, 2 * field.words(), encoded),
        f_(std::move(field)),
        stride_(stride) {}

  void identity(Word* out) const final { std::fill_n(out, words, 0); }

  void unpack(Word* value, const Word* packed) const final {
    if (is_identity(packed)) return identity(value);
    copy(value, packed);
    copy(value + stride_, y(packed));
    copy(value + 2 * stride_, f_.one());
  }

  void pack(Word* packed, std::span<const Word* const> values) const final {
    // Until the way back, a slot's x holds the product of the Z before it.
    Number running{};
    copy(running.data(), f_.one());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Word* z = values[i] + 2 * stride_;
      if (f_.is_zero(z) || f_.equal(z, f_.one())) continue;
      copy(packed + i * packed_words, running.data());
      f_.multiply(running.data(), running.data(), z);
    }
    if (!f_.equal(running.data(), f_.one())) f_.invert(running.data(), running.data());
    for (std::size_t i = values.size(); i-- != 0;) {
      pack_one(packed + i * packed_words, values[i], running.data());
    }
  }

  void multiply_batch(std::span<const Step> steps) const final {
    const VectorAdder* adder = steps.size() < fewest_steps ? nullptr : vector_adder();
    if (adder == nullptr) return add_portably(steps);
    std::vector<Step> left;
    adder->add(steps, left);
    if (!left.empty()) add_portably(left);
  }

 protected:
  using Number = std::array<Word, Field::max_words>;

  const Field& field() const { return f_; }
  const Word* y(const Word* packed) const { return packed + f_.words(); }
  Word* y(Word* packed) const { return packed + f_.words(); }
  bool is_identity(const Word* packed) const { return f_.is_zero(y(packed)); }
  void copy(Word* out, const Word* number) const {
    for (std::size_t i = 0; i < f_.words(); ++i) out[i] = number[i];
  }
  // The curve's a, or null if it is zero.
  virtual const Word* coefficient() const { return nullptr; }

 private:
  struct Pending {
    const Step* step;
    bool doubles;
  };

  // `running` is the inverse of the product of the Z up to this point's, and loses that Z.
  void pack_one(Word* out, const Word* point, Word* running) const {
    const Word* z = point + 2 * stride_;
    if (f_.is_zero(z)) {
      std::fill_n(out, packed_words, 0);
    } else if (f_.equal(z, f_.one())) {
      copy(out, point);
      copy(y(out), point + stride_);
    } else {
      Number inverse{};
      f_.multiply(inverse.data(), running, out);
      f_.multiply(running, running, z);
      f_.square(out, inverse.data());
      f_.multiply(y(out), out, inverse.data());
      f_.multiply(y(out), y(out), point + stride_);
      f_.multiply(out, out, point);
    }
  }

  void add_portably(std::span<const Step> steps) const {
    // Long enough to hide the inversion, short enough for the operands to stay in the L2 cache.
    constexpr std::size_t longest = 1024;
    const std::size_t length = ceil_div(steps.size(), ceil_div(steps.size() + 1, longest));
    const auto scratch = std::make_unique_for_overwrite<Word[]>((2 * length + 1) * f_.words());
    const auto pending = std::make_unique_for_overwrite<Pending[]>(length);
    for (std::size_t done = 0; done < steps.size(); done += length) {
      add_all(steps.subspan(done, std::min(length, steps.size() - done)), scratch.get(),
              pending.get());
    }
  }

  void add_all(std::span<const Step> steps, Word* scratch, Pending* pending) const {
    constexpr std::size_t lookahead = 8;
    const std::size_t n = f_.words();
    // Scratch alternates running products and denominators: p0 d0 p1 d1 ... with p0 = 1.
    Word* product = scratch;
    copy(product, f_.one());
    std::size_t count = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (i + lookahead < steps.size()) prefetch(steps[i + lookahead]);
      const std::optional<bool> doubles = find_denominator(product + n, steps[i]);
      if (!doubles) continue;
      pending[count++] = {&steps[i], *doubles};
      f_.multiply(product + 2 * n, product, product + n);
      product += 2 * n;
    }
    if (count == 0) return;

    Word* running = product;
    f_.invert(running, running);
    while (count-- != 0) {
      product -= 2 * n;
      f_.multiply(product, product, running);
      f_.multiply(running, running, product + n);
      finish(pending[count], product, product + n);
    }
  }

  void prefetch(const Step& step) const {
    for (std::size_t word = 0; word < 2 * f_.words(); word += 8) {
      __builtin_prefetch(step.a + word);
      __builtin_prefetch(step.b.packed + word);
    }
    __builtin_prefetch(step.b.packed + 2 * f_.words() - 1);
  }

  // Returns whether the step is a doubling, or nothing if it needs no slope and is now done.
  std::optional<bool> find_denominator(Word* denominator, const Step& step) const {
    const Word* a = step.a;
    const Word* b = step.b.packed;
    if (is_identity(b)) {
      copy(step.out, a);
      copy(y(step.out), y(a));
      return std::nullopt;
    }
    if (is_identity(a)) {
      copy(step.out, b);
      copy(y(step.out), y(b));
      if (step.b.inverted) f_.negate(y(step.out), y(step.out));
      return std::nullopt;
    }
    if (!f_.equal(a, b)) {
      // For an inverted b the numerator's minus sign moves down here.
      if (step.b.inverted) std::swap(a, b);
      f_.subtract(denominator, b, a);
      return false;
    }
    if (f_.equal(y(a), y(b)) == step.b.inverted) {
      std::fill_n(step.out, packed_words, 0);
      return std::nullopt;
    }
    f_.add(denominator, y(a), y(a));
    return true;
  }

  // `slope` arrives as the inverse of the denominator.
  void finish(const Pending& pending, Word* slope, Word* temporary) const {
    const Word* a = pending.step->a;
    const Word* b = pending.step->b.packed;
    Word* out = pending.step->out;
    Number x;
    if (pending.doubles) {
      f_.square(x.data(), a);
      f_.add(temporary, x.data(), x.data());
      f_.add(temporary, temporary, x.data());
      if (const Word* curve_a = coefficient()) f_.add(temporary, temporary, curve_a);
    } else if (pending.step->b.inverted) {
      f_.add(temporary, y(b), y(a));
    } else {
      f_.subtract(temporary, y(b), y(a));
    }
    f_.multiply(slope, slope, temporary);
    f_.square(x.data(), slope);
    f_.subtract(x.data(), x.data(), a);
    f_.subtract(x.data(), x.data(), b);
    f_.subtract(temporary, a, x.data());
    f_.multiply(temporary, temporary, slope);
    f_.subtract(y(out), temporary, y(a));
    copy(out, x.data());
  }

  Field f_;
  std::size_t stride_;
};

}  // namespace pairbench::backend
