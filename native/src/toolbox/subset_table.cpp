// One lookup stands for all of a row's members among `width` neighbouring columns.
#include "working.hpp"

namespace pairbench::backend {
namespace {

std::size_t most_entries(const Group& group) {
  return (std::size_t{8} << 20U) / entry_bytes(group);
}

std::size_t best_block_width(const Group& group, std::size_t columns) {
  // More subsets for each block than there are columns would rarely be looked up.
  std::size_t width = 1;
  while ((std::size_t{1} << width) < columns &&
         (ceil_div(columns, width + 1) << (width + 1)) <= most_entries(group)) {
    ++width;
  }
  return width;
}

}  // namespace

SubsetTable::SubsetTable(const Group& group, const PackedArray& columns)
    : group_(&group),
      columns_(columns.size()),
      width_(best_block_width(group, columns_)),
      entries_(identities(group, ceil_div(columns_, width_) << width_)) {
  require(columns_ != 0, "a table needs a column");
  count_table(group, entries_.size(), most_entries(group));
  // The subsets with a column are those of the columns before it, times that column.
  Batch batch(group);
  for (std::size_t bit = 0; bit < width_; ++bit) {
    const std::size_t known = std::size_t{1} << bit;
    for (std::size_t column = bit; column < columns_; column += width_) {
      const std::size_t block = (column / width_) << width_;
      for (std::size_t at = block; at < block + known; ++at) {
        batch.add(entries_.slot(at + known), entries_.slot(at), {columns.slot(column)});
      }
    }
    batch.run();
  }
}

PackedArray SubsetTable::row_products(const Set& cells) const {
  check_current(&group_->scalars, scalar_field());
  // For each column, its entry alone; entries of one block combine by their bits.
  std::vector<std::size_t> entry_of(columns_);
  for (std::size_t column = 0; column < columns_; ++column) {
    entry_of[column] = ((column / width_) << width_) | (std::size_t{1} << (column % width_));
  }

  std::vector<Term> terms;
  terms.reserve(cells.size());
  std::vector<std::size_t> ends(ceil_div(cells.universe(), columns_));
  auto cell = cells.begin();
  for (std::size_t row = 0; row < ends.size(); ++row) {
    const std::size_t first = row * columns_ + 1;
    std::size_t open = SIZE_MAX;
    for (; cell != cells.end() && *cell < first + columns_; ++cell) {
      const std::size_t entry = entry_of[*cell - first];
      if (entry >> width_ == open >> width_) {
        open |= entry;
        terms.back().packed = entries_.slot(open);
      } else {
        open = entry;
        terms.push_back({entries_.slot(open)});
      }
    }
    ends[row] = terms.size();
  }

  group_->count(Work::sum, terms.size());
  PackedArray results(*group_, ends.size());
  backend::row_products(*group_, results.slot(0), terms, ends);
  return results;
}

}  // namespace pairbench::backend
