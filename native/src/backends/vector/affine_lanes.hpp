// Montgomery's trick in each of eight lanes. The way out multiplies the slopes' denominators
// together, and the way back peels their inverses off, and finishes the steps.
#pragma once

#include <variant>

#include "jacobian_lanes.hpp"
#include "quadratic_lanes.hpp"

namespace pairbench::backend::avx512 {

template <class Field>
class AffineLanes final : public VectorAdder {
 public:
  AVX512 explicit AffineLanes(const StoredField& stored)
      : f_(stored), stored_(stored), root_scale_(stored.power_of_two(Field::excess + slope_shift)) {
    f_.load(curve_a_, in_every_lane(stored.curve_a.data()).data(), 0);
    if constexpr (is_prime) walker_ = std::make_unique<JacobianLanes<Field>>(stored);
  }

  const VectorWalker* walker() const override { return walker_.get(); }

  AVX512 void add(std::span<const Step> steps, std::vector<Step>& left) const override {
    // Additions and doublings fill octets of their own, so no lane needs a formula of its own.
    const auto octets = std::make_unique_for_overwrite<Octet[]>(steps.size() / lane_count + 2);
    std::array<Operands, 2> open;
    std::array<std::size_t, 2> filled{};
    Octet* end = octets.get();
    for (std::size_t i = 0; i < std::min(lookahead, steps.size()); ++i) prefetch(steps[i]);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (i + lookahead < steps.size()) prefetch(steps[i + lookahead]);
      const Step& step = steps[i];
      const bool doubles = step.a == step.b.packed && !step.b.inverted;
      // One word is enough to rule out an exception, and nearly always does.
      if (step.a[y] == 0 || step.b.packed[y] == 0 || (step.a[0] == step.b.packed[0] && !doubles)) {
        left.push_back(step);
        continue;
      }
      open[doubles].set(filled[doubles]++, step);
      if (filled[doubles] == lane_count) {
        start(end, end == octets.get(), open[doubles], doubles);
        ++end;
        filled[doubles] = 0;
      }
    }
    for (const bool doubles : {false, true}) {
      if (filled[doubles] == 0) continue;
      open[doubles].pad(filled[doubles]);
      start(end, end == octets.get(), open[doubles], doubles);
      ++end;
    }
    if (end != octets.get()) finish_all(octets.get(), end);
  }

 private:
  using Number = typename Field::Number;
  using Scalar = typename Field::Base::Number;

  static constexpr bool is_prime = std::is_same_v<Number, Scalar>;
  static constexpr std::size_t y = Field::words;
  static constexpr std::size_t lookahead = 24;
  // Slopes are kept 2^slope_shift times too large, which is their share of the excess in a square.
  static constexpr unsigned slope_shift = Field::excess / 2;

  struct Operands {
    std::array<Word*, lane_count> out;
    std::array<const Word*, lane_count> a;
    std::array<const Word*, lane_count> b;
    std::array<std::uint8_t, lane_count> inverted;

    void set(std::size_t lane, const Step& step) {
      out[lane] = step.out;
      a[lane] = step.a;
      b[lane] = step.b.packed;
      inverted[lane] = step.b.inverted;
    }
    // Spare lanes repeat a step, and write the same result to the same place.
    void pad(std::size_t lane) {
      for (; lane < lane_count; ++lane) set(lane, {out[0], a[0], {b[0], inverted[0] != 0}});
    }
  };

  struct Octet {
    Operands operands;
    bool doubles;
    Number denominator;
    Scalar product;  // of the denominators' norms, up to this one
    [[no_unique_address]] std::conditional_t<is_prime, std::monostate, Scalar> norm_room;

    AVX512_INLINE Scalar& norm() {
      if constexpr (is_prime) {
        return denominator;
      } else {
        return norm_room;
      }
    }
  };

  static void prefetch(const Step& step) {
    for (std::size_t word = 0; word < 2 * y; word += 8) {
      __builtin_prefetch(step.a + word);
      __builtin_prefetch(step.b.packed + word);
    }
  }

  AVX512 [[gnu::noinline]] void start(Octet* octet, bool is_first, const Operands& operands,
                                      bool doubles) const {
    octet->operands = operands;
    octet->doubles = doubles;
    Number a;
    if (doubles) {
      f_.load(a, operands.a.data(), y);
      octet->denominator = Field::factor(a + a);
    } else {
      Number b;
      f_.load(a, operands.a.data(), 0);
      f_.load(b, operands.b.data(), 0);
      octet->denominator = Field::factor(b - a + f_.p());
    }
    if constexpr (!is_prime) f_.norm(octet->norm(), octet->denominator);
    if (is_first) {
      octet->product = octet->norm();
    } else {
      f_.base().multiply(octet->product, octet[-1].product, octet->norm());
    }
  }

  AVX512 void finish_all(Octet* first, Octet* end) const {
    Scalar running = end[-1].product;
    invert(running);
    for (Octet* octet = end - 1; octet != first; --octet) {
      Scalar norm_inverse;
      f_.base().multiply(norm_inverse, running, octet[-1].product);
      f_.base().multiply(running, running, octet->norm());
      finish(*octet, norm_inverse);
    }
    finish(*first, running);
  }

  // The same trick across the lanes, in the backend's own arithmetic.
  AVX512 void invert(Scalar& a) const {
    std::array<StoredField::Number, lane_count> values{};
    std::array<StoredField::Number, lane_count> products{};
    std::array<Word*, lane_count> places{};
    for (std::size_t i = 0; i < lane_count; ++i) places[i] = values[i].data();
    f_.base().store(places.data(), 0, a);
    products[0] = values[0];
    for (std::size_t i = 1; i < lane_count; ++i) {
      stored_.multiply(products[i].data(), products[i - 1].data(), places[i]);
    }
    Word* running = products.back().data();
    stored_.invert(running, running);
    stored_.multiply(running, running, root_scale_.data());
    for (std::size_t i = lane_count - 1; i != 0; --i) {
      stored_.multiply(products[i - 1].data(), products[i - 1].data(), running);
      stored_.multiply(running, running, places[i]);
      places[i] = products[i - 1].data();
    }
    places[0] = running;
    f_.base().load(a, places.data(), 0);
  }

  AVX512 [[gnu::noinline]] void finish(const Octet& octet, const Scalar& norm_inverse) const {
    const Operands& operands = octet.operands;
    Number x1, y1, numerator, room, slope, x3, y3;
    f_.load(x1, operands.a.data(), 0);
    f_.load(y1, operands.a.data(), y);
    if (octet.doubles) {
      f_.template square<Field::excess>(room, x1);
      numerator = Field::factor(room + room + room + curve_a_);
    } else {
      const __m128i flags = _mm_loadu_si64(operands.inverted.data());
      const auto inverted = static_cast<__mmask8>(_mm_test_epi8_mask(flags, flags));
      f_.load(room, operands.b.data(), y);
      numerator = Field::factor(negated_in(inverted, room) - y1 + f_.twice_p());
    }
    if constexpr (is_prime) {
      f_.multiply(slope, norm_inverse, numerator);
    } else {
      f_.invert(room, octet.denominator, norm_inverse);
      f_.multiply(slope, room, numerator);
    }

    f_.template square<Field::excess - 2 * slope_shift>(room, slope);
    // The denominator is x2 - x1 + p, unless x2 is x1.
    x3 = octet.doubles ? room - x1 - x1 : room - x1 - x1 - octet.denominator + f_.p();
    f_.store(operands.out.data(), 0, x3);
    f_.multiply(room, slope, Field::template factor<Field::excess - slope_shift>(x1 - x3 + f_.p()));
    y3 = room - y1;
    f_.store(operands.out.data(), y, y3);
  }

  Field f_;
  Number curve_a_;
  StoredField stored_;
  // Turns an inverse in the stored form into one in the lanes' form, times 2^slope_shift /
  // 2^excess.
  StoredField::Number root_scale_;
  std::unique_ptr<VectorWalker> walker_;
};

}  // namespace pairbench::backend::avx512
