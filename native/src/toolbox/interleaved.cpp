// Straus's method with sparse digits. The terms of each bit position are multiplied first, all
// positions side by side, so only one operation for each bit is serial. A base costs 10 operations
// for its table, and one for every 6 bits. An endomorphism halves the positions.
#include "interleaved.hpp"

#include <numeric>

#include "working.hpp"

namespace pairbench::backend {
namespace {

constexpr std::size_t width = 5;
constexpr std::size_t odd_digits = std::size_t{1} << (width - 2);

// Slot d·n + i gets base i to the power 2d + 1. With `images`, their endomorphisms follow.
PackedArray odd_powers(const Group& group, const PackedArray& bases, bool images) {
  const std::size_t n = bases.size();
  PackedArray powers(group, (images ? 2 : 1) * odd_digits * n);
  std::copy_n(bases.slot(0), n * group.packed_words, powers.slot(0));
  // Each batch doubles what is known, and squares the step for the next one.
  PackedArray step(group, n);
  PackedArray next_step(group, n);
  Batch batch(group);
  for (std::size_t i = 0; i < n; ++i) batch.add(step.slot(i), bases.slot(i), {bases.slot(i)});
  batch.run();
  for (std::size_t known = 1; known < odd_digits; known *= 2) {
    for (std::size_t at = 0; at < known * n; ++at) {
      batch.add(powers.slot(known * n + at), powers.slot(at), {step.slot(at % n)});
    }
    for (std::size_t i = 0; i < n && 2 * known < odd_digits; ++i) {
      batch.add(next_step.slot(i), step.slot(i), {step.slot(i)});
    }
    batch.run();
    std::swap(step, next_step);
  }
  for (std::size_t at = odd_digits * n; at < powers.size(); ++at) {
    group.endomorphism(powers.slot(at), powers.slot(at - odd_digits * n));
  }
  return powers;
}

// Those of each base, and then, if the scalars are split, those of each base's image.
std::vector<Digits> recode(const Group& group, const PackedArray& scalars,
                           const Integers& integers) {
  const std::size_t n = scalars.size();
  const bool are_long = 4 * integers.bits() > 3 * group.scalars.bits;
  std::vector<Digits> digits(n);
  for (std::size_t i = 0; i < n; ++i) {
    if (const auto split = are_long ? group.split(scalars.slot(i)) : std::nullopt) {
      digits[i] = sparse_digits(split->magnitude[0], split->negative[0], width);
      digits.push_back(sparse_digits(split->magnitude[1], split->negative[1], width));
    } else {
      digits[i] = sparse_digits(integers[i], false, width);
    }
  }
  return digits;
}

}  // namespace

void interleaved_pow(const Group& group, Word* out, const PackedArray& bases,
                     const PackedArray& scalars, const Integers& integers) {
  const std::size_t n = bases.size();
  const std::vector<Digits> digits = recode(group, scalars, integers);
  const PackedArray powers = odd_powers(group, bases, digits.size() > n);

  // A counting sort by position: each row's start moves up to its end as its terms are placed.
  std::vector<std::size_t> ends(std::ranges::max(digits, {}, &Digits::size).size());
  for (const Digits& each : digits) {
    for (std::size_t at = 0; at < each.size(); ++at) ends[at] += each[at] != 0 ? 1 : 0;
  }
  std::vector<Term> terms(std::reduce(ends.begin(), ends.end()));
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const std::size_t first = (i / n) * odd_digits * n + i % n;
    for (std::size_t at = 0; at < digits[i].size(); ++at) {
      if (const int digit = digits[i][at]; digit != 0) {
        terms[ends[at]++] = {powers.slot(first + std::abs(digit) / 2 * n), digit < 0};
      }
    }
  }

  PackedArray rows(group, ends.size());
  row_products(group, rows.slot(0), terms, ends);
  group.identity(out);
  for (std::size_t at = rows.size(); at-- != 0;) {
    group.square(out, out);
    group.accumulate(out, {rows.slot(at)});
  }
}

}  // namespace pairbench::backend
