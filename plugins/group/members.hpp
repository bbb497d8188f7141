// Who is in a group, as a bitmap of slots: a join or a leave changes one bit of it.
#pragma once

#include <bit>
#include <pairbench/pairbench.hpp>

namespace pairbench::group {

struct Members {
  Bytes bits;  // slot i is bit (i - 1) % 8 of byte (i - 1) / 8
  FIELDS(bits);

  bool contains(Index i) const {
    return i >= 1 && i <= 8 * bits.size() && (bits[(i - 1) / 8] & (1U << ((i - 1) % 8))) != 0;
  }

  void toggle(Index i) {
    bits.resize(std::max(bits.size(), ceil_div(i, 8)));
    bits[(i - 1) / 8] ^= static_cast<std::uint8_t>(1U << ((i - 1) % 8));
  }

  bool empty() const {
    return std::ranges::all_of(bits, [](std::uint8_t byte) { return byte == 0; });
  }

  // Those who are not in `other`, ascending.
  std::vector<Index> outside(const Members& other) const {
    std::vector<Index> slots;
    for (Index byte = 0; byte < bits.size(); ++byte) {
      const unsigned theirs = byte < other.bits.size() ? other.bits[byte] : 0;
      for (unsigned left = bits[byte] & ~theirs; left != 0; left &= left - 1) {
        slots.push_back(8 * byte + static_cast<Index>(std::countr_zero(left)) + 1);
      }
    }
    return slots;
  }

  std::vector<Index> list() const { return outside({}); }
};

}  // namespace pairbench::group
