#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "share/compiler/code_cache.hpp"
#include "share/compiler/code_links.hpp"
#include "share/compiler/optimizer/backend/block_layout.hpp"
#include "share/compiler/optimizer/backend/stop_table.hpp"
#include "share/compiler/sequences/sequences.hpp"
#include "share/runtime/native_state.hpp"

namespace landfall::optimizer {

/// What the stages before have decided.
struct CodePlan {
  const Graph& graph;
  const Allocation& allocation;
  const BlockLayout& layout;
  const StopTable& stops;
  const OptimizedCode& code;
  /// The class of boolean[].
  Narrow<const Class> booleans;
  /// A method that neither calls nor loops is not polled, and its frame fits in the stack's margin.
  bool checks_stack;
};

/// One attempt to turn the items into low-level operations, for which the Emitter selects the description's patterns.
/// Arithmetic that has none is done by a C function; anything else that is missing is a Bailout.
class CodeGenerator {
 public:
  CodeGenerator(const CodePlan& plan, Emitter& emitter, uintptr_t leave_stub, Reach reach);

  void generate();
  const CodeLinks& links() const { return links_; }
  /// After Assembler::finish().
  std::vector<CodeCache::FaultSite> fault_sites() const;

 private:
  // code_generator.cpp
  void align_loop();
  void generate_item();
  void generate_exits();
  void copy(Type type, Location target, Location source);
  void store_in_slot(uint32_t slot, Type type, Location source);
  void save_registers(RegisterMask registers, RegisterMask singles);
  void restore_registers();
  /// Returns a label for code that comes after all the blocks, and sees the same item.
  Operand defer(std::function<void()> generate);
  Operand exit_label();
  void leave_to(const Instruction* pc, NativeExit reason = NativeExit::Plain);
  /// Has the zero engine do the item's work, and goes on at `done`.
  void run_slowly(Operand done);

  // generate_values.cpp
  void generate_value();
  void generate_arithmetic(Operand done);
  void generate_extreme(Operand done);
  void evaluate_in_c();
  Operand defer_evaluation(Operand done);

  // generate_control.cpp
  void jump_if(bool outcome, Operand label);
  void jump_unless_type(const Node& test, Operand label);
  Operand subtype_search(Operand klass, Operand super, Operand if_subtype, Operand otherwise);
  void generate_branch();
  void generate_switch();
  void search_cases(std::span<const SwitchCase> cases);
  void jump_through_table(std::span<const SwitchCase> cases);
  void generate_return();
  void jump_to(const Block* block);
  Operand label_of(const Block* block) const { return labels_[plan_.layout.destination(block)->order]; }

  // generate_objects.cpp
  void generate_object();
  Operand address() const;
  void generate_load();
  void generate_store();
  void access_outside_heap();
  void generate_atomic();
  void mark_card(Operand scratch);
  void generate_slow_or_fast();
  void generate_call();
  void call_method();

  // generate_longs.cpp, for a 32-bit CPU
  bool is_wide_value() const;
  void generate_wide_value();
  void combine_signs(Operation combination);
  void access_whole_long();
  void load_wide_result();
  /// Of a value of 64 bits that is not in a register.
  Halves halves_at(Location location) const { return Halves::of(operand_at(location, Type::Long)); }
  /// It holds nothing but within a node that does arithmetic, a copy or a return.
  Operand scratch_slot() const { return slot_address(frame_, allocation_.slow_argument(0)); }

  const Node& node() const { return *item_->node; }
  Operand operand(size_t index) const;
  Operand result() const { return machine_register(item_->result.number); }
  Operand scratch(size_t index = 0) const { return machine_register(item_->scratch[index]); }
  Operand operand_at(Location location, Type type) const;
  Operand machine_register(uint32_t number) const;
  uint32_t slot_at(Location location) const;
  static ValueType machine_type(Type type);

  void emit(TypedOperation operation, Operand first = {}, Operand second = {}, Operand third = {},
            Operand fourth = {}) {
    emitter_.emit(operation, first, second, third, fourth);
  }
  void jump(Operand label) { emit(Operation::Jump, label); }
  void bind(Operand label) { assembler_.bind(label); }
  Operand near_label() { return assembler_.new_label(reach_.near); }
  Operand far_label() { return assembler_.new_label(reach_.far); }

  struct Deferred {
    Operand label;
    const Item* item;
    std::function<void()> generate;
  };

  struct RiskyAccess {
    uint32_t start;
    uint32_t end;
    Operand exit;
  };

  const CodePlan& plan_;
  const Allocation& allocation_;
  Emitter& emitter_;
  Assembler& assembler_;
  const Reach reach_;
  Sequences sequences_;
  const ThreadLayout& thread_;
  const Operand frame_;
  const uintptr_t leave_stub_;

  const Item* item_ = nullptr;
  const Block* next_block_ = nullptr;
  /// By block.
  std::vector<Operand> labels_;
  Operand leave_label_;
  std::vector<Deferred> deferred_;

  /// Each failed guard notes its stop, and then all save the same registers.
  std::vector<std::pair<const Instruction*, Operand>> exits_;
  RegisterMask exit_registers_ = 0;
  std::vector<RiskyAccess> risky_accesses_;
  CodeLinks links_;
};

}  // namespace landfall::optimizer
