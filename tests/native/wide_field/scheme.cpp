// The supersingular curves' products on any odd modulus, for a test to compare with Python's.
#include <pairbench/integer.hpp>
#include <pairbench/pairbench.hpp>

#include "../../../native/src/backends/supersingular/wide_field.hpp"
using namespace pairbench;

namespace {

using Integers = std::vector<Integer>;

mpz_class to_gmp(const Integer& value) {
  return backend::integer_of(value.words().data(), value.words().size());
}

// The radix's bits. Then a·b, a² and a·b + c·d, divided by the radix, for every four operands.
Integers products(const Integer& modulus, const Integers& operands) {
  const backend::supersingular::WideField field(to_gmp(modulus));
  Integers results = {field.multiplier().radix_bits()};
  std::vector<Word> out(field.words());
  for (std::size_t i = 0; i < operands.size(); i += 4) {
    const auto operand = [&](std::size_t j) {
      return backend::words_of(to_gmp(operands.at(i + j)), field.words());
    };
    const auto a = operand(0), b = operand(1), c = operand(2), d = operand(3);
    field.multiply(out.data(), a.data(), b.data());
    results.emplace_back(out);
    field.square(out.data(), a.data());
    results.emplace_back(out);
    field.sum_of_products(out.data(), a.data(), b.data(), c.data(), d.data());
    results.emplace_back(out);
  }
  return results;
}

void describe(Plugin& plugin) { plugin.operation("products", products); }

}  // namespace

PAIRBENCH_PLUGIN(describe);
