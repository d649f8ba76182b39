// The templates of calls and returns.
//
// A call writes the same frame header as the zero engine's, and no return address is kept anywhere else. A return finds
// its way through the ResumeNative that the header points to; if another instruction is there, the caller is
// interpreted. So frames can be unwound, frozen or deoptimized with no regard for native code.

#include "share/code/intrinsics.hpp"
#include "share/compiler/templates/template_compiler.hpp"

namespace landfall {
namespace {

using enum ValueType;

constexpr size_t kCalleeOffsetInput = 0;
constexpr size_t kPointerInput = 1;

}  // namespace

/// Returns the Narrow pointer to the method, as an immediate or in a temporary.
Operand TemplateCompiler::select_method(CallFamily family) {
  const uint32_t pointer = input(kPointerInput);
  if (family == CallFamily::Static || (family == CallFamily::Direct && is_non_null(argument(0)))) {
    return int_immediate(pointer);
  }
  const Operand receiver = non_null(argument(0));
  if (family == CallFamily::Direct) {
    return int_immediate(pointer);
  }
  const Operand found = cache_.temporary();
  if (family == CallFamily::Vtable) {
    sequences_.select_by_vtable(found, receiver, pointer);
  } else {
    sequences_.select_by_selector(found, receiver, Narrow<const Selector>::from_bits(pointer), exit());
  }
  return found;
}

void TemplateCompiler::pass_arguments() {
  uint32_t count = step_->list_size;
  if (call_family(step_->opcode) <= CallFamily::Leaf) {
    // A shape with room to spare lists more.
    const Method& callee = *Narrow<Method>::from_bits(input(kPointerInput)).get();
    count = callee.linker == Linker::None ? std::min<uint32_t>(count, callee.argument_count) : count;
  }
  for (uint32_t index = 0; index < count; ++index) {
    cache_.copy_to_memory(slot_address(frame_, input(kCalleeOffsetInput) + index), argument(index));
  }
}

void TemplateCompiler::call_method(CallFamily family) {
  const Step& next = step_[1];
  const uint32_t callee = input(kCalleeOffsetInput);
  const Operand method = select_method(family);
  const Operand entry = method.is_register() ? method : cache_.temporary();
  pass_arguments();
  cache_.flush((step_->live_out & ~step_->writes) | flow_.always_live());

  sequences_.call_java(method, callee, next.pc, entry);
  cache_.forget_registers();
  if (next.opcode != Opcode::Skip || next.inputs[1] == 0) {
    // Another thread has quickened the call since it was translated. It returns to the zero engine.
    is_reachable_ = false;
    return;
  }
  links_.entrances.push_back({next.pc, static_cast<uint32_t>(assembler_.size()), true});
  sequences_.return_to_frame(callee);
  cache_.define_from_result();
}

void TemplateCompiler::call_leaf() {
  const RegisterRoles& roles = emitter_.roles();
  const Intrinsic& intrinsic = *intrinsic_if_found(Narrow<Method>::from_bits(input(kPointerInput)).get());
  if (compile_unsafe(intrinsic.access)) {
    return;
  }
  const Operand arguments = slot_address(frame_, input(kCalleeOffsetInput));
  const Operand is_done = roles.allocatable.general();
  pass_arguments();
  cache_.flush(step_->live_in);
  cache_.forget_registers();
  sequences_.call_leaf(intrinsic.leaf, input(kCalleeOffsetInput), is_done, exit());
  cache_.define_from_memory(arguments);
}

/// The result is in its registers. All the returns of a method share the rest.
void TemplateCompiler::return_to_caller() {
  is_reachable_ = false;
  if (return_label_) {
    return jump(*return_label_);
  }
  return_label_ = near_label();
  bind(*return_label_);
  emit_return(emitter_, thread_, code_.method()->result_type != BasicType::Void, leave_label_);
}

bool TemplateCompiler::compile_call() {
  const Opcode opcode = step_->opcode;
  if (opcode == Opcode::Return || opcode == Opcode::ReturnReference) {
    cache_.copy_to_result(input(0));
    return_to_caller();
  } else if (opcode == Opcode::ReturnConstant) {
    emitter_.copy(kWord, emitter_.roles().result.general(), word_immediate(input(0)));
    return_to_caller();
  } else if (opcode == Opcode::ReturnVoid) {
    return_to_caller();
  } else if (!is_in_call_family(opcode)) {
    return false;
  } else if (call_family(opcode) == CallFamily::Leaf) {
    call_leaf();
  } else {
    call_method(call_family(opcode));
  }
  return true;
}

}  // namespace landfall
