// The curves y² = x³ - x over p = h·N - 1: ss1536, and those of composite order N.
#include <map>

#include "../arithmetic.hpp"
#include "../montgomery.hpp"
#include "../registry.hpp"
#include "points.hpp"
#include "target.hpp"
#include "tate.hpp"

namespace pairbench::backend {
namespace supersingular {
namespace {

// The least prime 2^255 + 2^a + 1. Its Miller loop has only one chord.
mpz_class ss1536_order() { return (mpz_class(1) << 255) + (mpz_class(1) << 41) + 1; }

// The least multiple of 4 that makes p a prime above a seed: 192 bytes of SHAKE256("pairbench
// ss1536"), big-endian, with the top bit set. A sparse p would help the number field sieve.
mpz_class ss1536_cofactor() {
  return mpz_class(
      "1c4975d2a059bca1a0da913ac76de31e573c1b0d725884a52e4a043bd347a06f0236cc7085e4997ed780ac612c58"
      "0b8daa51d4254dba4d632f19e10f29205c78b3e3d8254e011d206bcafe8fbe53baf2d9137d0b08db56afe392fc83"
      "6b5c7f0481cc6b0856bd8177b24fceee74c9bd60d85d31a9346dd0270099e192b1fcfc8a39aee2fe2eb02ddf82b0"
      "54df0f07f6e029d1daf1662be5e1c9f4c9f1f7c2ff6a4",
      16);
}

struct Groups {
  Groups(const ScalarField& scalar_field, const mpz_class& order, const mpz_class& cofactor)
      : field(order * cofactor - 1),
        g1(scalar_field, field, cofactor),
        g2(g1),
        pairing(g1, field, cofactor),
        gt(scalar_field, field, [this](Word* out) { pair_generators(out); }) {}

  // It is counted, so that an operation that pays for it shows why.
  void pair_generators(Word* out) const {
    std::vector<Word> generator(g1.words);
    g1.generator(generator.data());
    const Word* g = generator.data();
    pairing.miller_loop(out, {&g, 1}, {&g, 1}, {});
    pairing.final_exponentiation(out, out);
    gt.count(Work::pairing);
    gt.count(Work::final_exp);
  }

  WideField field;
  Points g1;
  Points g2;
  Tate pairing;
  Target gt;
};

Curve make_curve(const ScalarField& scalars, const mpz_class& order, const mpz_class& cofactor) {
  // Up to here a pairing takes milliseconds, and GT's generator need not wait for its first use.
  constexpr std::size_t most_bits_to_pair_now = 1024;
  const auto* groups = new Groups(scalars, order, cofactor);
  if (scalars.bits <= most_bits_to_pair_now) {
    groups->gt.generator(std::vector<Word>(groups->gt.words).data());
    groups->gt.counts = {};
  }
  return {"", &scalars, {&groups->g1, &groups->g2, &groups->gt}, &groups->pairing};
}

Curve make_ss1536() {
  const mpz_class order = ss1536_order();
  return make_curve(*new MontgomeryScalars(order), order, ss1536_cofactor());
}

Curve make_composite(std::string_view name, const DrawnCurve& drawn) {
  const mpz_class order = integer_of(drawn.order.data(), drawn.order.size());
  const mpz_class cofactor = integer_of(&drawn.cofactor, 1);
  const auto check = [&](bool condition, const std::string& need) {
    if (!condition) throw std::invalid_argument(std::string(name) + " needs " + need);
  };
  check(order > 1, "its order and cofactor, which come from a seed");
  check(mpz_sizeinbase(order.get_mpz_t(), 2) <= most_order_bits,
        "an order of at most " + std::to_string(most_order_bits) + " bits");
  check(cofactor != 0 && cofactor % 4 == 0, "a cofactor that is a multiple of 4");
  check(gcd(order, cofactor) == 1, "an order that shares no factor with the cofactor");
  // A composite p fails this at once, and a full test would slow every process's start.
  const WideField field(order * cofactor - 1);
  Number power;
  field.add(power, field.one(), field.one());
  field.raise(power, power, field.modulus() - 1);
  check(field.equal(power, field.one()), "a prime order·cofactor - 1");
  return make_curve(*new ScalarsIn<WideField>(order), order, cofactor);
}

}  // namespace
}  // namespace supersingular

std::optional<Curve> open_supersingular_curve(std::string_view name, const DrawnCurve& drawn) {
  const bool composite = name.starts_with("composite_");
  if (!composite && name != "ss1536") return std::nullopt;
  // Each level of arithmetic has its own radix, so it shares no values with another.
  using Key = std::tuple<Arithmetic, bool, std::vector<Word>, Word>;
  static auto& opened = *new std::map<Key, Curve>();
  const Key key = {arithmetic(), composite, drawn.order, drawn.cofactor};
  if (!opened.contains(key)) {
    opened.emplace(
        key, composite ? supersingular::make_composite(name, drawn) : supersingular::make_ss1536());
  }
  Curve curve = opened.at(key);
  curve.name = name;
  return curve;
}

}  // namespace pairbench::backend
