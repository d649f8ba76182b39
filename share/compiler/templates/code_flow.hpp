#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "share/code/code.hpp"

namespace landfall {

/// A set of a frame's first 64 registers. Nothing is known of the others: they are always live, and may be null.
using SlotSet = uint64_t;

constexpr SlotSet slot_bit(uint32_t slot) {
  return slot < 64 ? SlotSet{1} << slot : 0;
}

constexpr bool is_live(SlotSet live, uint32_t slot) {
  return slot >= 64 || (live & slot_bit(slot)) != 0;
}

/// A decoded instruction. Other threads may quicken the original meanwhile.
struct Step {
  static constexpr uint32_t kNoTarget = UINT32_MAX;

  const Instruction* pc;
  Opcode opcode;
  Register result = 0;
  /// The operands other than `d`, `t` and `a`, in the order of the layout.
  std::array<uint32_t, 4> inputs{};
  /// The number of the step that its `t` leads to.
  uint32_t target = kNoTarget;
  /// In CodeFlow's lists: a call's arguments, or a switch's steps with any keys.
  uint32_t list_start = 0;
  uint32_t list_size = 0;

  SlotSet reads = 0;
  SlotSet writes = 0;
  SlotSet live_in = 0;
  SlotSet live_out = 0;

  bool is_unresolved = false;
  /// A branch leads back to it.
  bool is_loop_header = false;
  /// Its result dies within a few steps, so it may never have to be stored.
  bool has_brief_result = false;
};

/// A Code as steps, with the liveness of its registers.
class CodeFlow {
 public:
  explicit CodeFlow(const Code& code);

  std::span<const Step> steps() const { return steps_; }
  std::span<const uint32_t> list_of(const Step& step) const {
    return {lists_.data() + step.list_start, step.list_size};
  }

  /// What a handler or a reference map may read at any time.
  SlotSet always_live() const { return always_live_; }
  /// The receiver, if it is never overwritten.
  SlotSet never_null() const { return never_null_; }

  /// Calls `visit(number)` for each step that `step` can branch to.
  template <typename Visitor>
  void for_each_target(const Step& step, const Visitor& visit) const {
    if (step.target == Step::kNoTarget) {
      return;
    }
    visit(step.target);
    const uint32_t stride = step.opcode == Opcode::LookupSwitch ? 2 : 1;
    for (uint32_t index = stride - 1; index < step.list_size; index += stride) {
      visit(lists_[step.list_start + index]);
    }
  }

 private:
  const Instruction* decode(const Code& code, const Instruction* pc, std::span<const uint32_t> numbers);
  void find_liveness();
  void find_brief_results();

  std::vector<Step> steps_;
  std::vector<uint32_t> lists_;
  SlotSet always_live_ = 0;
  SlotSet never_null_ = 0;
};

/// Whether quickening has yet to give the instruction what it needs.
bool is_unresolved(const Instruction* pc);

}  // namespace landfall
