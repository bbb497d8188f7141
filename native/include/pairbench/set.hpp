// A subset of 1..n, and the shortest way to send it.
#pragma once

#include "pairbench/rng.hpp"

namespace pairbench {

class Set {
 public:
  // Members may come in any order. A repeated one, or one outside 1..n, is refused.
  Set(Index n, std::vector<Index> members);

  static Set all(Index n);
  // Uniform among the sets of this size that hold `with` and avoid `without`.
  static Set draw(Index n, Index size, std::span<const Index> with, std::span<const Index> without,
                  Rng& rng);

  Index universe() const { return n_; }
  Index size() const { return absent_ ? n_ - absent_->size() : members_.size(); }
  bool contains(Index i) const;
  // The number of members below i.
  Index rank(Index i) const;
  Set complement() const;
  // The members in first..last.
  std::span<const Index> between(Index first, Index last) const;

  // Ascending.
  const std::vector<Index>& members() const;
  auto begin() const { return members().begin(); }
  auto end() const { return members().end(); }
  Index operator[](Index position) const { return members().at(position); }
  bool operator==(const Set& other) const;

  // The shortest of a bitmap, the Rice-coded gaps between members, and those between absentees.
  // The reader knows n.
  Bytes encode() const;
  static Set decode(Index n, ByteView bytes);

 private:
  Index n_;
  // A set that is given by its absentees lists only the members that it is asked for, within the
  // call that asks. So reading "everyone" costs a recipient nothing.
  std::optional<std::vector<Index>> absent_;
  mutable std::vector<Index> members_;
  mutable std::vector<Index> first_range_;  // that `between` was asked for
};

}  // namespace pairbench
