// A parsed policy as a linear secret-sharing scheme. Every scheme shares and solves here.
//
// A gate with m children and the share L gives child x = 1..m, from its k - 1 new columns v:
//   OR      L                                                     with the weight 1
//   AND     v_x, and the last child L - (v_1 + ... + v_(m-1))     with the weight 1
//   k of m  L + v_1 C(x, 1) + ... + v_(k-1) C(x, k-1)             with Lagrange's weights
// The last is Shamir's scheme in the basis of the binomials, where a share takes only additions.
// That counts when the columns are points. The matrix is never built.
#pragma once

#include <abe/shares.hpp>
#include <limits>
#include <pairbench/sharing.hpp>

namespace pairbench::abe {

class Policy {
 public:
  // Each leaf's attribute, from left to right.
  const Names& leaves() const { return leaves_; }
  Index size() const { return leaves_.size(); }
  // The width of the matrix. The first column carries the secret.
  Index columns() const { return columns_; }

  bool is_conjunction() const {
    return std::ranges::all_of(nodes_, [](const Node& node) { return node.is_and(); });
  }

  // For each leaf, how many before it have its attribute.
  Places occurrences() const {
    std::unordered_map<std::string_view, Index> seen(size());
    Places earlier;
    for (const std::string& name : leaves_) earlier.push_back(seen[name]++);
    return earlier;
  }

  Shares<Fr> share(const Fr& secret, Rng& rng) const {
    return times(Vector<Fr>{secret}.followed_by(rng.scalars(columns_ - 1)));
  }

  // The matrix times a vector of scalars, or of elements in the exponent.
  template <Algebraic T>
  Shares<T> times(const Vector<T>& v) const {
    require(!nodes_.empty() && v.size() == columns_, "the vector does not fit the policy");
    Descent<T> descent{*this, v};
    descent.deal_new(0, v[0]);
    return {Vector<T>(descent.distinct), std::move(descent.of_leaf)};
  }

  // The fewest leaves that give the secret. `part_for(leaf)` is the key's part, if it has one.
  template <class PartFor>
  Solution solve(PartFor part_for) const {
    std::vector<std::optional<Index>> parts;
    parts.reserve(size());
    for (Index leaf = 0; leaf < size(); ++leaf) parts.push_back(part_for(leaf));
    return solve_with(parts);
  }

  // A gate is its number of children and its threshold, before its children. A leaf is 0.
  friend void write(Writer& out, const Policy& policy) {
    write(out, policy.shape_);
    write(out, policy.leaves_);
  }
  friend void read(Reader& in, Policy& policy) {
    policy = {};
    read(in, policy.shape_);
    read(in, policy.leaves_);
    Cursor at;
    policy.read_node(at, 0);
    require(at.shape == policy.shape_.size() && at.leaf == policy.size(), malformed);
  }

 private:
  static constexpr const char* malformed = "the policy is malformed";
  // Each of the parser's 100 brackets can hold a threshold, an OR and an AND.
  static constexpr Index most_depth = 302;
  static constexpr Index unsatisfied = std::numeric_limits<Index>::max();

  // A parent comes before its children.
  struct Node {
    Index threshold = 0;
    Places children;
    Index first = 0;  // a leaf's number, or a gate's first new column

    bool is_leaf() const { return children.empty(); }
    bool is_and() const { return threshold == children.size(); }
  };

  struct Cursor {
    Index shape = 0;
    Index leaf = 0;
  };

  Index read_node(Cursor& at, Index depth) {
    const auto next = [&] {
      require(at.shape < shape_.size() && depth <= most_depth, malformed);
      return shape_[at.shape++];
    };
    const Index self = nodes_.size(), children = next();
    if (children == 0) {
      nodes_.push_back({0, {}, at.leaf++});
      return self;
    }
    const Index threshold = next();
    require(children >= 2 && threshold >= 1 && threshold <= children, malformed);
    nodes_.push_back({threshold, {}, columns_});
    columns_ += threshold - 1;
    for (Index x = 0; x < children; ++x) {
      const Index child = read_node(at, depth + 1);
      nodes_[self].children.push_back(child);
    }
    return self;
  }

  template <class T>
  struct Descent {
    const Policy& policy;
    const Vector<T>& v;
    std::vector<T> distinct = {};
    Places of_leaf = {};

    static void add(T& sum, const T& term) {
      if constexpr (GroupElement<T>) {
        sum *= term;
      } else {
        sum += term;
      }
    }
    static void subtract(T& sum, const T& term) {
      if constexpr (GroupElement<T>) {
        sum /= term;
      } else {
        sum -= term;
      }
    }

    void deal_new(Index at, const T& share) {
      std::optional<Index> place;
      deal(at, share, place);
    }

    // `place` is the share's among the distinct ones, once a leaf has taken it.
    void deal(Index at, const T& share, std::optional<Index>& place) {
      const Node& node = policy.nodes_[at];
      if (node.is_leaf()) {
        if (!place) {
          place = distinct.size();
          distinct.push_back(share);
        }
        of_leaf.push_back(*place);
      } else if (node.threshold == 1) {
        for (const Index child : node.children) deal(child, share, place);
      } else if (node.is_and()) {
        deal_summands(node, share);
      } else {
        deal_evaluations(node, share);
      }
    }

    void deal_summands(const Node& gate, T rest) {
      for (Index x = 0; x + 1 < gate.threshold; ++x) {
        const T summand = v[gate.first + x];
        subtract(rest, summand);
        deal_new(gate.children[x], summand);
      }
      deal_new(gate.children.back(), rest);
    }

    // The columns are the polynomial's forward differences at 0. Each step moves them on by 1.
    void deal_evaluations(const Node& gate, const T& share) {
      std::vector<T> differences{share};
      for (Index j = 0; j + 1 < gate.threshold; ++j) differences.push_back(v[gate.first + j]);
      Index left = gate.children.size();
      for (const Index child : gate.children) {
        const Index needed = std::min(gate.threshold - 1, left--);
        for (Index j = 0; j < needed; ++j) add(differences[j], differences[j + 1]);
        deal_new(child, differences[0]);
      }
    }
  };

  // The numbers x, from 1, of a gate's cheapest satisfied children: as many as it needs, or fewer.
  static Places choose(const Node& gate, const Places& cost) {
    const auto cost_of = [&](Index x) { return cost[gate.children[x - 1]]; };
    Places chosen;
    for (Index x = 1; x <= gate.children.size(); ++x) {
      if (cost_of(x) != unsatisfied) chosen.push_back(x);
    }
    if (chosen.size() > gate.threshold) {
      std::ranges::sort(chosen, {}, [&](Index x) { return std::pair(cost_of(x), x); });
      chosen.resize(gate.threshold);
    }
    return chosen;
  }

  Solution solve_with(const std::vector<std::optional<Index>>& parts) const {
    Places cost(nodes_.size(), unsatisfied);
    std::vector<Places> chosen(nodes_.size());
    for (Index at = nodes_.size(); at-- != 0;) {
      const Node& node = nodes_[at];
      if (node.is_leaf()) {
        if (parts[node.first]) cost[at] = 1;
      } else if (chosen[at] = choose(node, cost); chosen[at].size() == node.threshold) {
        cost[at] = 0;
        for (const Index x : chosen[at]) cost[at] += cost[node.children[x - 1]];
      }
    }
    require(!cost.empty() && cost[0] != unsatisfied, "the attributes do not satisfy the policy");

    Solution used;
    collect(0, std::nullopt, chosen, used);
    for (Row& row : used) row.part = parts[row.leaf].value_or(0);
    return used;
  }

  void collect(Index at, const std::optional<Fr>& weight, const std::vector<Places>& chosen,
               Solution& used) const {
    const Node& node = nodes_[at];
    if (node.is_leaf()) {
      used.push_back({node.first, 0, weight});
    } else if (node.threshold == 1 || node.is_and()) {
      for (const Index x : chosen[at]) collect(node.children[x - 1], weight, chosen, used);
    } else {
      Vector<Fr> weights = lagrange_at_zero(chosen[at]);
      if (weight) weights = weights * *weight;
      for (Index i = 0; i < weights.size(); ++i) {
        collect(node.children[chosen[at][i] - 1], weights[i], chosen, used);
      }
    }
  }

  Places shape_;
  Names leaves_;
  std::vector<Node> nodes_;
  Index columns_ = 1;
};

}  // namespace pairbench::abe
