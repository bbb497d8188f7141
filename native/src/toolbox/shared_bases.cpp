// Many multi-exponentiations over the same bases, column by column: a base that enough rows use is
// raised for all of them from one table. What is left of the few longer rows goes row by row.
#include <numeric>

#include "pairbench/tables.hpp"
#include "working.hpp"

namespace pairbench::backend {
namespace {

// The first bases serve the most rows, so their tables are kept.
constexpr std::size_t most_kept_tables = 16;
constexpr std::size_t kept_uses = 256;
// Fewer rows than the first gain nothing from a table, and more than the second repay a wider one.
constexpr std::size_t fewest_rows_for_kept = 8;
constexpr std::size_t most_rows_for_kept = 4096;
// For fewer rows than this, building a table costs more than the bucket method.
constexpr std::size_t fewest_rows_for_new = 96;

// On the largest curves, one table is tens of megabytes.
std::size_t kept_tables(const Group& group) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20U;
  constexpr std::size_t entries_per_bit = 9;  // with the window that `kept_uses` gives
  const std::size_t bytes = entries_per_bit * group.scalars.bits * entry_bytes(group);
  return std::clamp<std::size_t>(most_bytes / bytes, 1, most_kept_tables);
}

}  // namespace

SharedBases::SharedBases(const Group& group, PackedArray bases, std::size_t rows)
    : group_(&group), bases_(std::move(bases)) {
  if (rows < fewest_rows_for_kept) return;
  WorkingArray base(group, 1);
  for (std::size_t j = 0; j < std::min(kept_tables(group), bases_.size()); ++j) {
    group.unpack(base[0], bases_.slot(j));
    leading_.emplace_back(group, base[0], kept_uses);
  }
}

PackedArray SharedBases::multi_pow(std::span<const PackedArray* const> rows) const {
  const Group& group = *group_;
  check_current(&group.scalars, scalar_field());
  for (const PackedArray* row : rows) {
    require(row->size() <= bases_.size(), "a row is longer than the bases");
  }
  PackedArray results = identities(group, rows.size());
  std::vector<std::size_t> open(rows.size());
  std::iota(open.begin(), open.end(), 0);
  Batch batch(group);
  const auto multiply_open = [&](const PackedArray& factors) {
    group.count(Work::sum, open.size());
    for (std::size_t i = 0; i < open.size(); ++i) {
      batch.add(results.slot(open[i]), results.slot(open[i]), {factors.slot(i)});
    }
    batch.run();
  };

  WorkingArray base(group, 1);
  std::size_t j = 0;
  for (;; ++j) {
    std::erase_if(open, [&](std::size_t row) { return rows[row]->size() <= j; });
    const bool is_kept = j < leading_.size() && open.size() <= most_rows_for_kept;
    if (open.size() < (is_kept ? 1 : fewest_rows_for_new)) break;
    PackedArray column(group.scalars, open.size());
    for (std::size_t i = 0; i < open.size(); ++i) {
      std::copy_n(rows[open[i]]->slot(j), group.scalars.words, column.slot(i));
    }
    group.unpack(base[0], bases_.slot(j));
    multiply_open(is_kept ? leading_[j].pow(column) : pow_one_base(group, base[0], column));
  }

  WorkingArray rests(group, open.size());
  for (std::size_t i = 0; i < open.size(); ++i) {
    const PackedArray& row = *rows[open[i]];
    const std::size_t left = row.size() - j;
    backend::multi_pow(group, rests[i], bases_.slice(j, left), row.slice(j, left));
  }
  multiply_open(rests.pack());
  return results;
}

}  // namespace pairbench::backend
