#include "adder.hpp"

namespace pairbench::backend {
namespace {

const VectorAdder* adder_of(const Group& group) {
  const auto* path = dynamic_cast<const VectorPath*>(&group);
  return path == nullptr ? nullptr : path->vector_adder();
}

}  // namespace

StoredField::Number StoredField::power_of_two(unsigned exponent) const {
  Number power = one;
  while (exponent-- != 0) add(power.data(), power.data(), power.data());
  return power;
}

const VectorAdder* VectorPath::vector_adder() const {
  if (const Arithmetic level = arithmetic(); level != level_) {
    const std::optional<StoredField> stored = stored_field();
    adder_ = stored ? make_vector_adder(level, *stored) : nullptr;
    level_ = level;
  }
  return adder_.get();
}

bool is_vectorized(const Group& group) { return adder_of(group) != nullptr; }

const VectorWalker* vector_walker(const Group& group) {
  const VectorAdder* adder = adder_of(group);
  return adder == nullptr ? nullptr : adder->walker();
}

}  // namespace pairbench::backend
