#include <algorithm>

#include "share/code/intrinsics.hpp"
#include "share/code/method_translator.hpp"
#include "share/objects/descriptor.hpp"
#include "share/prims/method_handles.hpp"

namespace landfall {
namespace {

bool is_object_constructor(const ConstantPool& pool, uint16_t index, NameAndType member) {
  return member.name->view() == "<init>" && member.descriptor->view() == "()V" &&
         pool.class_name(pool.class_index(index))->view() == "java/lang/Object";
}

}  // namespace

void MethodTranslator::translate_invoke(InvokeKind kind) {
  const uint16_t index = index_operand();
  const ConstantPool& pool = holder_->pool;
  if (pool.tag(index) != ConstantTag::MethodRef && pool.tag(index) != ConstantTag::InterfaceMethodRef) {
    throw MalformedBytecode{"Illegal type in constant pool"};
  }
  if (is_signature_polymorphic(holder_, index)) {
    return translate_linked_call(false);
  }
  const NameAndType member = pool.member(index);
  if (kind == InvokeKind::Special && is_object_constructor(pool, index, member)) {
    return translate_object_constructor();
  }

  if (kind == InvokeKind::Special && holder_->is_interface() && member.name->view() != "<init>") {
    // The verifier lets any object pass for an interface, and this call selects no method by which to notice.
    const size_t depth = MethodDescriptor(member.descriptor->view()).parameter_count();
    stack_.load_entry(depth);
    translation_.emit(Opcode::CheckCast, {stack_.peek(depth).reg, pointer_operand(holder_)});
  }

  std::optional<CallTarget> target = call_if_resolved(holder_, index, kind);
  if (target && kind == InvokeKind::Static && !is_initialized_for(target->method->holder, translation_.method())) {
    target.reset();
  }
  if (!target) {
    const MethodDescriptor descriptor(member.descriptor->view());
    const size_t count = descriptor.parameter_count() + (kind == InvokeKind::Static ? 0 : 1);
    if (kind == InvokeKind::Virtual || kind == InvokeKind::Interface) {
      profile_receiver(count);
    }
    stack_.push_result(emit_call(call_opcode(CallFamily::Unresolved, count), 0, count), descriptor.result().type());
  } else if (target->binding == CallTarget::Binding::Direct) {
    call_directly(target->method, target->method->argument_count, target->method->result_type);
  } else {
    call_dispatched(*target, target->method->argument_count, target->method->result_type);
  }
}

/// An invokedynamic, or a call of a signature-polymorphic method.
void MethodTranslator::translate_linked_call(bool is_dynamic) {
  const uint16_t index = index_operand();
  if (is_dynamic && holder_->pool.tag(index) != ConstantTag::InvokeDynamic) {
    throw MalformedBytecode{"Illegal type in constant pool"};
  }
  const MethodDescriptor descriptor(holder_->pool.member(index).descriptor->view());
  const bool has_receiver = !is_dynamic && bytecode_at(bci_) != Bytecode::Invokestatic;
  size_t count = descriptor.parameter_count() + (has_receiver ? 1 : 0);
  const LinkedCall* const link = is_dynamic ? MethodHandles::call_site_if_linked(method_, static_cast<uint16_t>(bci_))
                                            : holder_->pool.resolved<const LinkedCall>(index);
  if (link == nullptr) {
    return stack_.push_result(emit_call(Opcode::CallUnresolvedMany, 0, count), descriptor.result().type());
  }
  if (link->appendix != nullptr) {
    stack_.push(Value::of_root(link->appendix));
    ++count;
  }
  call_directly(link->target, count, descriptor.result().type());
}

void MethodTranslator::translate_object_constructor() {
  const ReferenceFact fact = fact_at(0);
  const bool is_holder_exact = holder_->access.is_final() && !holder_->has_finalizer;
  if (is_holder_exact || (fact.is_exact && !fact.type->has_finalizer)) {
    stack_.pop();
  } else {
    translation_.emit(Opcode::RegisterFinalizer, {stack_.pop_register()});
  }
}

/// Whether the optimizer is to see the method in place of its leaf. For that it has to run in the templates first.
bool MethodTranslator::prefers_body(Method* callee) const {
  const Intrinsic* const intrinsic = find_intrinsic(callee);
  return intrinsic != nullptr && intrinsic->yields_to_optimizer && profile_ != nullptr;
}

void MethodTranslator::call_directly(Method* callee, size_t argument_count, BasicType result) {
  if (fold_call(*callee, argument_count, result)) {
    return;
  }
  const Intrinsic* const intrinsic = find_intrinsic(callee);
  if (intrinsic != nullptr && intrinsic->stands_alone() && result == callee->result_type) {
    return emit_intrinsic(*intrinsic, callee);
  }
  const bool wants_body = prefers_body(callee);
  if ((intrinsic == nullptr || wants_body) && try_inline(callee, argument_count, result)) {
    return;
  }
  CallForm form =
      call_form(call_opcode(CallFamily::Unresolved, argument_count), {CallTarget::Binding::Direct, callee, nullptr});
  if (wants_body) {
    form.opcode = with_family(form.opcode, callee->is_static() ? CallFamily::Static : CallFamily::Direct);
  }
  if (is_in_call_family(form.opcode) && call_family(form.opcode) == CallFamily::Direct &&
      fact_at(argument_count - 1).is_non_null) {
    form.opcode = with_family(form.opcode, CallFamily::Static);
  }
  stack_.push_result(emit_call(form.opcode, form.pointer, argument_count), result);
}

void MethodTranslator::call_dispatched(const CallTarget& target, size_t argument_count, BasicType result) {
  const bool has_leaf = has_leaf_for_every_receiver(target);
  if (has_leaf && !prefers_body(target.method)) {
    return call_directly(target.method, argument_count, result);
  }
  const ReferenceFact receiver = fact_at(argument_count - 1);
  if (Method* const callee = receiver.is_exact ? target_for_class(target, receiver.type) : nullptr) {
    return call_directly(callee, argument_count, result);
  }
  if (!try_inline_guarded(target, argument_count, result)) {
    profile_receiver(argument_count);
    CallForm form = call_form(call_opcode(CallFamily::Unresolved, argument_count), target);
    if (has_leaf && !translation_.is_for_optimizer()) {
      form = {with_family(form.opcode, CallFamily::Selector), pointer_operand(target.selector)};
    }
    stack_.push_result(emit_call(form.opcode, form.pointer, argument_count), result);
  }
}

/// The instruction's inputs are the method's arguments, without an unused receiver.
void MethodTranslator::emit_intrinsic(const Intrinsic& intrinsic, Method* callee) {
  const OpcodeInfo& info = info_of(intrinsic.opcode);
  const bool has_result = info.destination != OpcodeInfo::kAbsent;
  const size_t input_count = info.count - (has_result ? 1 : 0);
  const bool drops_receiver = input_count < callee->argument_count;
  if (drops_receiver) {
    check_not_null(input_count);
  }
  if (intrinsic.opcode == Opcode::Move) {
    return;  // The argument is the result, bit for bit.
  }
  stack_.load(input_count);
  std::array<uint32_t, 4> inputs{};
  for (size_t index = input_count; index-- > 0;) {
    inputs[index] = stack_.pop().reg;
  }
  stack_.drop(drops_receiver ? 1 : 0);
  Op& op = translation_.emit(intrinsic.opcode, inputs);
  if (has_result) {
    stack_.push_result(op, callee->result_type);
  }
}

Op& MethodTranslator::emit_call(Opcode opcode, uint32_t pointer, size_t argument_count) {
  // The optimizer must tell the arguments from the room that a shape has to spare.
  if (translation_.is_for_optimizer() && is_in_call_family(opcode)) {
    opcode = with_family(Opcode::CallUnresolvedMany, call_family(opcode));
  }
  stack_.load(argument_count);
  std::vector<uint32_t>& lists = translation_.draft().lists;
  Op& call = translation_.emit(opcode, {pointer});
  call.list_start = static_cast<uint32_t>(lists.size());
  call.list_size = static_cast<uint32_t>(argument_count);
  for (const Value& argument : stack_.values().last(argument_count)) {
    lists.push_back(argument.reg | (argument.kind == Value::Kind::Reference ? Op::kReferenceArgument : 0));
  }
  stack_.drop(argument_count);
  return call;
}

}  // namespace landfall
