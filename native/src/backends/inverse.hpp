// GMP's inverses, for files that include mcl: they take a third less time than mcl's own.
#pragma once

#include "pairbench/base.hpp"

namespace pairbench::backend {

// Of a reduced integer, modulo a prime of at most 6 words. Zero gives zero.
void invert_integer(Word* out, const Word* integer, std::span<const Word> prime);

}  // namespace pairbench::backend
