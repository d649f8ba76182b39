#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "share/compiler/optimizer/graph/graph.hpp"
#include "share/utilities/bit_set.hpp"

namespace landfall::optimizer {

/// What a node reads. A guard or a branch reads the inputs of its condition.
inline std::span<Node* const> operands_read_by(const Node* node) {
  const std::span<Node* const> operands = node->operands();
  return !operands.empty() && operands[0]->is_condition() ? operands[0]->operands() : operands;
}

/// Whether a node may write its result over an operand that nothing else needs.
bool reads_before_writing(const Node* node);

/// Where the values of a scheduled graph are live, along its blocks in their order.
///
/// A node at position `p` reads its operands at `p` and writes its result at `p + 1`. What is in its checkpoint is
/// still live then, and so are the operands unless reads_before_writing(). A Root is a value that is live from the
/// entry.
class LiveRanges {
 public:
  static constexpr uint32_t kNoValue = UINT32_MAX;
  static constexpr uint32_t kNever = UINT32_MAX;
  static constexpr uint32_t kStep = 4;

  struct Interval {
    uint32_t start;
    uint32_t end;
  };

  struct Use {
    uint32_t position;
    float frequency;
  };

  explicit LiveRanges(Graph& graph);

  /// Values are numbered from zero. Constants and Virtuals are not among them.
  uint32_t value_count() const { return static_cast<uint32_t>(values_.size()); }
  uint32_t number_of(const Node* node) const { return numbers_[node->id]; }
  const Node* node_of(uint32_t value) const { return values_[value].node; }

  uint32_t start_of(const Block* block) const { return starts_[block->order]; }
  uint32_t end_of(const Loop& loop) const { return starts_[loop.end]; }
  uint32_t end() const { return starts_.back(); }

  /// Without the block's phis.
  const BitSet& live_in(const Block* block) const { return live_in_[block->order]; }
  /// Descending.
  std::span<const Interval> intervals_of(uint32_t value) const { return values_[value].intervals; }
  bool is_live_at(uint32_t value, uint32_t position) const;

  /// Those that would rather find it in a register, from `start` up to `end`, descending.
  std::span<const Use> uses_between(uint32_t value, uint32_t start, uint32_t end) const;
  /// How long it is from a position in `block` until the next of those.
  uint32_t distance_to_use(uint32_t value, uint32_t position, const Block* block) const;

 private:
  struct Value {
    const Node* node;
    List<Interval> intervals;
    List<Use> uses;
  };

  void number_values(Graph& graph);
  void visit_block(const Block* block);
  void visit_node(const Node* node, uint32_t position, BitSet& live);
  void add_use(const Node* node, const Block* block, uint32_t position, BitSet& live, bool wants_register);
  void add_interval(uint32_t value, Interval interval);
  void define(const Node* node, uint32_t position, BitSet& live);

  const Graph& graph_;
  std::vector<uint32_t> numbers_;
  std::vector<Value> values_;
  /// By block, with one more for the end.
  std::vector<uint32_t> starts_;
  std::vector<BitSet> live_in_;
};

}  // namespace landfall::optimizer
