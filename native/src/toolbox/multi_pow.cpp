// Pippenger's bucket method with signed digits. Each of W windows sorts the n bases into
// 2^(width-1) buckets by digit, for about W·(n + 2^(width-1)) operations, nearly all in batches.
#include <bit>
#include <numeric>

#include "digits.hpp"
#include "interleaved.hpp"
#include "working.hpp"

namespace pairbench::backend {
namespace {

std::size_t best_width(std::size_t terms, std::size_t bits) {
  // A bucket's first term is free, and weighing it takes two operations and some overhead.
  const auto cost = [&](std::size_t width) {
    return window_count(bits, width) * (2 * terms + (std::size_t{3} << (width - 1)));
  };
  std::size_t best = 2;
  for (std::size_t width = 3; width <= 16; ++width) {
    if (cost(width) < cost(best)) best = width;
  }
  return best;
}

// Slot window·buckets + d - 1 gets the product of the bases whose digit in that window is ±d.
PackedArray fill_buckets(const Group& group, const PackedArray& bases, const Integers& scalars,
                         std::size_t width, std::size_t windows) {
  const std::size_t n = bases.size();
  const std::size_t buckets = std::size_t{1} << (width - 1);
  // With few terms, several windows go together to keep the batches long.
  const std::size_t together = ceil_div(8 * lanes, n);
  PackedArray filled(group, windows * buckets);
  std::vector<std::int32_t> digits;
  std::vector<std::size_t> ends;
  std::vector<Term> terms;
  for (std::size_t first = 0; first < windows; first += together) {
    const std::size_t count = std::min(together, windows - first);
    digits.resize(count * n);
    ends.assign(count * buckets, 0);
    for (std::size_t window = 0, at = 0; window < count; ++window) {
      for (std::size_t i = 0; i < n; ++i, ++at) {
        digits[at] = static_cast<std::int32_t>(signed_digit(scalars[i], first + window, width));
        if (digits[at] != 0) ++ends[window * buckets + std::abs(digits[at]) - 1];
      }
    }
    // A counting sort: each bucket's start moves up to its end as its terms are placed.
    terms.resize(std::reduce(ends.begin(), ends.end()));
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
    for (std::size_t window = 0, at = 0; window < count; ++window) {
      for (std::size_t i = 0; i < n; ++i, ++at) {
        if (digits[at] == 0) continue;
        terms[ends[window * buckets + std::abs(digits[at]) - 1]++] = {bases.slot(i),
                                                                      digits[at] < 0};
      }
    }
    row_products(group, filled.slot(first * buckets), terms, ends);
  }
  return filled;
}

// Raises bucket d to the power d by running products. Those are serial, so each window is cut
// into segments that run side by side, and are then shifted by their offsets.
void weigh_buckets(const Group& group, Word* out, const PackedArray& filled, std::size_t width) {
  const std::size_t buckets = std::size_t{1} << (width - 1);
  const std::size_t segments = std::max<std::size_t>(1, std::bit_floor(floor_sqrt(buckets / 4)));
  const std::size_t length = buckets / segments;
  PackedArray running = identities(group, filled.size() / length);
  PackedArray weighed = running;
  Batch batch(group);
  for (std::size_t at = length; at-- != 0;) {
    for (std::size_t i = 0; i < running.size(); ++i) {
      batch.add(running.slot(i), running.slot(i), {filled.slot(i * length + at)});
    }
    batch.run();
    for (std::size_t i = 0; i < running.size(); ++i) {
      batch.add(weighed.slot(i), weighed.slot(i), {running.slot(i)});
    }
    batch.run();
  }

  // Horner's rule over the windows. The offsets are multiples of `length`, so they join early.
  const auto offset_bits = static_cast<std::size_t>(std::countr_zero(length));
  WorkingArray above(group, 1);
  group.identity(out);
  for (std::size_t end = running.size(); end != 0; end -= segments) {
    const std::size_t first = end - segments;
    for (std::size_t bit = offset_bits; bit < width; ++bit) group.square(out, out);
    group.identity(above[0]);
    for (std::size_t i = end - 1; i > first; --i) {
      group.accumulate(above[0], {running.slot(i)});
      group.multiply(out, out, above[0]);
    }
    for (std::size_t bit = 0; bit < offset_bits; ++bit) group.square(out, out);
    for (std::size_t i = first; i < end; ++i) group.accumulate(out, {weighed.slot(i)});
  }
}

}  // namespace

void multi_pow(const Group& group, Word* out, const PackedArray& bases,
               const PackedArray& scalars) {
  require(bases.size() == scalars.size(), "the arrays differ in length");
  const std::size_t n = bases.size();
  if (n == 0) return group.identity(out);
  group.count(Work::msm);
  group.count(Work::msm_terms, n);
  if (group.try_multi_pow(out, bases.slot(0), scalars.slot(0), n)) return;

  const Integers integers(group.scalars, scalars.slot(0), n);
  if (n <= most_interleaved_terms) return interleaved_pow(group, out, bases, scalars, integers);
  const std::size_t bits = integers.bits();
  const std::size_t width = best_width(n, bits);
  weigh_buckets(group, out, fill_buckets(group, bases, integers, width, window_count(bits, width)),
                width);
}

}  // namespace pairbench::backend
