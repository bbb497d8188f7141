// Powers of one base from a table of d·2^(width·i) for every window i and digit d > 0.
// With W windows, the table costs W·2^(width-1) operations and each power W more.
#include "digits.hpp"
#include "working.hpp"

namespace pairbench::backend {
namespace {

constexpr std::size_t endless_uses = std::size_t{1} << 40U;

std::size_t entry_count(const Group& group, std::size_t width) {
  return window_count(group.scalars.bits, width) << (width - 1);
}

std::size_t best_width(const Group& group, std::size_t uses) {
  // Past this size, cache misses eat what wider windows save.
  const std::size_t most = (std::size_t{48} << 20U) / entry_bytes(group);
  const auto cost = [&](std::size_t width) {
    return entry_count(group, width) + uses * window_count(group.scalars.bits, width);
  };
  std::size_t best = 2;
  for (std::size_t width = 3; entry_count(group, width) <= most; ++width) {
    if (cost(width) < cost(best)) best = width;
  }
  return best;
}

}  // namespace

FixedBase::FixedBase(const Group& group, const Word* base, std::size_t uses)
    : group_(&group),
      width_(best_width(group, uses)),
      windows_(window_count(group.scalars.bits, width_)),
      entries_(group, windows_ << (width_ - 1)) {
  count_table(group, entries_.size(), entry_count(group, best_width(group, endless_uses)));
  group.count(Work::sum, (windows_ - 1) * width_);  // the squarings
  WorkingArray firsts(group, windows_);
  std::copy_n(base, group.words, firsts[0]);
  for (std::size_t i = 1; i < windows_; ++i) {
    group.square(firsts[i], firsts[i - 1]);
    for (std::size_t bit = 1; bit < width_; ++bit) group.square(firsts[i], firsts[i]);
  }
  const PackedArray packed = firsts.pack();
  const std::size_t digits = std::size_t{1} << (width_ - 1);
  for (std::size_t i = 0; i < windows_; ++i) {
    std::copy_n(packed.slot(i), group.packed_words, entries_.slot(i * digits));
  }

  // Digits 1..known give digits known+1..2·known, in all windows at once.
  Batch batch(group);
  for (std::size_t known = 1; known < digits; known *= 2) {
    for (std::size_t row = 0; row < entries_.size(); row += digits) {
      for (std::size_t at = row; at < row + known; ++at) {
        batch.add(entries_.slot(at + known), entries_.slot(at), {entries_.slot(row + known - 1)});
      }
    }
    batch.run();
  }
}

Term FixedBase::entry(std::size_t window, std::int64_t digit) const {
  return {entries_.slot((window << (width_ - 1)) + std::abs(digit) - 1), digit < 0};
}

void FixedBase::lookup_and_multiply(Word* out, const Word* scalar) const {
  const Integers integer(group_->scalars, scalar, 1);
  std::vector<Term> terms;
  terms.reserve(windows_);
  for (std::size_t window = 0; window < windows_; ++window) {
    if (const std::int64_t digit = signed_digit(integer[0], window, width_); digit != 0) {
      terms.push_back(entry(window, digit));
      __builtin_prefetch(terms.back().packed);
    }
  }
  uncounted_product(*group_, out, terms);
}

void FixedBase::pow(Word* out, const Word* scalar) const {
  check_current(&group_->scalars, scalar_field());
  group_->count(Work::fixed);
  lookup_and_multiply(out, scalar);
}

PackedArray FixedBase::pow(const PackedArray& scalars) const {
  check_current(&group_->scalars, scalar_field());
  group_->count(Work::fixed_batch, scalars.size());
  // Lock step makes an inversion for each window, which only this many scalars repay.
  constexpr std::size_t fewest_scalars = 32;
  if (scalars.size() < fewest_scalars) {
    WorkingArray results(*group_, scalars.size());
    for (std::size_t i = 0; i < scalars.size(); ++i)
      lookup_and_multiply(results[i], scalars.slot(i));
    return results.pack();
  }

  PackedArray results = identities(*group_, scalars.size());
  Batch batch(*group_);
  for (std::size_t first = 0; first < scalars.size(); first += lanes) {
    const std::size_t count = std::min(lanes, scalars.size() - first);
    const Integers integers(group_->scalars, scalars.slot(first), count);
    for (std::size_t window = 0; window < windows_; ++window) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::int64_t digit = signed_digit(integers[i], window, width_);
        Word* result = results.slot(first + i);
        if (digit != 0) batch.add(result, result, entry(window, digit));
      }
      batch.run();
    }
  }
  return results;
}

PackedArray pow_one_base(const Group& group, const Word* base, const PackedArray& scalars) {
  // The smallest table costs about as much as four plain powers.
  if (scalars.size() > 4) return FixedBase(group, base, scalars.size()).pow(scalars);
  group.count(Work::pow, scalars.size());
  WorkingArray results(group, scalars.size());
  for (std::size_t i = 0; i < scalars.size(); ++i) group.pow(results[i], base, scalars.slot(i));
  return results.pack();
}

}  // namespace pairbench::backend
