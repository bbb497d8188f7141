// Scott's membership tests (ePrint 2021/1130; Dai, Lin, Zhao and Zhou, ePrint 2022/348; El Housni,
// Guillevic and Piellard, ePrint 2022/352) replace the power r by powers z and endomorphisms.
#include "mcl_subgroups.hpp"

#include "mcl_lines.hpp"

namespace pairbench::backend {
namespace {

using mcl::Fp12;
using mcl::Fp2;
using Move = MclLines::Move;

struct CurveSeed {
  mcl::Vint z;
  std::vector<Move> moves;  // to its absolute value
  bool is_bls = false;
};

CurveSeed& seed() {
  static CurveSeed current;
  return current;
}

// Most seeds have few bits set, and would never repay the table of a windowed method.
template <class Point>
Point times_seed(const Point& point) {
  const Point base = seed().z < 0 ? -point : point;
  const Point negated = -base;
  Point result = base;
  for (const Move move : seed().moves) {
    if (move == Move::twice) {
      Point::dbl(result, result);
    } else {
      result += move == Move::plus ? base : negated;
    }
  }
  return result;
}

// In the cyclotomic subgroup, where an inverse is a conjugate.
Fp12 power_of_seed(const Fp12& x) {
  Fp12 conjugate;
  Fp12::unitaryInv(conjugate, x);
  Fp12 result = x;
  for (const Move move : seed().moves) {
    if (move == Move::twice) {
      cyclotomic_square(result, result);
    } else {
      result *= move == Move::plus ? x : conjugate;
    }
  }
  if (seed().z < 0) Fp12::unitaryInv(result, result);
  return result;
}

mcl::G2 psi(const mcl::G2& point) {
  mcl::G2 image;
  mcl::Frobenius(image, point);
  return image;
}

// Another point with the same y is φ(P) for an endomorphism with φ² + φ + 1 = 0. If that is -z²P,
// then P is annihilated by z⁴ - z² + 1 = r.
bool in_bls_g1(const mcl::G1& point) {
  if (point.isZero()) return true;
  const mcl::G1 image = -times_seed(times_seed(point));
  const auto cube = [](const mcl::Fp& z) { return z * z * z; };
  return !image.isZero() && image.y * cube(point.z) == point.y * cube(image.z) && image != point;
}

bool in_bls_g2(const mcl::G2& point) { return psi(point) == times_seed(point); }

// Members and no others satisfy (z+1) + zψ + zψ² = 2zψ³.
bool in_bn_g2(const mcl::G2& point) {
  std::array<mcl::G2, 4> mapped{times_seed(point)};
  for (std::size_t i = 1; i < mapped.size(); ++i) mapped[i] = psi(mapped[i - 1]);
  return point + mapped[0] + mapped[1] + mapped[2] == mapped[3] + mapped[3];
}

// (a + b·s)² where s² = ξ.
std::pair<Fp2, Fp2> square_in_fp4(const Fp2& a, const Fp2& b) {
  mcl::Fp2Dbl aa;
  mcl::Fp2Dbl bb;
  mcl::Fp2Dbl mixed;
  mcl::Fp2Dbl::sqrPre(aa, a);
  mcl::Fp2Dbl::sqrPre(bb, b);
  mcl::Fp2Dbl::sqrPre(mixed, a + b);
  mixed -= aa;
  mixed -= bb;
  mcl::Fp2Dbl::mul_xi(bb, bb);
  aa += bb;
  std::pair<Fp2, Fp2> result;
  mcl::Fp2Dbl::mod(result.first, aa);
  mcl::Fp2Dbl::mod(result.second, mixed);
  return result;
}

// 3·square ∓ 2·old.
template <bool subtracts>
void blend(Fp2& out, const Fp2& square, const Fp2& old) {
  (subtracts ? Fp2::sub : Fp2::add)(out, square, old);
  Fp2::mul2(out, out);
  out += square;
}

}  // namespace

const mcl::Vint& curve_seed() { return seed().z; }

void adopt_subgroups(const mcl::CurveParam& parameters) {
  CurveSeed& current = seed();
  current.z.setStr(parameters.z);
  current.moves = MclLines::moves_to(current.z.getUnit()[0]);
  current.is_bls = parameters == mcl::BLS12_381 || parameters == mcl::BLS12_377;
  if (current.is_bls) mcl::G1::setVerifyOrderFunc(in_bls_g1);
  mcl::G2::setVerifyOrderFunc(current.is_bls ? in_bls_g2 : in_bn_g2);
}

bool in_gt(const Fp12& x) {
  // First the cyclotomic subgroup, of order p⁴ - p² + 1.
  Fp12 square_map;
  Fp12 fourth_map;
  Fp12::Frobenius2(square_map, x);
  Fp12::Frobenius2(fourth_map, square_map);
  if (x.isZero() || fourth_map * x != square_map) return false;

  std::array<Fp12, 4> mapped{power_of_seed(x)};
  if (seed().is_bls) {
    Fp12::Frobenius(mapped[1], x);
    return mapped[0] == mapped[1];  // p = z mod r
  }
  for (std::size_t i = 1; i < mapped.size(); ++i) Fp12::Frobenius(mapped[i], mapped[i - 1]);
  return x * mapped[0] * mapped[1] * mapped[2] == mapped[3] * mapped[3];
}

// Granger and Scott: over Fp4, (A + B·w + C·w²)² = (3A² - 2Ā) + (3s·C² + 2B̄)·w + (3B² - 2C̄)·w².
void cyclotomic_square(Fp12& out, const Fp12& x) {
  const auto [a0, a1] = square_in_fp4(x.a.a, x.b.b);
  const auto [b0, b1] = square_in_fp4(x.b.a, x.a.c);
  auto [c0, c1] = square_in_fp4(x.a.b, x.b.c);
  Fp2::mul_xi(c1, c1);
  blend<true>(out.a.a, a0, x.a.a);
  blend<false>(out.b.b, a1, x.b.b);
  blend<false>(out.b.a, c1, x.b.a);
  blend<true>(out.a.c, c0, x.a.c);
  blend<true>(out.a.b, b0, x.a.b);
  blend<false>(out.b.c, b1, x.b.c);
}

mcl::G2 clear_cofactor(const mcl::G2& point) {
  const mcl::G2 multiple = times_seed(point);
  // Fuentes-Castañeda, Knapp and Rodríguez-Henríquez: z + 3zψ + zψ² + ψ³.
  if (!seed().is_bls)
    return multiple + psi(multiple + multiple + multiple + psi(multiple + psi(point)));
  // Budroni and Pintore: (z² - z - 1) + (z - 1)ψ + 2ψ².
  const mcl::G2 less_one = multiple - point;
  return times_seed(less_one) - point + psi(less_one + psi(point + point));
}

}  // namespace pairbench::backend
