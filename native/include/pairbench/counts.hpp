// Operation counts. Each is named after the operation of `primitives` that prices it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace pairbench {

enum class Work : std::uint8_t {
  operation,    // one group operation, or one product of scalars
  inversion,    // of a scalar
  pow,          // variable base
  pow_batch,    // an element of a batch with variable bases
  fixed,        // from a table
  fixed_batch,  // an element of a batch from a table
  sum,          // a term of a batched product
  msm,          // a multi-exponentiation
  msm_terms,
  hash,
  normalize,
  decode,
  pairing,        // a Miller loop
  pairing_fixed,  // one on stored lines
  lines,          // storing them
  final_exp,
  from_roots,  // a product tree
  from_roots_terms,
  poly_mul,        // a product of two long polynomials
  poly_mul_terms,  // its coefficients
  table_entries,   // of tables that are sized to their work, up to a limit
  table_limit,     // the entries that those would have for endless work
  table_bytes,
};
inline constexpr std::size_t work_kinds = static_cast<std::size_t>(Work::table_bytes) + 1;

// Work that belongs to no group. A counter must last as long as the process.
class Counter {
 public:
  explicit Counter(const char* name) noexcept;
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter() = default;

  void add(std::uint64_t times = 1) { count_ += times; }

 private:
  friend void reset_counts();
  friend std::vector<std::pair<std::string, std::uint64_t>> read_counts();

  const char* name_;
  Counter* next_;
  std::uint64_t count_ = 0;
};

void reset_counts();
// The counts since the last reset that are not zero.
std::vector<std::pair<std::string, std::uint64_t>> read_counts();

}  // namespace pairbench
