// Small aids that the toolbox's algorithms share.
#pragma once

#include "pairbench/kernels.hpp"

namespace pairbench::backend {

// Elements processed in lock step: enough to hide an inversion, few enough to stay in cache.
inline constexpr std::size_t lanes = 1000;

// With fewer lanes than this, a shared inversion costs more than affine arithmetic saves. In a
// field of a thousand bits or more, an inversion is worth far fewer products.
inline std::size_t fewest_lanes(const Group& group) {
  constexpr std::size_t wide_point_words = 2 * 1024 / 64;
  return group.words != group.packed_words && group.packed_words >= wide_point_words ? 8 : 32;
}

// `product`, for a caller that counts the work under its own name.
void uncounted_product(const Group& group, Word* out, std::span<const Term> terms);

inline std::size_t entry_bytes(const Group& group) { return group.packed_words * sizeof(Word); }

// A table widens with its work only up to `limit` entries, which a prediction must know.
inline void count_table(const Group& group, std::size_t entries, std::size_t limit) {
  group.count(Work::table_entries, entries);
  group.count(Work::table_limit, std::max(entries, limit));
  group.count(Work::table_bytes, entries * entry_bytes(group));
}

// Identities in working form.
class WorkingArray {
 public:
  WorkingArray(const Group& group, std::size_t size) : group_(&group), words_(size * group.words) {
    for (std::size_t i = 0; i < size; ++i) group.identity((*this)[i]);
  }

  Word* operator[](std::size_t i) { return &words_[i * group_->words]; }

  PackedArray pack() const {
    std::vector<const Word*> values;
    for (std::size_t at = 0; at < words_.size(); at += group_->words) values.push_back(&words_[at]);
    PackedArray packed(*group_, values.size());
    group_->pack(packed.slot(0), values);
    return packed;
  }

 private:
  const Group* group_;
  std::vector<Word> words_;
};

inline PackedArray identities(const Group& group, std::size_t size) {
  PackedArray result(group, size);
  result.fill(WorkingArray(group, 1)[0]);
  return result;
}

// Collects independent steps and runs them together.
class Batch {
 public:
  explicit Batch(const Group& group) : group_(&group) {}

  void add(Word* out, const Word* a, Term b) {
    // Field by field: copying a whole step would wait for the store of its flag.
    Step& step = steps_.emplace_back();
    step.out = out;
    step.a = a;
    step.b.packed = b.packed;
    step.b.inverted = b.inverted;
    if (steps_.size() == lanes) run();
  }
  void run() {
    if (!steps_.empty()) group_->multiply_batch(steps_);
    steps_.clear();
  }

 private:
  const Group* group_;
  std::vector<Step> steps_;
};

}  // namespace pairbench::backend
