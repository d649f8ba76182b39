#include <algorithm>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/compile_commands.hpp"
#include "share/code/intrinsics.hpp"
#include "share/code/method_translator.hpp"
#include "share/code/translator.hpp"
#include "share/runtime/java_stack.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

// Inlining saves an interpreter a call and a return, no more, so only small methods repay their copies.
constexpr uint32_t kLongestInlinedBytecode = 48;
constexpr uint32_t kLongestForcedBytecode = 120;
/// No longer than the call that it replaces, like an accessor.
constexpr uint32_t kLongestTrivialBytecode = 10;
constexpr uint32_t kMaxPlainDepth = 6;
constexpr size_t kOpBudget = 600;
constexpr size_t kMaxScopes = 4000;
/// Keeps inlining from making a frame need a stack check.
constexpr uint32_t kRegisterBudget = JavaStack::kUncheckedFrameSlots / 2;

// The optimizer gains far more from seeing a callee, and so takes in large ones where they are hot.
constexpr uint32_t kLongestHotBytecode = 325;
constexpr float kHotFrequency = 0.15F;
constexpr uint32_t kMaxOptimizedDepth = 10;
constexpr size_t kOptimizedOpBudget = 3000;
/// A method whose own optimized code is larger than this spends little of its time on being called.
constexpr uint32_t kLargestInlinedCode = 2500;

}  // namespace

uint32_t MethodTranslator::longest_inlinable(const Method& callee) const {
  const size_t size = translation_.draft().ops.size();
  const uint32_t small = callee.is_force_inline ? kLongestForcedBytecode : kLongestInlinedBytecode;
  if (!translation_.is_for_optimizer()) {
    return size > (profile_ != nullptr ? 2 : 1) * kOpBudget ? kLongestTrivialBytecode : small;
  }
  const MethodProfile* const profile = AtomicAccess::load_acquire(&callee.profile).get();
  const bool is_large = profile != nullptr && AtomicAccess::load(&profile->code_size) > kLargestInlinedCode;
  if (size > 2 * kOptimizedOpBudget || frequency_ == 0 || (is_large && !callee.is_force_inline)) {
    return kLongestTrivialBytecode;
  }
  return size <= kOptimizedOpBudget && (frequency_ >= kHotFrequency || callee.is_force_inline) ? kLongestHotBytecode
                                                                                               : small;
}

/// Only the optimizer's code has handlers and locks in inlined methods. Nothing checks there that a method has released
/// what it locked, which the library's own do.
bool MethodTranslator::allows_frame_of(const Method& callee, const MethodOutline& outline) const {
  if (outline.has_subroutines() || needs_own_frame(callee)) {
    return false;
  }
  if (translation_.is_for_optimizer()) {
    return !outline.has_monitors() || callee.holder->loader_data->is_boot();
  }
  return !outline.has_monitors() && !callee.access.is_synchronized() && callee.exception_range_count() == 0 &&
         (translation_.inlines_loops() || !outline.has_loops());
}

std::optional<MethodOutline> MethodTranslator::outline_if_inlinable(Method* callee) const {
  const Draft& draft = translation_.draft();
  if (!translation_.is_hot() || !flags().inline_methods || depth_ == Translation::kMaxInlineDepth ||
      plain_depth_ == (translation_.is_for_optimizer() ? kMaxOptimizedDepth : kMaxPlainDepth) ||
      draft.scopes.size() >= kMaxScopes || draft.register_count + callee->max_locals > kRegisterBudget) {
    return std::nullopt;
  }
  // A method that has never run has resolved nothing.
  if (callee->bytecode_length > longest_inlinable(*callee) || !AtomicAccess::load_acquire(&callee->code) ||
      callee->is_dont_inline || !CompileCommands::allow_inlining(*callee)) {
    return std::nullopt;
  }
  // The optimizer takes a recursive method once more. Many handles share one form.
  uint32_t repeats_left = translation_.is_for_optimizer() ? 2 : 1;
  for (const MethodTranslator* active = this; active != nullptr; active = active->caller_) {
    if (active->method_ == callee && !callee->is_compiled_lambda_form && --repeats_left == 0) {
      return std::nullopt;
    }
  }
  MethodOutline outline(*callee);
  return allows_frame_of(*callee, outline) ? std::optional(std::move(outline)) : std::nullopt;
}

bool MethodTranslator::try_inline(Method* callee, size_t argument_count, BasicType result) {
  std::optional<MethodOutline> outline = outline_if_inlinable(callee);
  if (!outline) {
    return false;
  }
  if (!callee->is_static()) {
    check_not_null(argument_count - 1);
  }
  const std::vector<Value> arguments = pop_arguments(argument_count);
  InlinedCall call{choose_result_register(result), result != BasicType::Void, false};
  inline_body(callee, std::move(*outline), arguments, call);
  push_inlined_result(call, result);
  return true;
}

/// Returns the label for the receivers that do not pass.
Label MethodTranslator::emit_guard(const Guard& guard, const CallTarget& target, Register receiver) {
  const Label otherwise = translation_.draft().new_label();
  if (guard.is_final_so_far && translation_.is_for_optimizer()) {
    translation_.emit(Opcode::AssumeFinal);
  }
  if (guard.object != nullptr) {
    const Register expected = translation_.new_register();
    stack_.copy(Value::of_root(guard.object), expected);
    translation_.emit(Opcode::IfNotSame, {receiver, expected});
  } else if (guard.receiver_class != nullptr) {
    translation_.emit(Opcode::IfNotClass, {receiver, pointer_operand(guard.receiver_class)});
  } else {
    translation_.emit(Opcode::IfNotMethod,
                      {receiver, pointer_operand(guard.method), vtable_entry_offset(*target.method)});
  }
  translation_.draft().ops.back().target = otherwise;
  if (translation_.is_for_optimizer()) {
    translation_.emit(Opcode::CountEdge, {guard.passes});
  }
  translation_.facts().learn(receiver, guard.receiver_class != nullptr ? ReferenceFact::exactly(guard.receiver_class)
                                                                       : ReferenceFact{.is_non_null = true});
  return otherwise;
}

/// What cannot be inlined is at least called directly.
void MethodTranslator::inline_guarded(const Guard& guard, std::span<const Value> arguments, InlinedCall call,
                                      BasicType result) {
  if (std::optional<MethodOutline> outline =
          find_intrinsic(guard.method) == nullptr ? outline_if_inlinable(guard.method) : std::nullopt) {
    return inline_body(guard.method, std::move(*outline), arguments, call);
  }
  stack_.push(guard.object != nullptr ? Value::of_root(guard.object) : arguments[0]);
  push_arguments(arguments.subspan(1));
  call_directly(guard.method, arguments.size(), result);
  if (call.wants_result) {
    stack_.pop_into(call.result);
  }
}

bool MethodTranslator::try_inline_guarded(const CallTarget& target, size_t argument_count, BasicType result) {
  std::vector<Guard> guards = translation_.is_hot() ? choose_guards(target) : std::vector<Guard>();
  // The optimizer also gains from a direct call, if it spares a search or leaves no other way.
  const auto is_useless = [&](const Guard& guard) {
    if (translation_.is_for_optimizer() && (target.binding == CallTarget::Binding::Selector || guard.is_final_so_far)) {
      return guard.method->access.is_abstract();
    }
    return find_intrinsic(guard.method) != nullptr ? guard.receiver_class == nullptr
                                                   : !outline_if_inlinable(guard.method);
  };
  guards.erase(std::ranges::find_if(guards, is_useless), guards.end());
  if (!guards.empty()) {
    call_behind_guards(guards, target, argument_count, result);
  }
  return !guards.empty();
}

/// The ordinary call is the way for receivers that pass none.
void MethodTranslator::call_behind_guards(std::span<const Guard> guards, const CallTarget& target,
                                          size_t argument_count, BasicType result) {
  stack_.load_entry(argument_count - 1);
  const std::vector<Value> arguments = pop_arguments(argument_count);
  const Register receiver = arguments[0].reg;
  Draft& draft = translation_.draft();
  const InlinedCall call{choose_result_register(result), result != BasicType::Void, true};
  const Label done = draft.new_label();
  const size_t facts_before = translation_.facts().mark();
  const float frequency = frequency_;
  const auto total = static_cast<float>(guards[0].passes + guards[0].failures);
  if (!translation_.is_for_optimizer() && !guards[0].is_final_so_far) {
    profile_classes(receiver);
  }

  size_t first_op = 0;
  for (const Guard& guard : guards) {
    const Label otherwise = emit_guard(guard, target, receiver);
    frequency_ = frequency * static_cast<float>(guard.passes) / total;
    inline_guarded(guard, arguments, call, result);
    translation_.facts().return_to(facts_before);
    translation_.emit_goto(done);
    first_op = draft.ops.size();
    translation_.bind(otherwise);
    if (translation_.is_for_optimizer()) {
      translation_.emit(Opcode::CountEdge, {guard.failures});
    }
  }
  if (translation_.is_for_optimizer() || guards[0].is_final_so_far) {
    profile_classes(receiver);
  }
  push_arguments(arguments);
  const CallForm form = call_form(call_opcode(CallFamily::Unresolved, argument_count), target);
  emit_call(form.opcode, form.pointer, argument_count).destination = call.result;
  translation_.emit_goto(done);
  translation_.move_out_of_line(first_op);
  translation_.facts().return_to(facts_before);

  frequency_ = frequency;
  translation_.bind(done);
  push_inlined_result(call, result);
}

/// The callee writes its result last of all, so it can go straight to where the next bytecode would put it.
Register MethodTranslator::choose_result_register(BasicType result) {
  std::optional<Register> final_place;
  if (result != BasicType::Void && continues_in_block()) {
    const std::optional<LocalAccess> access = decode_local_access(method_->bytecode + next_bci_);
    if (access && access->is_store()) {
      final_place = local_register(access->index, Value::kind_of(result));
    } else if (inlined_call_ != nullptr && inlined_call_->wants_result && is_return(bytecode_at(next_bci_))) {
      final_place = inlined_call_->result;
    }
  }
  return final_place && translation_.uses(*final_place) == 0 ? *final_place : stack_.free_temporary();
}

std::vector<Value> MethodTranslator::pop_arguments(size_t count) {
  std::vector<Value> arguments(count);
  for (size_t index = count; index-- > 0;) {
    arguments[index] = stack_.pop();
    arguments[index].is_temporary = false;  // The callee may read it any number of times.
  }
  return arguments;
}

void MethodTranslator::push_arguments(std::span<const Value> arguments) {
  for (const Value& argument : arguments) {
    stack_.push(argument);
  }
}

void MethodTranslator::inline_body(Method* callee, MethodOutline outline, std::span<const Value> arguments,
                                   InlinedCall& call) {
  MethodTranslator body(*this, callee, std::move(outline), call);
  body.bind_arguments(arguments);
  body.lock_inlined();
  body.start_profile();
  body.translate_blocks();
  std::vector<Op>& ops = translation_.draft().ops;
  if (callee->access.is_synchronized() || callee->exception_range_count() != 0) {
    const size_t first_handler = ops.size();
    translation_.facts().return_to(body.entry_facts_);
    body.emit_handlers();
    translation_.move_out_of_line(first_handler);
  }
  set_bci(bci_);

  if (!call.is_guarded && body.blocks_.size() == 1 && body.blocks_[0].label == 0 && call.exit != 0) {
    ops.pop_back();  // Straight code just runs on, and what it has learnt still holds.
    return;
  }
  translation_.facts().return_to(body.entry_facts_);
  if (call.exit != 0) {
    translation_.bind(call.exit);
  }
}

void MethodTranslator::bind_arguments(std::span<const Value> arguments) {
  uint16_t local = 0;
  for (const Value& argument : arguments) {
    borrowed_arguments_.resize(local + 1U);
    if (outline_.is_written(local)) {
      const Register own = local_register(local, argument.kind);
      stack_.copy(argument, own);
      translation_.facts().forget(own);
    } else {
      borrowed_arguments_[local] = argument;
    }
    local += argument.kind == Value::Kind::Wide ? 2 : 1;
  }
}

/// The object stays in a register after the method's locals. Its own handlers do not cover the locking and unlocking.
void MethodTranslator::lock_inlined() {
  if (method_->access.is_synchronized()) {
    const Register lock = local_register(method_->max_locals, Value::Kind::Reference);
    const Value receiver = method_->is_static() || !borrowed_arguments_[0]
                               ? Value::in_register(Value::Kind::Reference, local_register(0, Value::Kind::Reference))
                               : *borrowed_arguments_[0];
    translation_.set_origin({scope_, Origin::kPrologue});
    stack_.copy(method_->is_static() ? Value::of_mirror(holder_->mirror_cell) : receiver, lock);
    translation_.emit(Opcode::MonitorEnter, {lock});
  }
}

void MethodTranslator::unlock_inlined() {
  if (method_->access.is_synchronized()) {
    translation_.set_origin({scope_, Origin::kPrologue});
    translation_.emit(Opcode::MonitorExit, {local_register(method_->max_locals, Value::Kind::Reference)});
  }
}

void MethodTranslator::return_to_caller() {
  InlinedCall& call = *inlined_call_;
  unlock_inlined();
  if (call.wants_result) {
    const Value result = stack_.pop();
    stack_.drop(stack_.size());
    const auto is_borrowed = [&](const std::optional<Value>& argument) {
      return argument && argument->is_in(result.reg);
    };
    if (!call.is_guarded && outline_.has_single_exit() &&
        (!result.is_register() || std::ranges::any_of(borrowed_arguments_, is_borrowed))) {
      call.value = result;
    } else {
      const bool agrees = !result.is_register() && call.agreed.value_or(result) == result;
      call.agreed = agrees ? result : Value::in_register(result.kind, call.result);
      stack_.push(result);
      stack_.pop_into(call.result);
    }
  }
  if (call.exit == 0) {
    call.exit = translation_.draft().new_label();
  }
  translation_.emit_goto(call.exit);
}

void MethodTranslator::push_inlined_result(const InlinedCall& call, BasicType result) {
  if (call.value) {
    stack_.push(*call.value);
    return;
  }
  if (call.is_guarded) {
    translation_.facts().forget(call.result);
  } else if (call.agreed && !call.agreed->is_register()) {
    stack_.push(*call.agreed);
    return;
  }
  if (call.wants_result) {
    const bool is_temporary = call.result == stack_.free_temporary();
    stack_.push({.kind = Value::kind_of(result), .range = result, .is_temporary = is_temporary, .reg = call.result});
  }
}

}  // namespace landfall
