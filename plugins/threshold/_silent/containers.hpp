// Ways to hold and pass on the members' hints, which are N² points together, without copying them.
#pragma once

#include <pairbench/pairbench.hpp>

namespace pairbench::silent {

// One hint's points. Copies share them.
template <GroupElement G>
class Row {
 public:
  Row() : Row(Vector<G>()) {}
  explicit Row(Vector<G> points) : points_(std::make_shared<const Vector<G>>(std::move(points))) {}

  const Vector<G>& operator*() const { return *points_; }
  const Vector<G>* operator->() const { return points_.get(); }

  friend void write(Writer& out, const Row& row) { write(out, *row); }
  friend void read(Reader& in, Row& row) { row = Row(Vector<G>(in.array(G::space()))); }

 private:
  std::shared_ptr<const Vector<G>> points_;
};

// A list of the workload's objects.
template <class T>
struct Borrowed {
  List items;

  Index size() const { return items.size(); }
  const T& operator[](Index i) const { return items.at(i).template as<T>(); }
};

// A set that serializes by itself.
struct Members : Set {
  static constexpr Index most_slots = Index{1} << 24U;

  Members() : Set(1, {}) {}
  explicit Members(const Set& set) : Set(set) {}

  bool has(Index i) const { return i >= 1 && i <= universe() && contains(i); }
  // A member's place in an array that begins with the dummy.
  Index place(Index i) const {
    require(has(i), "not a member of this universe");
    return rank(i) + 1;
  }
  std::vector<Index> places(std::span<const Index> some) const {
    std::vector<Index> found;
    found.reserve(some.size());
    for (const Index i : some) found.push_back(place(i));
    return found;
  }
  Members without(std::span<const Index> some) const {
    const Set removed(universe(), {some.begin(), some.end()});
    for (const Index i : some) require(has(i), "not a member of this universe");
    std::vector<Index> rest = members();
    std::erase_if(rest, [&](Index i) { return removed.contains(i); });
    return Members({universe(), std::move(rest)});
  }
  Members with(Index i) const {
    require(!has(i), "already a member of this universe");
    std::vector<Index> more = members();
    more.push_back(i);
    return Members({universe(), std::move(more)});
  }

  friend void write(Writer& out, const Members& members) {
    out.number(members.universe());
    write(out, members.encode());
  }
  friend void read(Reader& in, Members& members) {
    const Index n = in.number();
    require(n >= 1 && n <= most_slots, "a set's size is out of range");
    const Bytes code = in.bytes();
    members = Members(Set::decode(n, code));
    require(members.encode() == code, "a set is not in its shortest form");
  }
};

void require_hints(const auto& crs, const Set& members, const auto& hints) {
  require(members.universe() == crs.n, "the set is another system's");
  require(members.size() == hints.size(), "there must be one hint for each member");
}

inline std::vector<Index> after_dummy(std::vector<Index> places) {
  places.insert(places.begin(), 0);
  return places;
}

template <Algebraic T>
Vector<T> joined(std::span<const Vector<T>> parts) {
  if (parts.size() <= 1) return parts.empty() ? Vector<T>() : parts[0];
  const Index half = parts.size() / 2;
  return joined(parts.first(half)).followed_by(joined(parts.subspan(half)));
}

// A change to one member of a universe: it joins, leaves, or replaces its key.
template <class Hint>
struct Change {
  Index member;
  const Hint* old;    // null if it joins
  const Hint* fresh;  // null if it leaves

  Members applied_to(const Members& members) const {
    const Members others = old != nullptr ? members.without({&member, 1}) : members;
    return fresh != nullptr ? others.with(member) : others;
  }

  template <class K>
  Vector<K> applied_to(const Vector<K>& points, Index place, K Hint::* field) const {
    const Index rest = old != nullptr ? place + 1 : place;
    return points.slice(0, place)
        .followed_by(fresh != nullptr ? Vector<K>{fresh->*field} : Vector<K>())
        .followed_by(points.slice(rest, points.size() - rest));
  }

  template <class K>
  std::vector<Row<K>> applied_to(std::vector<Row<K>> rows, Index place,
                                 Row<K> Hint::* field) const {
    require(place + (old != nullptr ? 1 : 0) <= rows.size(), "a key lacks a member's hint");
    const auto at = static_cast<std::ptrdiff_t>(place);
    if (old != nullptr) rows.erase(rows.begin() + at);
    if (fresh != nullptr) rows.insert(rows.begin() + at, fresh->*field);
    return rows;
  }
};

}  // namespace pairbench::silent

template <class T>
struct pairbench::Convert<pairbench::silent::Borrowed<T>> {
  static silent::Borrowed<T> from(const Value& value) { return {value.as<List>()}; }
};
