#pragma once

#include <vector>

#include "share/code/draft.hpp"
#include "share/compiler/optimizer/backend/allocation.hpp"
#include "share/compiler/optimizer/optimized_code.hpp"

namespace landfall::optimizer {

/// Makes the `stops` of an OptimizedCode, with the reference maps and what deoptimization needs.
class StopTable {
 public:
  /// Throws Bailout, and std::bad_alloc.
  StopTable(const Graph& graph, const Allocation& allocation, OptimizedCode& code);

  /// For a node with a checkpoint: where the zero engine takes over. It is the same for guards that leave alike.
  const Instruction* start_of(const Node* node) const { return instructions_[starts_[node->id]]; }
  /// For a node that stops: the Skip that is to lead back into native code.
  const Instruction* entrance_of(const Node* node) const {
    return node->kind == Kind::Poll ? start_of(node) : start_of(node)->next();
  }

 private:
  void add(const Item& item);
  void add_instruction(const Item& item);
  void add_deoptimization(const Item& item);
  const uint8_t* describe(const Item& item);
  Op& emit(Opcode opcode, std::array<uint32_t, 4> inputs = {});
  void add_to_list(uint32_t slot, bool is_reference);

  const Graph& graph_;
  const Allocation& allocation_;
  OptimizedCode& code_;
  Draft draft_;
  Origin origin_{0, Origin::kPrologue};
  uint32_t instruction_count_ = 0;
  /// By id: the number of an instruction.
  std::vector<uint32_t> starts_;
  std::vector<const Instruction*> instructions_;

  /// The newest of each, which the next may share.
  std::vector<uint8_t> last_bytes_;
  const uint8_t* last_description_ = nullptr;
  const Stop* last_exit_ = nullptr;
};

}  // namespace landfall::optimizer
