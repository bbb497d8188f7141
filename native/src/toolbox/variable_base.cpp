// Many bases, each raised once, from a small table for each. They go eight at a time through a
// vector kernel, or in lock step in affine form, where a whole batch shares every doubling and
// addition. If neither pays, the library raises them one by one.
#include "../backends/vector/adder.hpp"
#include "digits.hpp"
#include "working.hpp"

namespace pairbench::backend {
namespace {

constexpr std::size_t table_entries = 8;
// Their tables should stay in a shared L2 cache.
constexpr std::size_t bases_at_once = 344;

enum class Method : std::uint8_t { one_by_one, lock_step, walk };

Method best_method(const Group& group, std::size_t count, const Word* scalar) {
  // A walk costs as much for one base as for eight.
  if (count >= 5 && vector_walker(group) != nullptr) return Method::walk;
  // Lock step makes some 200 inversions, whatever the count. In G2, mcl splits its scalars four
  // ways, which only vector lanes beat.
  const bool repays =
      is_vectorized(group) ? count >= 32 : count >= 128 && &group == active.groups[0];
  return repays && group.split(scalar) ? Method::lock_step : Method::one_by_one;
}

// Sparse digits are odd, and the fewest. Aligned ones stand at the same places in every scalar, so
// bases with scalars of their own still add at the same time.
enum class Recoding : std::uint8_t { sparse, aligned };

Digits recode(Recoding recoding, std::span<const Word> magnitude, bool negative) {
  constexpr std::size_t width = std::bit_width(table_entries);
  if (recoding == Recoding::sparse) return sparse_digits(magnitude, negative, width + 1);
  Digits digits(width * window_count(64 * magnitude.size(), width));
  for (std::size_t at = 0; at < digits.size(); at += width) {
    digits[at] = (negative ? -1 : 1) * static_cast<int>(signed_digit(magnitude, at / width, width));
  }
  while (!digits.empty() && digits.back() == 0) digits.pop_back();
  return digits;
}

// What each base's power is multiplied by at each bit. An endomorphism splits a scalar in two
// parts.
class Schedule {
 public:
  // `scalar_step` is 0 for one scalar, or the distance to the next.
  Schedule(const Group& group, const Word* bases, std::size_t count, const Word* scalars,
           std::size_t scalar_step)
      : count_(count),
        recoding_(scalar_step == 0 ? Recoding::sparse : Recoding::aligned),
        tables_(group, 2 * table_entries * count) {
    for (std::size_t i = 0; i < (scalar_step == 0 ? 1 : count); ++i) {
      const Word* scalar = scalars + i * scalar_step;
      if (const auto split = group.split(scalar)) {
        for (std::size_t part = 0; part < 2; ++part) {
          append(part, split->magnitude[part], split->negative[part]);
        }
      } else {
        append(0, Integers(group.scalars, scalar, 1)[0], false);
      }
    }
    fill_tables(group, bases);
  }

  std::size_t bits() const { return used_.size(); }
  // False if no base has a term here.
  bool is_used(std::size_t bit, std::size_t part) const { return used_[bit][part]; }

  // Null for a zero digit.
  Term term(std::size_t bit, std::size_t part, std::size_t base) const {
    const bool sparse = recoding_ == Recoding::sparse;
    const Digits& digits = digits_[part][sparse ? 0 : base];
    if (bit >= digits.size() || digits[bit] == 0) return {nullptr};
    const auto size = static_cast<std::size_t>(std::abs(digits[bit]));
    return {tables_.slot(place(part, sparse ? size / 2 : size - 1, base)), digits[bit] < 0};
  }

 private:
  void append(std::size_t part, std::span<const Word> magnitude, bool negative) {
    const Digits& digits = digits_[part].emplace_back(recode(recoding_, magnitude, negative));
    used_.resize(std::max(used_.size(), digits.size()));
    for (std::size_t bit = 0; bit < digits.size(); ++bit) used_[bit][part] |= digits[bit] != 0;
  }

  void fill_tables(const Group& group, const Word* bases) {
    std::copy_n(bases, count_ * group.packed_words, tables_.slot(0));
    Batch batch(group);
    const auto add_rows = [&](std::size_t out, std::size_t a, std::size_t b) {
      for (std::size_t i = 0; i < count_; ++i) {
        batch.add(tables_.slot(out + i), tables_.slot(a + i), {tables_.slot(b + i)});
      }
      batch.run();
    };
    // Odd powers are a square apart. The second table holds the squares until it is needed.
    const std::size_t second = place(1, 0, 0);
    const std::size_t gap = recoding_ == Recoding::sparse ? second : 0;
    if (gap != 0) add_rows(gap, 0, 0);
    for (std::size_t row = count_; row < second; row += count_) add_rows(row, row - count_, gap);
    for (std::size_t at = 0; at < second && !digits_[1].empty(); ++at) {
      group.endomorphism(tables_.slot(second + at), tables_.slot(at));
    }
  }

  std::size_t place(std::size_t part, std::size_t entry, std::size_t base) const {
    return (part * table_entries + entry) * count_ + base;
  }

  std::size_t count_;
  Recoding recoding_;
  std::array<std::vector<Digits>, 2> digits_;
  std::vector<std::array<bool, 2>> used_;
  PackedArray tables_;
};

PackedArray raise_in_lock_step(const Group& group, const Schedule& schedule, std::size_t count) {
  PackedArray results = identities(group, count);
  Batch batch(group);
  for (std::size_t bit = schedule.bits(); bit-- != 0;) {
    for (std::size_t i = 0; i < count; ++i) {
      batch.add(results.slot(i), results.slot(i), {results.slot(i)});
    }
    batch.run();
    for (std::size_t part = 0; part < 2; ++part) {
      for (std::size_t i = 0; i < count && schedule.is_used(bit, part); ++i) {
        const Term term = schedule.term(bit, part, i);
        if (term.packed != nullptr) batch.add(results.slot(i), results.slot(i), term);
      }
      batch.run();
    }
  }
  return results;
}

// A power that the kernel cannot find stays the identity.
void walk(const Group& group, WorkingArray& powers, const Schedule& schedule, std::size_t count) {
  const VectorWalker& walker = *vector_walker(group);
  std::vector<VectorWalker::Round> rounds;
  for (std::size_t first = 0; first < count; first += lane_count) {
    // Spare lanes repeat the last base.
    const auto base = [&](std::size_t lane) { return std::min(first + lane, count - 1); };
    rounds.assign(1, {});
    for (std::size_t bit = schedule.bits(); bit-- != 0;) {
      ++rounds.back().doublings;
      for (std::size_t part = 0; part < 2; ++part) {
        if (!schedule.is_used(bit, part)) continue;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
          rounds.back().terms[lane] = schedule.term(bit, part, base(lane));
        }
        rounds.emplace_back();
      }
    }
    std::array<Word*, lane_count> out{};
    for (std::size_t lane = 0; lane < lane_count; ++lane) out[lane] = powers[base(lane)];
    walker.walk(out, group.words / 3, rounds);
  }
}

PackedArray raise_some(const Group& group, Method method, const Word* bases, std::size_t count,
                       const Word* scalars, std::size_t scalar_step) {
  if (method == Method::lock_step) {
    return raise_in_lock_step(group, {group, bases, count, scalars, scalar_step}, count);
  }
  WorkingArray powers(group, count);
  WorkingArray identity(group, 1);
  if (method == Method::walk) {
    walk(group, powers, {group, bases, count, scalars, scalar_step}, count);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (method == Method::walk && !group.equal(powers[i], identity[0])) continue;
    group.unpack(powers[i], bases + i * group.packed_words);
    group.pow(powers[i], powers[i], scalars + i * scalar_step);
  }
  return powers.pack();
}

PackedArray raise_all(const Group& group, const PackedArray& bases, const Word* scalars,
                      std::size_t scalar_step) {
  group.count(Work::pow_batch, bases.size());
  PackedArray results(group, bases.size());
  if (bases.size() == 0) return results;
  const Method method = best_method(group, bases.size(), scalars);
  const std::size_t slices = ceil_div(bases.size(), bases_at_once);
  const std::size_t length = lane_count * ceil_div(bases.size(), lane_count * slices);
  for (std::size_t first = 0; first < bases.size(); first += length) {
    const std::size_t count = std::min(length, bases.size() - first);
    const PackedArray powers = raise_some(group, method, bases.slot(first), count,
                                          scalars + first * scalar_step, scalar_step);
    std::copy(powers.slot(0), powers.slot(count), results.slot(first));
  }
  return results;
}

}  // namespace

PackedArray pow_one_scalar(const Group& group, const PackedArray& bases, const Word* scalar) {
  return raise_all(group, bases, scalar, 0);
}

PackedArray pow_pairwise(const Group& group, const PackedArray& bases, const PackedArray& scalars) {
  require(bases.size() == scalars.size(), "the arrays differ in length");
  return raise_all(group, bases, scalars.slot(0), group.scalars.words);
}

}  // namespace pairbench::backend
