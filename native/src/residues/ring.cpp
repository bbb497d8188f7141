#include "ring.hpp"

namespace pairbench::residues {
namespace {

using openssl::check;

// In products of two words, so that moduli of any size add up.
Counter word_products("residue_word_mul");

BN_CTX* scratch() {
  static thread_local const auto context = openssl::own(BN_CTX_new(), BN_CTX_free);
  return context.get();
}

Residue owned(BIGNUM* number) {
  if (number == nullptr) openssl::throw_not_made();
  return Residue(number);
}

Residue load(const Integer& integer) {
  const auto words = integer.words();
  return owned(BN_lebin2bn(reinterpret_cast<const std::uint8_t*>(words.data()),
                           static_cast<int>(words.size_bytes()), nullptr));
}

}  // namespace

Ring::Ring(const Integer& value)
    : modulus(value), montgomery_(openssl::own(BN_MONT_CTX_new(), BN_MONT_CTX_free)) {
  require(value > 1 && bit(value, 0), "a modulus must be odd and at least 3");
  check(BN_MONT_CTX_set(montgomery_.get(), load(value).get(), scratch()));
}

Residue Ring::enter(const Integer& integer) const {
  Residue residue = load(integer.is_negative() || integer >= modulus ? integer % modulus : integer);
  check(BN_to_montgomery(residue.get(), residue.get(), montgomery_.get(), scratch()));
  return residue;
}

Integer Ring::leave(const Residue& residue) const {
  if (!residue) return 1;
  const Residue plain = owned(BN_new());
  check(BN_from_montgomery(plain.get(), residue.get(), montgomery_.get(), scratch()));
  std::vector<Word> words(modulus.words().size());
  check(BN_bn2lebinpad(plain.get(), reinterpret_cast<std::uint8_t*>(words.data()),
                       static_cast<int>(words.size() * sizeof(Word))));
  return Integer(words);
}

void Ring::multiply(Residue& product, const Residue& factor) const {
  if (!factor) return;
  if (!product) {
    product = owned(BN_dup(factor.get()));
    return;
  }
  const Index words = modulus.words().size();
  word_products.add(words * words * (product == factor ? 3 : 4) / 2);
  check(BN_mod_mul_montgomery(product.get(), product.get(), factor.get(), montgomery_.get(),
                              scratch()));
}

Residue Ring::product(const Residue& a, const Residue& b) const {
  Residue result;
  multiply(result, a);
  multiply(result, &a == &b ? result : b);
  return result;
}

void Ring::invert(std::span<Residue* const> residues) const {
  if (residues.empty()) return;
  std::vector<Residue> before(1);
  for (const Residue* residue : residues) before.push_back(product(before.back(), *residue));
  Residue inverse = enter(inverse_mod(leave(before.back()), modulus));
  for (Index i = residues.size(); i-- != 0;) {
    multiply(before[i], inverse);
    if (i != 0) multiply(inverse, *residues[i]);
    *residues[i] = std::move(before[i]);
  }
}

}  // namespace pairbench::residues
