#pragma once

#include <vector>

#include "share/compiler/optimizer/graph/graph.hpp"
#include "share/compiler/optimizer/values/rule_book.hpp"

namespace landfall::optimizer {

/// Iterative global value numbering of the floating nodes and the phis. For each node on the graph's worklist it tries:
///
///     value      a narrower range from those of the inputs, which may leave only a constant
///     identity   a node that is there already: by a rule, or because it has the same kind and inputs
///     rewrite    new nodes, by a rule
///
/// Whatever changes puts back all the users that some rule could see it from, so the worklist ends at a fixed point.
class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph) : graph_(graph), buckets_(kFirstBucketCount) {}

  Graph& graph() const { return graph_; }

  /// Empties the worklist.
  void run();

  /// A floating node, or what it comes to.
  Node* make(Kind kind, Type domain, Node* first, Node* second = nullptr);
  void replace(Node* node, Node* other);

  /// After run(): a node to which something still applies, or null. It looks at every node, and excuses none.
  Node* find_unfinished();

 private:
  static constexpr size_t kFirstBucketCount = 1024;

  void improve(Node* node);
  Node* find_simpler(Node* node);
  void revisit_users(const Node* node, uint32_t levels);

  Node* find_equal(const Node* node) const;
  void insert(Node* node);
  void erase(Node* node);

  Graph& graph_;
  const RuleBook& rules_ = RuleBook::get();
  std::vector<Node*> buckets_;
  size_t count_ = 0;
};

}  // namespace landfall::optimizer
