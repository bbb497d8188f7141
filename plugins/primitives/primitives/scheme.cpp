// The operations that schemes are built from, each exactly as a plugin would call it.
#include <pairbench/integer.hpp>
#include <pairbench/lines.hpp>
#include <pairbench/pairbench.hpp>
#include <pairbench/polynomial.hpp>
using namespace pairbench;

// A List travels as it is, so that stored lines are not copied.
template <>
struct pairbench::Convert<Value> {
  static Value from(const Value& value) { return value; }
};

namespace {

// `one` and `many` name the group's operation and its power: add and mul, or for GT mul and pow.
template <GroupElement G>
void describe_group(Plugin& plugin, const std::string& g, const char* one, const char* many) {
  plugin.object<G>(g);
  plugin.operation(g + one, +[](const G& a, const G& b) { return a * b; });
  const auto power = +[](const G& a, const Fr& k) { return pow(a, k); };
  plugin.operation(g + many, power);
  if constexpr (!std::same_as<G, G2>) plugin.operation(g + many + "_subgroup", power);
  plugin.operation(g + "_decode", &from_bytes<G>);
  plugin.operation(g + "_table", +[](const G& a) { return Table(a); });
  plugin.operation(g + "_fixed", +[](const Table<G>& a, const Fr& k) { return pow(a, k); });
  plugin.operation(
      g + "_msm", +[](const Vector<G>& a, const Vector<Fr>& k) { return multi_pow(a, k); });
  if constexpr (!std::same_as<G, GT>) {
    plugin.operation(g + "_hash", +[](const Bytes& text) { return G::hash("primitives", text); });
    plugin.operation(
        g + "_fixed_batch", +[](const Table<G>& a, const Vector<Fr>& k) { return pow(a, k); });
    plugin.operation(g + "_normalize", +[](const std::vector<G>& a) { return Vector<G>(a); });
    plugin.operation(g + "_sum", +[](const Vector<G>& a) { return product(a); });
  }
}

void describe_scalars(Plugin& plugin) {
  plugin.object<Fr>("fr");
  plugin.operation("fr_add", +[](const Fr& a, const Fr& b) { return a + b; });
  plugin.operation("fr_mul", +[](const Fr& a, const Fr& b) { return a * b; });
  plugin.operation("fr_inv", +[](const Fr& a) { return inverse(a); });
  plugin.operation("fr_hash", +[](const Bytes& text) { return Fr::hash("primitives", text); });
  plugin.operation("fr_decode", &from_bytes<Fr>);
  plugin.operation("fr_from_roots", from_roots);
  plugin.operation("fr_poly_mul", multiply_polynomials);
}

void describe_pairing(Plugin& plugin) {
  describe_group<G2>(plugin, "g2", "_add", "_mul");
  describe_group<GT>(plugin, "gt", "_mul", "_pow");
  plugin.operation("pairing", +[](const G1& a, const G2& b) { return e(a, b); });
  plugin.operation("miller_loop", +[](const G1& a, const G2& b) { return miller_loop({{a, b}}); });
  plugin.operation("final_exp", final_exp);
  plugin.operation("multi_pairing", +[](const Pairs& pairs) { return multi_pairing(pairs); });
  plugin.operation("lines", +[](const G2& b) { return Lines(b); });
  plugin.operation(
      "multi_pairing_fixed", +[](const std::vector<G1>& a, const List& lines) {
        FixedPairs pairs;
        for (Index i = 0; i < a.size(); ++i) pairs.emplace_back(a[i], &lines.at(i).as<Lines>());
        return multi_pairing({}, pairs);
      });
}

void describe(Plugin& plugin) {
  using Number = const Integer&;
  plugin.operation("empty", +[] { return true; });
  plugin.operation(
      "box", +[](const Bytes& secret, const Bytes& text) { return seal(secret, text); });
  plugin.operation(
      "digest", +[](const Bytes& text) {
        const Digest hash = digest("primitives", text);
        return Bytes(hash.begin(), hash.end());
      });
  plugin.operation("word_mul", +[](Number a, Number b) { return a * b; });
  if (backend::active.scalars == nullptr) {  // an RSA modulus
    plugin.operation("mod_mul", +[](Number a, Number b, Number n) { return a * b % n; });
    plugin.operation("mod_pow", pow_mod);
    return;
  }
  describe_scalars(plugin);
  describe_group<G1>(plugin, "g1", "_add", "_mul");
  plugin.operation("g1_mul_batch", +[](const Vector<G1>& a, const Fr& k) { return pow(a, k); });
  plugin.operation("g1_sum_long", +[](const Vector<G1>& a) { return product(a); });
  plugin.operation(
      "g1_sum_scattered", +[](const Vector<G1>& a, const Set& at) { return product(a, at); });
  if (has_pairing()) describe_pairing(plugin);
}

}  // namespace

PAIRBENCH_PLUGIN(describe);
