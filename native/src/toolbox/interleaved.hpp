// A multi-exponentiation for tens of terms, which are too few to fill buckets.
#pragma once

#include "digits.hpp"

namespace pairbench::backend {

// Past this, buckets are as fast.
inline constexpr std::size_t most_interleaved_terms = 64;

// `integers` are the scalars' own.
void interleaved_pow(const Group& group, Word* out, const PackedArray& bases,
                     const PackedArray& scalars, const Integers& integers);

}  // namespace pairbench::backend
