#pragma once

#include <vector>

#include "share/compiler/optimizer/values/value_numbering.hpp"

namespace landfall::optimizer {

/// The end of the block before a loop, where what is invariant goes.
///
/// A guard there may fail though the loop would never have come to it. The zero engine then starts the loop, and the
/// loop is blamed: it gets no such guards again.
class LoopEntry {
 public:
  LoopEntry(ValueNumbering& numbering, const Loop& loop);

  const Loop& loop() const { return loop_; }
  bool may_speculate() const;
  bool is_invariant(const Node* node);
  bool runs_in_every_iteration(const Block* block) const;

  /// Takes a pinned node of the loop, whose old block keeps a stale entry for it.
  void hoist(Node* node);
  void add_guard(Node* condition, bool expected);

 private:
  enum class Variance : uint8_t { Unknown, Invariant, Variant };

  Graph& graph_;
  const Loop& loop_;
  Block* const block_;
  /// Of floating nodes, by id.
  std::vector<Variance> variances_;
};

/// Removes the range checks of the loop whose index is a counter plus something invariant.
void remove_range_checks(ValueNumbering& numbering, LoopEntry& entry);

}  // namespace landfall::optimizer
