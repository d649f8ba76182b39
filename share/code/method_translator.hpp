#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "share/classfile/resolution.hpp"
#include "share/code/constant_locals.hpp"
#include "share/code/linkage.hpp"
#include "share/code/method_outline.hpp"
#include "share/code/method_profile.hpp"
#include "share/code/operand_stack.hpp"
#include "share/code/translation.hpp"
#include "share/objects/range_index.hpp"
#include "share/trace/trace_site.hpp"

namespace landfall {

struct Intrinsic;
struct TypedValue;

/// Turns the bytecode of one method into ops: the method being translated, or one that is inlined into it.
///
/// It simulates the operand stack block by block, so that loads, constants and most stores become operands. It never
/// resolves or initializes anything, and reaches no safepoint: what is not resolved yet is left to quickening.
/// The `translate_*.cpp` files each hold one family of bytecodes.
class MethodTranslator {
 public:
  /// For the method being translated.
  explicit MethodTranslator(Translation& translation);

  void translate_method();

 private:
  /// In the order of the `if<cond>` bytecodes.
  enum class Condition : uint8_t { Equal, NotEqual, Less, AtLeast, Greater, AtMost };

  /// Which subroutine's return address a local holds.
  struct ReturnAddress {
    uint16_t local;
    uint16_t subroutine;

    bool operator==(const ReturnAddress&) const = default;
  };

  /// A `jsr` that control reaches.
  struct SubroutineCall {
    uint32_t subroutine;
    uint32_t next_bci;
    std::vector<ReturnAddress> return_addresses;
  };

  /// A `ret` that control reaches.
  struct SubroutineReturn {
    uint32_t subroutine;
    size_t op;
    std::vector<Value> stack;
    std::vector<ReturnAddress> return_addresses;
  };

  struct Block {
    enum class State : uint8_t { Unreached, Pending, Translated };

    State state = State::Unreached;
    Label label = 0;
    std::vector<Value> stack;
    std::vector<ReturnAddress> return_addresses;
    ConstantLocals constants;
    size_t first_op = 0;
    size_t end_op = 0;
    /// Of the edges to it so far.
    float frequency = 0;
  };

  /// A way into a block, with a stack that has more or fewer entries than the block's.
  struct Realignment {
    Label label;
    uint32_t bci;
    std::vector<Value> stack;
  };

  /// A call that is being replaced by its callee's code.
  struct InlinedCall {
    /// Where the result goes; a dead register if there is none.
    Register result;
    bool wants_result;
    /// Whether other code than the callee's own returns also arrives at the exit.
    bool is_guarded;
    /// Made when the first jump needs it.
    Label exit = 0;
    /// The result, if it is a literal or was in one of the caller's registers all along.
    std::optional<Value> value{};
    /// What every return so far has put in `result`: a constant, or else that register.
    std::optional<Value> agreed{};
  };

  /// The check that a dispatched call would indeed run the method that is inlined for it.
  struct Guard {
    /// The passes of one that fails only when a class is loaded or a call site changed.
    static constexpr uint32_t kAlways = 10000;

    Method* method;
    /// Null compares the vtable entry instead.
    Class* receiver_class;
    /// For the optimizer: how many of the profiled calls pass it, and how many are left for what follows.
    uint32_t passes = 0;
    uint32_t failures = 0;
    /// No loaded class overrides the method.
    bool is_final_so_far = false;
    /// If it is not null, the receiver must be this very object.
    const RootCell* object = nullptr;
  };

  /// A handler that an `athrow` may go to, in its own method or in one that this is inlined into.
  struct Catcher {
    MethodTranslator* owner;
    uint16_t handler_bci;
    Class* type;
  };

  static constexpr Value kCaughtException[] = {{.kind = Value::Kind::Reference}};

  MethodTranslator(MethodTranslator& caller, Method* callee, MethodOutline outline, InlinedCall& call);

  // method_translator.cpp: blocks, locals and the bytecodes that need no more than a line.
  void emit_prologue();
  void emit_handlers();
  void start_handler(uint16_t bci);
  void translate_blocks();
  void translate_block(size_t index);
  void order_blocks();
  void translate_instruction();
  void translate_stack_instruction(Bytecode code);
  void translate_local_access(LocalAccess access);
  Register local_register(uint16_t index, Value::Kind kind);
  Block& block_at(uint32_t bci);
  /// The stack must be settled.
  Label reach(uint32_t bci) { return reach(bci, stack_.values()); }
  Label reach(uint32_t bci, std::span<const Value> stack);
  void emit_realignments();
  bool finds_handlers_by_flow() const;
  void reach_handlers();
  void mark_loop_header();
  void set_bci(uint32_t bci);

  // translate_arithmetic.cpp
  void translate_literal(Bytecode code);
  void translate_arithmetic(Bytecode code);
  void translate_integer_operation(Opcode opcode, BasicType type);
  bool translate_literal_operation(Opcode opcode, BasicType type);
  void translate_conversion(Opcode opcode);
  void narrow_to(BasicType type);

  // translate_branches.cpp
  void translate_branch(Bytecode code, uint32_t target);
  void translate_comparison(Bytecode code);
  void branch_on_integers(BasicType type, Condition condition, uint32_t target);
  void branch_on_floats(Bytecode comparison, Condition condition, uint32_t target);
  void branch_on_null(bool if_null, uint32_t target);
  void branch_on_identity(bool if_same, uint32_t target);
  /// Pops `registers` operands, which come before `extra` among the instruction's inputs. Returns the last of them.
  Register emit_branch(Opcode opcode, size_t registers, uint32_t target, uint32_t extra = 0);
  /// If the next bytecode is an `if<cond>` that only this one leads to, takes it over.
  std::optional<std::pair<Condition, uint32_t>> take_following_branch(Bytecode last_accepted);
  void jump(uint32_t target);
  void translate_switch();
  void translate_return();
  void return_to_caller();

  // translate_throws.cpp
  void translate_throw();
  std::optional<Catcher> find_catcher(ReferenceFact exception);
  void jump_if_caught(const Catcher& catcher, Register exception);

  // translate_subroutines.cpp
  void translate_jsr(uint32_t subroutine);
  void translate_ret(uint16_t local);
  void reach_continuation(const SubroutineCall& call, const SubroutineReturn& exit);
  void note_return_address(ReturnAddress address);
  void complete_subroutine_returns();

  // translate_objects.cpp
  void push_constant(TypedValue constant, bool has_stable_elements = false);
  void translate_ldc(uint16_t index);
  void translate_field(FieldUse use);
  void translate_array_load(Bytecode code);
  void translate_array_store(Bytecode code);
  void translate_allocation(Bytecode code);
  void translate_checkcast();
  void translate_instanceof();
  void check_not_null(size_t depth);

  // translate_constants.cpp. Each either does the work of a bytecode and answers true, or changes nothing.
  bool fold_field(const Field& field);
  bool fold_element();
  bool fold_call(Method& callee, size_t argument_count, BasicType result);
  bool fold_caller_class();
  bool fold_linker_call(Method& linker, size_t argument_count, BasicType result);
  bool call_expected_handle(Method& linker, size_t argument_count, BasicType result);
  /// For the optimizer: what the field holds now, if it is the target of the constant call site on the stack.
  const RootCell* expected_target(const Field& field);

  // translate_calls.cpp
  void translate_invoke(InvokeKind kind);
  void translate_linked_call(bool is_dynamic);
  void translate_object_constructor();
  bool prefers_body(Method* callee) const;
  void call_directly(Method* callee, size_t argument_count, BasicType result);
  void call_dispatched(const CallTarget& target, size_t argument_count, BasicType result);
  void emit_intrinsic(const Intrinsic& intrinsic, Method* callee);
  Op& emit_call(Opcode opcode, uint32_t pointer, size_t argument_count);

  // translate_profiles.cpp
  void start_profile();
  void count_heat();
  void count_branch(uint32_t target);
  void count_switch(const SwitchView& cases);
  void count_edge(const ProfileCell& cell, uint32_t total, size_t ways, float before);
  void profile_receiver(size_t argument_count);
  void profile_classes(Register receiver);
  std::vector<Guard> choose_guards(const CallTarget& target) const;
  std::optional<Guard> guard_from_first_translation(const CallTarget& target) const;
  std::vector<Guard> guards_from_profile(const CallTarget& target) const;

  // translate_inlining.cpp
  uint32_t longest_inlinable(const Method& callee) const;
  bool allows_frame_of(const Method& callee, const MethodOutline& outline) const;
  std::optional<MethodOutline> outline_if_inlinable(Method* callee) const;
  Label emit_guard(const Guard& guard, const CallTarget& target, Register receiver);
  void inline_guarded(const Guard& guard, std::span<const Value> arguments, InlinedCall call, BasicType result);
  void lock_inlined();
  void unlock_inlined();
  bool try_inline(Method* callee, size_t argument_count, BasicType result);
  bool try_inline_guarded(const CallTarget& target, size_t argument_count, BasicType result);
  void call_behind_guards(std::span<const Guard> guards, const CallTarget& target, size_t argument_count,
                          BasicType result);
  Register choose_result_register(BasicType result);
  std::vector<Value> pop_arguments(size_t count);
  void push_arguments(std::span<const Value> arguments);
  void inline_body(Method* callee, MethodOutline outline, std::span<const Value> arguments, InlinedCall& call);
  void push_inlined_result(const InlinedCall& call, BasicType result);
  void bind_arguments(std::span<const Value> arguments);

  // translate_tracing.cpp
  void translate_traced_instruction();
  void observe_operands(Bytecode code);
  void observe_result(Bytecode code);
  void observe_output();
  void observe(TraceSite::Role role, BasicType type, const Value& value);
  std::string_view member_descriptor() const;

  Bytecode bytecode_at(uint32_t bci) const { return Bytecode{method_->bytecode[bci]}; }
  uint16_t index_operand() const { return read_u2(method_->bytecode + bci_ + 1); }
  bool continues_in_block() const { return next_bci_ < method_->bytecode_length && !outline_.starts_block(next_bci_); }
  ReferenceFact fact_at(size_t depth) const { return translation_.facts().about(stack_.peek(depth)); }

  Translation& translation_;
  Method* const method_;
  Class* const holder_;
  const MethodOutline outline_;
  /// Null unless this method is inlined.
  InlinedCall* const inlined_call_ = nullptr;
  MethodTranslator* const caller_ = nullptr;
  const uint32_t depth_ = 0;
  /// Leaves out the library's plumbing, which mostly folds away.
  const uint32_t plain_depth_ = 0;
  const uint16_t scope_ = 0;

  OperandStack stack_;
  const RangeIndex ranges_{*method_};
  /// By local: the caller's value, for each parameter of an inlined method that it never writes.
  /// Also each constant that a settling store has put in one.
  std::vector<std::optional<Value>> borrowed_arguments_;
  /// Only in hot code, of the methods that pass constant handles through locals.
  ConstantLocals constants_;
  std::vector<Block> blocks_;
  std::vector<Realignment> realignments_;
  std::vector<ReturnAddress> return_addresses_;
  std::vector<SubroutineCall> subroutine_calls_;
  std::vector<SubroutineReturn> subroutine_returns_;
  /// The facts that hold throughout the method.
  size_t entry_facts_ = 0;
  /// No block before this one is pending.
  size_t first_pending_ = 0;
  bool is_in_order_ = true;

  /// Null unless the translation is profiled.
  MethodProfile* profile_ = nullptr;
  /// How often the method is entered, and the present bytecode run, for each entry of the outermost.
  float entry_frequency_ = 1;
  float frequency_ = 1;

  uint32_t bci_ = 0;
  uint32_t next_bci_ = 0;
  bool has_left_block_ = false;

  /// Only for an ExecutionTrace.
  std::optional<TraceScope> trace_scope_;
  uint32_t branch_of_comparison_ = UINT32_MAX;
};

}  // namespace landfall
