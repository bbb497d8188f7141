#include "arithmetic.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

namespace pairbench::backend {
namespace {

constexpr std::array<std::string_view, 4> names = {"portable", "avx512", "ifma", "ifma_emulated"};

std::optional<Arithmetic> chosen;

Arithmetic level_named(std::string_view name) {
  const std::vector<Arithmetic> available = available_arithmetic();
  if (name.empty() || name == "auto") {
    return *std::find_if(available.rbegin(), available.rend(),
                         [](Arithmetic level) { return level != Arithmetic::ifma_emulated; });
  }
  std::string choices = "auto";
  for (const Arithmetic level : available) {
    if (name_of(level) == name) return level;
    choices.append(", ").append(name_of(level));
  }
  const bool known = std::ranges::find(names, name) != names.end();
  throw std::invalid_argument(
      "PAIRBENCH_ARITHMETIC=" + std::string(name) +
      (known ? " needs instructions that this processor lacks" : " is not a level of arithmetic") +
      "; use one of " + choices);
}

}  // namespace

Arithmetic arithmetic() {
  if (!chosen) choose_arithmetic();
  return chosen.value_or(Arithmetic::portable);
}

void choose_arithmetic() {
  const char* name = std::getenv("PAIRBENCH_ARITHMETIC");
  chosen = level_named(name == nullptr ? "" : name);
}

std::vector<Arithmetic> available_arithmetic() {
  std::vector<Arithmetic> levels = {Arithmetic::portable};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    levels.push_back(Arithmetic::avx512);
    if (__builtin_cpu_supports("avx512ifma")) levels.push_back(Arithmetic::ifma);
    levels.push_back(Arithmetic::ifma_emulated);
  }
#endif
  return levels;
}

std::string_view name_of(Arithmetic level) { return names[static_cast<std::size_t>(level)]; }

}  // namespace pairbench::backend
