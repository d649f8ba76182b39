#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "share/code/code.hpp"

namespace landfall {

/// A place in a Draft. Zero is no label.
using Label = uint32_t;

/// An instruction that has not been encoded yet, or the place of a label.
struct Op {
  /// In a list of arguments, marks a register that holds a reference.
  static constexpr uint32_t kReferenceArgument = 1U << 16U;

  Opcode opcode;
  /// Of a branch: nothing reads its register afterwards.
  bool is_last_use = false;
  Register destination = 0;
  Origin origin{};
  Label target = 0;
  /// The operands other than `d`, `t`, `b` and `a`, in the order of the layout.
  std::array<uint32_t, 4> inputs{};
  /// In Draft::lists: a call's arguments, or a switch's labels with any keys.
  uint32_t list_start = 0;
  uint32_t list_size = 0;

  bool is_label() const { return opcode == Opcode::Label; }
  bool has_destination() const { return !is_label() && info_of(opcode).destination != OpcodeInfo::kAbsent; }
};

struct DraftEntryPoint {
  Label label;
  uint16_t bci;
  uint16_t scope;
  EntryPoint::Kind kind;
};

/// A Code while it is being made: the translator writes it, simplify_jumps() tidies it, and encode() stores it.
struct Draft {
  std::vector<Op> ops;
  std::vector<uint32_t> lists;
  std::vector<Scope> scopes;
  std::vector<DraftEntryPoint> entry_points;
  std::span<ReceiverProfile> profiles;
  uint32_t register_count = 0;
  Label last_label = 0;
  uint8_t generation = 0;
  Tier tier = Tier::Interpreted;
  /// Whether it keeps MethodProfiles.
  bool is_profiled = false;

  Label new_label() { return ++last_label; }
  std::span<uint32_t> list_of(const Op& op) { return {lists.data() + op.list_start, op.list_size}; }

  /// Calls `visit(Label&)` for each label that `op` can branch to.
  template <typename Visitor>
  void for_each_target(Op& op, const Visitor& visit) {
    if (op.is_label() || op.target == 0) {
      return;
    }
    visit(op.target);
    const uint32_t stride = op.opcode == Opcode::LookupSwitch ? 2 : 1;
    for (uint32_t index = stride - 1; index < op.list_size; index += stride) {
      visit(lists[op.list_start + index]);
    }
  }
};

template <typename T>
uint32_t pointer_operand(T* metadata) {
  return Narrow<T>(metadata).bits();
}

/// Removes needless jumps and dead code. After the first generation it also threads jumps, turns loops so that they
/// test at the bottom, and moves code that throws out of the way.
void simplify_jumps(Draft& draft);

/// Puts a Skip wherever the zero engine is to be able to go into native code.
void add_native_entrances(Draft& draft);

/// Stores the draft in the arena of its method, choosing superinstructions on the way.
Code* encode(Draft& draft);

}  // namespace landfall
