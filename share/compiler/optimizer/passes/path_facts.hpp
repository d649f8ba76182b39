#pragma once

#include <optional>
#include <vector>

#include "share/compiler/optimizer/graph/node.hpp"

namespace landfall::optimizer {

/// What the guards and branches on the way to a place have established. The blocks are visited in their order, and the
/// nodes of each in theirs.
class PathFacts {
 public:
  void enter(const Block* block) { block_ = block; }

  /// From here on, and in the blocks that this one dominates.
  void learn(const Node* condition, bool outcome);
  std::optional<bool> decide(const Node* condition) const;
  Range range_of(const Node* node) const { return range_of(node, kDeepestOperand); }

  /// For a node that reads something immutable of its one input: an earlier one that did so. If none, it becomes that.
  Node* find_or_add_reading(Node* reading);

 private:
  static constexpr uint32_t kDeepestOperand = 2;

  /// A copy, since value numbering may replace the node.
  struct Fact {
    const Block* block;
    Node* node;
    Kind kind;
    bool outcome;
    const Node* left;
    const Node* right;
    const Class* klass;
    /// The one before it about the same value, plus one.
    uint32_t previous;
  };

  void add(const Node* subject, Fact fact);
  template <typename Predicate>
  const Fact* find(const Node* subject, const Predicate& is_wanted) const;
  bool holds(Kind kind, const Node* left, const Node* right) const;
  Range range_of(const Node* node, uint32_t depth) const;
  std::optional<bool> decide_comparison(const Node* condition) const;
  std::optional<bool> decide_by_type(const Node* test) const;
  static Range narrowed_by(const Fact& fact, const Node* node, Range range);

  const Block* block_ = nullptr;
  std::vector<Fact> facts_;
  /// By id: the newest fact about that value, plus one.
  std::vector<uint32_t> newest_;
};

}  // namespace landfall::optimizer
