#include "pairbench/counts.hpp"

#include "pairbench/backend.hpp"

namespace pairbench {
namespace {

using Names = std::array<const char*, work_kinds>;

// Points are added and multiplied by custom, while GT's elements are multiplied and raised.
// A leading underscore takes the space's name before it.
constexpr Names names(const char* operation, const char* pow, const char* pow_batch) {
  return {operation,
          "_inv",
          pow,
          pow_batch,
          "_fixed",
          "_fixed_batch",
          "_sum",
          "_msm",
          "_msm_terms",
          "_hash",
          "_normalize",
          "_decode",
          "pairing",
          "pairing_fixed",
          "lines",
          "final_exp",
          "_from_roots",
          "_from_roots_terms",
          "_poly_mul",
          "_poly_mul_terms",
          "_table_entries",
          "_table_limit",
          "_table_bytes"};
}
constexpr Names point_names = names("_add", "_mul", "_mul_batch");
constexpr Names field_names = names("_mul", "_pow", "_pow_batch");

Counter* counters = nullptr;

struct Counted {
  const backend::Space* space;
  const char* name;
  const Names* work;
};

std::array<Counted, 4> counted_spaces() {
  const backend::Curve& curve = backend::active;
  return {{{curve.scalars, "fr", &field_names},
           {curve.groups[0], "g1", &point_names},
           {curve.groups[1], "g2", &point_names},
           {curve.groups[2], "gt", &field_names}}};
}

}  // namespace

Counter::Counter(const char* name) noexcept : name_(name), next_(std::exchange(counters, this)) {}

void reset_counts() {
  for (Counter* counter = counters; counter != nullptr; counter = counter->next_)
    counter->count_ = 0;
  for (const Counted& counted : counted_spaces()) {
    if (counted.space != nullptr) counted.space->counts = {};
  }
}

std::vector<std::pair<std::string, std::uint64_t>> read_counts() {
  std::vector<std::pair<std::string, std::uint64_t>> result;
  for (const auto& [space, name, work] : counted_spaces()) {
    for (std::size_t kind = 0; space != nullptr && kind < work_kinds; ++kind) {
      if (space->counts[kind] == 0) continue;
      const std::string suffix = (*work)[kind];
      result.emplace_back(suffix.starts_with('_') ? name + suffix : suffix, space->counts[kind]);
    }
  }
  for (const Counter* counter = counters; counter != nullptr; counter = counter->next_) {
    if (counter->count_ != 0) result.emplace_back(counter->name_, counter->count_);
  }
  return result;
}

}  // namespace pairbench
