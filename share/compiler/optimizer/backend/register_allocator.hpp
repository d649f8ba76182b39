#pragma once

#include <vector>

#include "share/compiler/optimizer/backend/allocation.hpp"
#include "share/compiler/optimizer/backend/frame_slots.hpp"
#include "share/compiler/optimizer/backend/live_ranges.hpp"

namespace landfall::optimizer {

/// Walks the blocks in their order, and keeps in registers what is needed soonest.
///
/// A value is stored when it first has to leave its register, so a call on a rare path costs the others nothing. A
/// block with several predecessors starts as the busiest of them ends, and the others make the copies.
class RegisterAllocator {
 public:
  RegisterAllocator(Graph& graph, const RegisterRoles& roles);

  Allocation run();

 private:
  static constexpr uint32_t kNoRegister = UINT8_MAX;

  /// A live value is in a register, in its slot, or both. A Root's cell counts as its slot.
  struct State {
    /// By register.
    std::vector<const Node*> holders;
    BitSet in_slot;
  };

  struct Copy {
    Location target;
    Location source;
    Type type;
  };

  // register_allocator.cpp
  void allocate(const Node* node);
  void place_operands(const Node* node, Item& item);
  void describe_surroundings(const Node* node, Item& item);
  uint32_t choose_result(const Node* node, const Item& item);
  uint32_t take_register(Type type, uint32_t preferred = kNoRegister);
  void evict(uint32_t reg);
  void release_dead(uint32_t position);
  void assign(uint32_t reg, const Node* value);
  Location location_in(const State& state, const Node* value);
  Location home_of(const Node* value);
  RegisterMask class_of(Type type) const;
  static uint32_t register_in(const State& state, const Node* value);
  template <typename T>
  std::span<T> new_array(size_t count);

  // block_entries.cpp
  void enter(const Block* block);
  void enter_merge(const Block* block);
  void enter_loop(const Block* header);
  std::vector<const Node*> choose_for_loop(const Block* header, RegisterMask registers, uint32_t first_call) const;
  void place_in_entry(const Node* value, const Node* incoming, const State& before);
  void resolve_edge(const Block* from, const Block* to, const State& entry);
  static void order_copies(std::vector<Copy>& copies, std::vector<Item>& items);

  Graph& graph_;
  const LiveRanges ranges_;
  FrameSlots slots_;
  Allocation allocation_;
  uint32_t result_register_ = 0;

  /// By block: at its end, and at the start of a loop's header.
  std::vector<State> exits_;
  std::vector<State> loop_entries_;
  /// By web: the register that it had last.
  std::vector<uint8_t> preferred_;

  const Block* block_ = nullptr;
  uint32_t position_ = 0;
  State state_;
  /// What the node at hand needs.
  RegisterMask locked_ = 0;
};

}  // namespace landfall::optimizer
