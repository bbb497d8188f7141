// Eight words at a time. Only functions marked AVX512 may touch them, so the rest of a file, and
// every template that it shares with other files, runs on any x86-64 processor.
#pragma once

#include <immintrin.h>

#include "pairbench/base.hpp"

#define AVX512 [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]]

namespace pairbench::backend::avx512 {

using Lanes [[gnu::vector_size(64), gnu::may_alias]] = Word;
using UnalignedLanes [[gnu::vector_size(64), gnu::may_alias, gnu::aligned(8)]] = Word;

// The product of the low halves of each lane.
AVX512 inline Lanes multiply_halves(Lanes a, Lanes b) {
  return Lanes(_mm512_maskz_mul_epu32(0xFF, __m512i(a), __m512i(b)));
}

// `sum` plus the low or the high 52 bits of the product of the low 52 bits of a and b. As assembly
// they need no target of their own, so one template serves both this and its emulation.
struct Ifma {
  AVX512 static Lanes add_low(Lanes sum, Lanes a, Lanes b) {
    asm("vpmadd52luq %2, %1, %0" : "+v"(sum) : "v"(a), "vm"(b));
    return sum;
  }
  AVX512 static Lanes add_high(Lanes sum, Lanes a, Lanes b) {
    asm("vpmadd52huq %2, %1, %0" : "+v"(sum) : "v"(a), "vm"(b));
    return sum;
  }
};

// Out of line, which keeps unrolled kernels quick to compile.
struct EmulatedIfma {
  AVX512 [[gnu::noinline]] static Lanes add_low(Lanes sum, Lanes a, Lanes b) {
    return sum + ((a * b) & ((Word{1} << 52U) - 1));
  }
  AVX512 [[gnu::noinline]] static Lanes add_high(Lanes sum, Lanes a, Lanes b) {
    constexpr Word half = (Word{1} << 26U) - 1;
    const Lanes a0 = a & half;
    const Lanes a1 = (a >> 26U) & half;
    const Lanes b0 = b & half;
    const Lanes b1 = (b >> 26U) & half;
    const Lanes middle =
        multiply_halves(a0, b1) + multiply_halves(a1, b0) + (multiply_halves(a0, b0) >> 26U);
    return sum + multiply_halves(a1, b1) + (middle >> 26U);
  }
};

}  // namespace pairbench::backend::avx512
