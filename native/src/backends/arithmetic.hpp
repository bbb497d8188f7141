// Which kernels the backends use. Every level computes the same values.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pairbench::backend {

// All but the first need AVX-512 F, BW, DQ and VL. `ifma_emulated` is for tests: it runs the IFMA
// kernels without their two multiply-add instructions, and is used only when named.
enum class Arithmetic : std::uint8_t { portable, avx512, ifma, ifma_emulated };

// The level that was last chosen. If none was, this chooses one.
Arithmetic arithmetic();
// Takes the level that PAIRBENCH_ARITHMETIC names, or else the best that this processor has.
void choose_arithmetic();

std::vector<Arithmetic> available_arithmetic();
std::string_view name_of(Arithmetic level);

}  // namespace pairbench::backend
