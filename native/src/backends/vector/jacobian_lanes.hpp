// Long chains of doublings stay in the lanes, in Jacobian form: they need no inversion, and no
// number is cut into limbs twice. The curve's a is 0 or -3.
//
// Numbers here are in the lanes' own Montgomery form. Even if its radix is only 16p, X stays below
// p, Y below 2.9p and Z below 1.6p. Adding two points with the same x makes Z zero for good.
#pragma once

#include "prime_lanes.hpp"

namespace pairbench::backend::avx512 {

template <class Prime>
class JacobianLanes final : public VectorWalker {
 public:
  AVX512 explicit JacobianLanes(const StoredField& stored)
      : f_(stored), a_is_zero_(stored.curve_a == decltype(stored.curve_a){}) {
    f_.load(stored_one_, in_every_lane(stored.one.data()).data(), 0);
    f_.load(one_, in_every_lane(stored.power_of_two(Prime::excess).data()).data(), 0);
  }

  AVX512 void walk(const std::array<Word*, lane_count>& out, std::size_t stride,
                   std::span<const Round> rounds) const override {
    Point point{};
    __mmask8 started = 0;
    for (const Round& round : rounds) {
      for (std::size_t done = 0; started != 0 && done < round.doublings; ++done) twice(point);
      started |= add(point, started, round.terms);
    }
    for (std::size_t i = 0; i < 3; ++i) {
      Number& coordinate = i == 0 ? point.x : i == 1 ? point.y : point.z;
      f_.multiply(coordinate, coordinate, stored_one_);
      f_.store(out.data(), i * stride, coordinate);
    }
  }

 private:
  using Number = typename Prime::Number;
  struct Point {
    Number x, y, z;
  };

  AVX512 [[gnu::noinline]] void twice(Point& point) const {
    auto& [x, y, z] = point;
    Number slope, yy, s, t;
    if (a_is_zero_) {
      f_.template square<0>(t, x);
      slope = Prime::factor(t + t + t);
    } else {
      f_.template square<0>(t, z);
      s = x + t;
      f_.multiply(slope, Prime::factor(s + s + s), Prime::factor(x - t + f_.twice_p()));
    }
    f_.template square<0>(yy, y);
    f_.multiply(z, Prime::template factor<1>(y), z);
    const Number four_yy = Prime::template factor<2>(yy);
    f_.multiply(s, x, four_yy);
    f_.template square<0>(t, slope);
    x = f_.reduced(t - s - s);
    f_.multiply_twice(y, slope, Prime::factor(s - x + f_.p()), four_yy,
                      Prime::template factor<1>(f_.twice_p() - yy));
  }

  // Returns the lanes that have a term. Those that had not started take it as their point.
  AVX512 [[gnu::noinline]] __mmask8 add(Point& point, unsigned started,
                                        const std::array<Term, lane_count>& terms) const {
    static constexpr std::array<Word, 2 * Prime::words> nothing{};
    std::array<const Word*, lane_count> places{};
    unsigned present = 0;
    unsigned inverted = 0;
    for (std::size_t i = 0; i < lane_count; ++i) {
      places[i] = terms[i].packed != nullptr ? terms[i].packed : nothing.data();
      present |= static_cast<unsigned>(terms[i].packed != nullptr) << i;
      inverted |= static_cast<unsigned>(terms[i].inverted) << i;
    }
    Number x, y;
    f_.load(x, places.data(), 0);
    f_.load(y, places.data(), Prime::words);
    x = Prime::template factor<Prime::excess>(x);
    y = Prime::template factor<Prime::excess>(choose(inverted, f_.p() - y, y));

    if ((present & started) != 0) replace(point, present & started, sum(point, x, y));
    if ((present & ~started) != 0) {
      f_.multiply(x, x, one_);
      f_.multiply(y, y, one_);
      replace(point, present & ~started, {f_.reduced(x), y, one_});
    }
    return present;
  }

  AVX512_INLINE Point sum(const Point& point, const Number& x, const Number& y) const {
    const Number minus_y = Prime::factor(f_.twice_p() + f_.p() - point.y);
    Number t, run, rise, cubed, v;
    Point result;
    f_.template square<0>(t, point.z);
    f_.multiply(run, x, t);
    f_.multiply(t, t, point.z);
    run = Prime::factor(run - point.x + f_.p());
    f_.multiply(rise, y, t);
    f_.template square<0>(t, run);
    rise = Prime::factor(rise + minus_y);
    f_.multiply(result.z, point.z, run);
    f_.multiply(cubed, t, run);
    f_.multiply(v, t, point.x);
    f_.template square<0>(t, rise);
    result.x = f_.reduced(t - cubed - v - v);
    f_.multiply_twice(result.y, rise, Prime::factor(v - result.x + f_.p()), minus_y, cubed);
    return result;
  }

  AVX512_INLINE static void replace(Point& point, __mmask8 mask, const Point& by) {
    point.x = choose(mask, by.x, point.x);
    point.y = choose(mask, by.y, point.y);
    point.z = choose(mask, by.z, point.z);
  }

  Prime f_;
  Number one_;
  Number stored_one_;
  bool a_is_zero_;
};

}  // namespace pairbench::backend::avx512
