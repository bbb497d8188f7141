#include "mcl_lines.hpp"

namespace pairbench::backend {
namespace {

using mcl::Fp;
using mcl::Fp12;
using mcl::Fp2;
using mcl::Fp2Dbl;
using mcl::Fp6;
using Move = MclLines::Move;

// scale·y = slope·x - offset, on the twist. A stored line has the scale 1.
struct Line {
  Fp2 slope;
  Fp2 offset;
};
struct ScaledLine : Line {
  Fp2 scale;
};

bool is_image(Move move) { return move == Move::first_image || move == Move::second_image; }
bool adds(Move move) { return move == Move::plus || move == Move::first_image; }

// The running point in homogeneous coordinates, with the formulas of Costello, Lange and Naehrig.
class Walk {
 public:
  Walk(const mcl::G2& start, bool negative)
      : q_(start), x_(start.x), y_(start.y), negative_(negative) {}

  ScaledLine take(Move move) {
    if (move == Move::twice) return tangent();
    if (move == Move::first_image && negative_) y_ = -y_;
    if (is_image(move)) mcl::Frobenius(q_, q_);
    return chord(q_.x, adds(move) ? q_.y : -q_.y);
  }

 private:
  static Fp2 square(const Fp2& a) {
    Fp2 result;
    Fp2::sqr(result, a);
    return result;
  }
  static Fp2 twice(const Fp2& a) { return a + a; }
  static Fp2 thrice(const Fp2& a) { return a + a + a; }

  ScaledLine tangent() {
    const Fp2 xx = square(x_);
    const Fp2 yy = square(y_);
    const Fp2 zz = square(z_);
    const Fp2 e = thrice(zz * mcl::G2::b_);
    const Fp2 f = thrice(e);
    const Fp2 h = square(y_ + z_) - yy - zz;
    x_ = (square(x_ + y_) - xx - yy) * (yy - f);
    y_ = square(yy + f) - thrice(square(twice(e)));
    z_ = twice(twice(yy * h));
    return {{thrice(xx), yy - e}, h};
  }

  ScaledLine chord(const Fp2& x, const Fp2& y) {
    const Fp2 rise = y_ - y * z_;
    const Fp2 run = x_ - x * z_;
    const Fp2 run2 = square(run);
    const Fp2 run3 = run2 * run;
    const Fp2 g = x_ * run2;
    const Fp2 h = run3 + z_ * square(rise) - twice(g);
    x_ = run * h;
    y_ = rise * (g - h) - y_ * run3;
    z_ *= run3;
    return {{rise, rise * x - run * y}, run};
  }

  mcl::G2 q_;
  Fp2 x_;
  Fp2 y_;
  Fp2 z_ = 1;
  bool negative_;
};

// Many running points in affine coordinates. Each move's slopes share one inversion in Fp, and its
// lines have the scale 1. No denominator is zero, as the points have prime order.
class AffineWalks {
 public:
  AffineWalks(std::span<const mcl::G2> starts, bool negative)
      : walkers_(starts.size()), lines_(starts.size()), negative_(negative) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      walkers_[i].q = starts[i];
      walkers_[i].x = starts[i].x;
      walkers_[i].y = starts[i].y;
    }
  }

  std::span<const Line> take(Move move) {
    if (walkers_.empty()) return {};
    Fp product = 1;
    for (Walker& walker : walkers_) {
      aim(walker, move);
      Fp2::norm(walker.norm, walker.run);
      walker.norms_before = product;
      product *= walker.norm;
    }
    Fp::inv(product, product);
    for (std::size_t i = walkers_.size(); i-- != 0;) {
      Walker& walker = walkers_[i];
      Fp::neg(walker.run.b, walker.run.b);
      Fp2::mulFp(walker.run, walker.run, product * walker.norms_before);
      product *= walker.norm;
      advance(walker, lines_[i], move == Move::twice ? walker.x : walker.q.x);
    }
    return lines_;
  }

 private:
  struct Walker {
    mcl::G2 q;
    Fp2 x;
    Fp2 y;
    Fp2 rise;
    Fp2 run;  // later its inverse
    Fp norm;
    Fp norms_before;
  };

  void aim(Walker& walker, Move move) const {
    if (move == Move::twice) {
      Fp2::sqr(walker.rise, walker.x);
      Fp2::mul2(walker.run, walker.rise);
      walker.rise += walker.run;
      return Fp2::mul2(walker.run, walker.y);
    }
    if (move == Move::first_image && negative_) walker.y = -walker.y;
    if (is_image(move)) mcl::Frobenius(walker.q, walker.q);
    walker.rise = adds(move) ? walker.y - walker.q.y : walker.y + walker.q.y;
    walker.run = walker.x - walker.q.x;
  }

  static void advance(Walker& walker, Line& line, const Fp2& other_x) {
    Fp2::mul(line.slope, walker.rise, walker.run);
    Fp2::mul(line.offset, line.slope, walker.x);
    line.offset -= walker.y;
    Fp2::sqr(walker.y, line.slope);
    walker.y -= other_x;
    Fp2::sub(walker.x, walker.y, walker.x);
    Fp2::mul(walker.y, line.slope, walker.x);
    Fp2::sub(walker.y, line.offset, walker.y);
  }

  std::vector<Walker> walkers_;
  std::vector<Line> lines_;
  bool negative_;
};

// Lines are evaluated at a point of G1 and divided by its y, which the final exponentiation undoes.
struct Argument {
  Fp minus_x_over_y;
  Fp one_over_y;
};

std::vector<Argument> arguments(std::span<const Word* const> points) {
  std::vector<Fp> inverted;
  inverted.reserve(points.size());
  for (const Word* point : points) inverted.push_back(as<mcl::G1>(point).y);
  mcl::invVec(inverted.data(), inverted.data(), inverted.size());
  std::vector<Argument> result;
  result.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto& jacobian = as<mcl::G1>(points[i]);
    const Fp z_over_y = jacobian.z * inverted[i];
    result.push_back({-jacobian.x * z_over_y, z_over_y * jacobian.z * jacobian.z});
  }
  return result;
}

// p·(k0 + k1·v), with three reductions.
Fp6 times_linear(const Fp6& p, const Fp2& k0, const Fp2& k1) {
  std::array<Fp2Dbl, 3> sum;
  Fp2Dbl low;
  Fp2Dbl middle;
  Fp2Dbl::mulPre(low, p.a, k0);
  Fp2Dbl::mulPre(middle, p.b, k1);
  Fp2Dbl::mulPre(sum[0], p.c, k1);
  Fp2Dbl::mul_xi(sum[0], sum[0]);
  sum[0] += low;
  Fp2Dbl::mulPre(sum[1], p.a + p.b, k0 + k1);
  sum[1] -= low;
  sum[1] -= middle;
  Fp2Dbl::mulPre(sum[2], p.c, k0);
  sum[2] += middle;
  Fp6 result;
  Fp2Dbl::mod(result.a, sum[0]);
  Fp2Dbl::mod(result.b, sum[1]);
  Fp2Dbl::mod(result.c, sum[2]);
  return result;
}

Fp6 times_v(const Fp6& p) {
  Fp6 result(p.c, p.a, p.b);
  Fp2::mul_xi(result.a, result.a);
  return result;
}

Fp6 scaled(const Fp6& p, const Fp2& k) { return {p.a * k, p.b * k, p.c * k}; }

// Fp12 is Fp6[w] with w² = v. With s for the scale, a line's value is s + (d + e·v)·w on a twist
// of type D, and (e + d·v) + s·v·w on one of type M.
template <class AnyLine>
void multiply(Fp12& f, const AnyLine& line, const Argument& at, bool type_m) {
  Fp2 d;
  Fp2 e;
  Fp2::mulFp(d, line.slope, at.minus_x_over_y);
  Fp2::mulFp(e, line.offset, at.one_over_y);
  if constexpr (std::same_as<AnyLine, ScaledLine>) {
    const Fp2& s = line.scale;
    const Fp6 low = type_m ? times_linear(f.a, e, d) : scaled(f.a, s);
    const Fp6 high = type_m ? times_v(scaled(f.b, s)) : times_linear(f.b, d, e);
    f.b = times_linear(f.a + f.b, type_m ? e : d + s, type_m ? d + s : e) - low - high;
    f.a = low + times_v(high);
  } else if (type_m) {
    const Fp6 low = times_linear(f.a, e, d) + times_v(times_v(f.b));
    f.b = times_linear(f.b, e, d) + times_v(f.a);
    f.a = low;
  } else {
    const Fp6 high = times_linear(f.b, d, e);
    f.b += times_linear(f.a, d, e);
    f.a += times_v(high);
  }
}

}  // namespace

std::vector<Move> MclLines::moves_to(unsigned __int128 count) {
  std::vector<Move> moves;
  for (; count > 1; count /= 2) {
    if (count % 4 == 3 && count > 3) {
      moves.push_back(Move::minus);
      ++count;
    } else if (count % 2 == 1) {
      moves.push_back(Move::plus);
    }
    moves.push_back(Move::twice);
  }
  std::ranges::reverse(moves);
  return moves;
}

MclLines::MclLines(const mcl::Vint& z) : negative_(z < 0) {
  const unsigned __int128 size = z.getUnit()[0];
  if (const int type = mcl::getCurveType(); type == MCL_BLS12_381 || type == MCL_BLS12_377) {
    moves_ = moves_to(size);
  } else {
    moves_ = moves_to(negative_ ? 6 * size - 2 : 6 * size + 2);
    moves_.insert(moves_.end(), {Move::first_image, Move::second_image});
  }
}

std::vector<Word> MclLines::store(mcl::G2 point) const {
  point.normalize();
  Walk walk(point, negative_);
  std::vector<Word> words(moves_.size() * words_in<Line>);
  const std::span lines(&as<Line>(words.data()), moves_.size());
  std::vector<Fp2> scales(moves_.size());
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const ScaledLine line = walk.take(moves_[i]);
    lines[i] = {line.slope, line.offset};
    scales[i] = line.scale;
  }
  mcl::invVec(scales.data(), scales.data(), scales.size());
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    lines[i].slope *= scales[i];
    lines[i].offset *= scales[i];
  }
  return words;
}

Fp12 MclLines::run(std::span<const Word* const> g1, std::span<const mcl::G2> g2,
                   std::span<const FixedPair> fixed) const {
  std::vector<const Word*> points(g1.begin(), g1.end());
  for (const FixedPair& pair : fixed) points.push_back(pair.g1);
  const std::vector<Argument> at = arguments(points);
  std::vector<Walk> walks;
  const bool are_many = g2.size() >= many_points;
  if (!are_many) {
    walks.reserve(g2.size());
    for (const mcl::G2& point : g2) walks.emplace_back(point, negative_);
  }
  AffineWalks together(g2.first(are_many ? g2.size() : 0), negative_);

  const bool type_m = mcl::getCurveParam().isMtype;
  Fp12 f = 1;
  for (std::size_t step = 0; step < moves_.size(); ++step) {
    const Move move = moves_[step];
    if (move == Move::twice && step != 0) Fp12::sqr(f, f);
    if (move == Move::first_image && negative_) Fp12::unitaryInv(f, f);
    for (std::size_t i = 0; i < walks.size(); ++i) multiply(f, walks[i].take(move), at[i], type_m);
    const std::span<const Line> lines = together.take(move);
    for (std::size_t i = 0; i < lines.size(); ++i) multiply(f, lines[i], at[i], type_m);
    for (std::size_t i = 0; i < fixed.size(); ++i) {
      multiply(f, as<Line>(fixed[i].lines + step * words_in<Line>), at[g2.size() + i], type_m);
    }
  }
  if (moves_.back() != Move::second_image && negative_) Fp12::unitaryInv(f, f);
  return f;
}

}  // namespace pairbench::backend
