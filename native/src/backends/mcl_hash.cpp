// The maps here give the same points as mcl's, which lose a third to a half of their time: on BN
// curves in a slow Jacobi symbol, and for RFC 9380's G2 in square roots by powers in Fp2.
#include "mcl_hash.hpp"

#include <gmp.h>

#include <map>

#include "mcl_subgroups.hpp"
#include "pairbench/symmetric.hpp"

namespace pairbench::backend {
namespace {

using mcl::Fp;
using mcl::Fp2;

Fp norm(const Fp2& a) {
  Fp result;
  Fp2::norm(result, a);
  return result;
}

// The Montgomery form has the same symbol, as its factor is an even power of 2.
bool is_square(const Fp& value) {
  const auto limbs = static_cast<mp_size_t>(Fp::getUnitSize());
  mpz_t top;     // NOLINT(*-avoid-c-arrays)
  mpz_t bottom;  // NOLINT(*-avoid-c-arrays)
  return mpz_jacobi(mpz_roinit_n(top, value.getUnit(), limbs),
                    mpz_roinit_n(bottom, Fp::getOp().p, limbs)) >= 0;
}

// Of a square a + b·i, by two powers in Fp. With t = (a + √(a² + b²))/2, one part of the root is
// √t or √-t, whichever exists, and the other is b over twice that.
Fp2 square_root(const Fp2& square) {
  if (square.b.isZero()) {
    Fp2 root;
    Fp2::squareRoot(root, square);
    return root;
  }
  Fp t;
  Fp::squareRoot(t, norm(square));
  Fp::divBy2(t, t + square.a);
  Fp reciprocal;
  Fp::pow(reciprocal, t, (Fp::getOp().mp - 3) / 4);
  const Fp root = reciprocal * t;
  Fp other;
  Fp::divBy2(other, square.b * reciprocal);
  return root * root == t ? Fp2(root, other) : Fp2(-other, root);
}

bool sign(const Fp2& a) { return a.a.isZero() ? a.b.isOdd() : a.a.isOdd(); }

// The simplified SWU map to y² = x³ + Ax + B, and then the 3-isogeny to the twist.
mcl::G2 map_to_twist(const Fp2& u) {
  const Fp2 A(0, 240);
  const Fp2 B(1012, 1012);
  const Fp2 Z(-2, -1);
  const auto y_squared = [&](const Fp2& x) { return (x * x + A) * x + B; };
  const Fp2 ratio = Z * u * u;
  const Fp2 sum = ratio * ratio + ratio;
  Fp2 x = sum.isZero() ? B / (Z * A) : -B * (sum + 1) / (A * sum);
  if (!is_square(norm(y_squared(x)))) x *= ratio;
  Fp2 y = square_root(y_squared(x));
  if (sign(y) != sign(u)) y = -y;

  // Vélu's formulas for the kernel at x = -6 + 6i, in Jacobian coordinates. The factor -3 scales
  // their curve to the twist.
  const Fp2 d = x - Fp2(-6, 6);
  const Fp2 linear = Fp2(0, 48) * d;
  const Fp2 constant(16, 16);
  mcl::G2 point;
  point.x = x * d * d + linear + constant;
  point.y = y * (d * d * d - linear - constant - constant);
  point.z = -(d + d + d);
  return point;
}

bool is_bn() { return mcl::getCurveType() == MCL_BN254 || mcl::getCurveType() == MCL_BN_SNARK1; }

const Fp& root_of_minus_three() {
  thread_local std::map<int, Fp> of_curve;
  const auto [entry, is_new] = of_curve.try_emplace(mcl::getCurveType());
  if (is_new) Fp::squareRoot(entry->second, -3);
  return entry->second;
}

// Fouque and Tibouchi's map to a BN curve or its twist: one of three values of x is on it.
template <class Point>
Point map_to_bn(const Digest& tagged) {
  using F = Point::Fp;
  Fp t;
  t.setHashOf(tagged.data(), tagged.size());
  const auto lifted = [](const Fp& value) {
    F element = 0;
    *element.getFp0() = value;
    return element;
  };
  const Fp& root = root_of_minus_three();
  Fp unity;
  Fp::divBy2(unity, root - 1);
  const F w = lifted(root * t) / (Point::b_ + lifted(t * t + 1));

  Point point;
  point.z = 1;
  const auto lies_on_curve = [&](const F& x) {
    point.x = x;
    return F::squareRoot(point.y, x * x * x + Point::b_);
  };
  if (!lies_on_curve(lifted(unity) - lifted(t) * w) && !lies_on_curve(-point.x - 1)) {
    lies_on_curve(F(1) / (w * w) + 1);
  }
  // In Fp2, every t of Fp is a square.
  return std::same_as<F, Fp> && !is_square(t) ? -point : point;
}

bool follows_rfc(std::string_view domain) {
  if (mcl::getCurveType() != MCL_BLS12_381) return false;
  require(domain.size() <= UINT8_MAX, "a hash's domain is longer than 255 bytes");
  return true;
}

}  // namespace

void hash_to(mcl::G1& out, std::string_view domain, ByteView message) {
  if (follows_rfc(domain)) {
    return mcl::hashAndMapToG1(out, message.data(), message.size(), domain.data(), domain.size());
  }
  const Digest tagged = digest(domain, message);
  if (!is_bn()) return mcl::hashAndMapToG1(out, tagged.data(), tagged.size());
  out = map_to_bn<mcl::G1>(tagged);
}

void hash_to(mcl::G2& out, std::string_view domain, ByteView message) {
  if (!follows_rfc(domain)) {
    const Digest tagged = digest(domain, message);
    if (!is_bn()) return mcl::hashAndMapToG2(out, tagged.data(), tagged.size());
    out = clear_cofactor(map_to_bn<mcl::G2>(tagged));
    return;
  }
  constexpr std::size_t element_bytes = 64;
  std::array<std::uint8_t, 4 * element_bytes> bytes{};
  mcl::fp::expand_message_xmd(bytes.data(), bytes.size(), message.data(), message.size(),
                              domain.data(), domain.size());
  std::array<Fp, 4> u;
  for (std::size_t i = 0; i < u.size(); ++i) {
    u[i].setBigEndianMod(&bytes[i * element_bytes], element_bytes);
  }
  out = clear_cofactor(map_to_twist({u[0], u[1]}) + map_to_twist({u[2], u[3]}));
}

}  // namespace pairbench::backend
