#include <algorithm>

#include "share/code/compile_commands.hpp"
#include "share/code/intrinsics.hpp"
#include "share/code/method_translator.hpp"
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

/// Stack walks read the arguments of AccessController's methods and of Thread.runWith, and reachabilityFence exists to
/// be passed one. Closing an arena looks for the frames of scoped methods.
bool needs_own_frame(const Method& method) {
  const std::string_view holder = method.holder->name->view();
  return method.is_scoped || holder == "java/security/AccessController" || method.name->view() == "reachabilityFence" ||
         (holder == "java/lang/Thread" && method.name->view() == "runWith");
}

}  // namespace

std::optional<MethodOutline> MethodTranslator::outline_if_inlinable(Method* callee) const {
  const Draft& draft = translation_.draft();
  if (!translation_.is_hot() || !flags().inline_methods || depth_ == Translation::kMaxInlineDepth ||
      plain_depth_ == kMaxPlainDepth || draft.scopes.size() >= kMaxScopes ||
      draft.register_count + callee->max_locals > kRegisterBudget) {
    return std::nullopt;
  }
  uint32_t longest = callee->is_force_inline ? kLongestForcedBytecode : kLongestInlinedBytecode;
  if (draft.ops.size() > kOpBudget) {
    longest = kLongestTrivialBytecode;
  }
  // A method that has never run has resolved nothing.
  if (callee->bytecode_length > longest || !AtomicAccess::load_acquire(&callee->code) || callee->is_dont_inline ||
      callee->access.is_synchronized() || callee->exception_range_count() != 0 || needs_own_frame(*callee) ||
      !CompileCommands::allow_inlining(*callee)) {
    return std::nullopt;
  }
  for (const MethodTranslator* active = this; active != nullptr; active = active->caller_) {
    if (active->method_ == callee && !callee->is_compiled_lambda_form) {  // Many handles share one form.
      return std::nullopt;
    }
  }
  MethodOutline outline(*callee);
  if (outline.has_monitors() || outline.has_subroutines()) {
    return std::nullopt;
  }
  return outline;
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

bool MethodTranslator::try_inline_guarded(const CallTarget& target, size_t argument_count, BasicType result) {
  const std::optional<Guard> guard = translation_.is_hot() ? choose_guard(target) : std::nullopt;
  if (!guard) {
    return false;
  }
  const bool is_intrinsic = find_intrinsic(guard->method) != nullptr;
  std::optional<MethodOutline> outline = is_intrinsic ? std::nullopt : outline_if_inlinable(guard->method);
  if (!outline && (!is_intrinsic || guard->receiver_class == nullptr)) {
    return false;
  }
  stack_.load_entry(argument_count - 1);
  const std::vector<Value> arguments = pop_arguments(argument_count);
  const Register receiver = arguments[0].reg;
  Draft& draft = translation_.draft();
  ReferenceFacts& facts = translation_.facts();
  InlinedCall call{choose_result_register(result), result != BasicType::Void, true, draft.new_label()};
  const Label otherwise = draft.new_label();
  const size_t facts_before = facts.mark();

  Op& check = guard->receiver_class != nullptr
                  ? translation_.emit(Opcode::IfNotClass, {receiver, pointer_operand(guard->receiver_class)})
                  : translation_.emit(Opcode::IfNotMethod,
                                      {receiver, pointer_operand(guard->method), vtable_entry_offset(*target.method)});
  check.target = otherwise;

  const size_t first_op = draft.ops.size();
  translation_.bind(otherwise);
  push_arguments(arguments);
  const CallForm form = call_form(call_opcode(CallFamily::Unresolved, argument_count), target);
  emit_call(form.opcode, form.pointer, argument_count).destination = call.result;
  translation_.emit_goto(call.exit);
  translation_.move_out_of_line(first_op);
  facts.return_to(facts_before);

  facts.learn(receiver, guard->receiver_class != nullptr ? ReferenceFact::exactly(guard->receiver_class)
                                                         : ReferenceFact{.is_non_null = true});
  if (outline) {
    inline_body(guard->method, std::move(*outline), arguments, call);
  } else {
    push_arguments(arguments);
    call_directly(guard->method, argument_count, result);
    if (call.wants_result) {
      stack_.pop_into(call.result);
    }
    translation_.bind(call.exit);
  }
  facts.return_to(facts_before);
  push_inlined_result(call, result);
  return true;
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
  body.translate_blocks();
  set_bci(bci_);

  std::vector<Op>& ops = translation_.draft().ops;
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

void MethodTranslator::return_to_caller() {
  InlinedCall& call = *inlined_call_;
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
  }
  if (call.wants_result) {
    const bool is_temporary = call.result == stack_.free_temporary();
    stack_.push({.kind = Value::kind_of(result), .range = result, .is_temporary = is_temporary, .reg = call.result});
  }
}

}  // namespace landfall
