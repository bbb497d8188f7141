#include "pairbench/set.hpp"

#include <bit>
#include <functional>
#include <numeric>

namespace pairbench {
namespace {

// The numbers in first..last that are not absent.
std::vector<Index> present(std::span<const Index> absent, Index first, Index last) {
  std::vector<Index> listed;
  if (first > last) return listed;
  const auto from = std::ranges::lower_bound(absent, first);
  const std::span<const Index> gaps(from, std::upper_bound(from, absent.end(), last));
  listed.reserve(last - first + 1 - gaps.size());
  Index next = first;
  for (const Index absentee : gaps) {
    while (next < absentee) listed.push_back(next++);
    ++next;
  }
  while (next <= last) listed.push_back(next++);
  return listed;
}

}  // namespace

Set::Set(Index n, std::vector<Index> members) : n_(n), members_(std::move(members)) {
  if (std::ranges::adjacent_find(members_, std::greater_equal()) != members_.end()) {
    std::ranges::sort(members_);
    require(std::ranges::adjacent_find(members_) == members_.end(), "the set repeats a member");
  }
  require(members_.empty() || (members_.front() >= 1 && members_.back() <= n),
          "a member of the set lies outside 1..n");
}

Set Set::all(Index n) {
  std::vector<Index> members(n);
  std::iota(members.begin(), members.end(), Index{1});
  return {n, std::move(members)};
}

Set Set::draw(Index n, Index size, std::span<const Index> with, std::span<const Index> without,
              Rng& rng) {
  require(with.size() <= size && size + without.size() <= n, "no such set exists");
  // Draws the members or the absentees, whichever are fewer, so that few draws are repeats.
  const bool absentees = size - with.size() > n - size - without.size();
  const std::span<const Index> kept = absentees ? without : with;
  const std::span<const Index> barred = absentees ? with : without;
  const Index wanted = absentees ? n - size : size;

  std::vector<Word> taken(n / 64 + 1);
  const auto take = [&](Index j) {
    const Word before = taken[j / 64];
    return (taken[j / 64] |= Word{1} << (j % 64)) != before;
  };
  for (const std::span<const Index> fixed : {kept, barred}) {
    for (const Index j : fixed) require(j >= 1 && j <= n && take(j), "no such set exists");
  }
  for (Index count = kept.size(); count < wanted;) count += take(1 + rng.below(n)) ? 1 : 0;
  for (const Index j : barred) taken[j / 64] ^= Word{1} << (j % 64);

  std::vector<Index> drawn;
  drawn.reserve(wanted);
  for (Index i = 0; i < taken.size(); ++i) {
    for (Word bits = taken[i]; bits != 0; bits &= bits - 1) {
      drawn.push_back(64 * i + std::countr_zero(bits));
    }
  }
  Set result(n, std::move(drawn));
  if (absentees) result = result.complement();
  return result;
}

bool Set::contains(Index i) const {
  if (!absent_) return std::ranges::binary_search(members_, i);
  return i >= 1 && i <= n_ && !std::ranges::binary_search(*absent_, i);
}

Index Set::rank(Index i) const {
  const std::vector<Index>& listed = absent_ ? *absent_ : members_;
  const Index below = std::ranges::lower_bound(listed, i) - listed.begin();
  return absent_ ? std::clamp<Index>(i, 1, n_ + 1) - 1 - below : below;
}

const std::vector<Index>& Set::members() const {
  if (absent_ && members_.size() != size()) members_ = present(*absent_, 1, n_);
  return members_;
}

Set Set::complement() const {
  if (absent_) return {n_, *absent_};
  Set result(n_, {});
  result.absent_ = members_;
  return result;
}

bool Set::operator==(const Set& other) const {
  if (n_ != other.n_) return false;
  return absent_ && other.absent_ ? absent_ == other.absent_ : members() == other.members();
}

std::span<const Index> Set::between(Index first, Index last) const {
  // A recipient asks for its own range. Whoever asks for a second is likely to want them all.
  if (absent_ && members_.empty() && first_range_.empty()) {
    first_range_ = present(*absent_, std::max<Index>(first, 1), std::min(last, n_));
    return first_range_;
  }
  const auto from = std::ranges::lower_bound(members(), first);
  return {from, std::upper_bound(from, end(), last)};
}

}  // namespace pairbench
