// The instructions of an ExecutionTrace. Which a bytecode gets depends on the bytecode alone, never on what has been
// folded, fused or inlined, so that all translations of a method yield the same events. They leave the operand stack
// as it is, so that the bytecode still becomes the instruction that it would without them.

#include "share/code/method_translator.hpp"
#include "share/objects/descriptor.hpp"
#include "share/trace/execution_trace.hpp"

namespace landfall {
namespace {

using enum BasicType;
using Role = TraceSite::Role;

constexpr BasicType kNumbers[] = {Int, Long, Float, Double};

bool is_call(Bytecode code) {
  return is_between(code, Bytecode::Invokevirtual, Bytecode::Invokedynamic);
}

bool is_comparison(Bytecode code) {
  return is_between(code, Bytecode::Lcmp, Bytecode::Dcmpg) || code == Bytecode::Instanceof;
}

bool is_choice(Bytecode code) {
  return is_between(code, Bytecode::Ifeq, Bytecode::IfAcmpne) || code == Bytecode::Ifnull ||
         code == Bytecode::Ifnonnull || code == Bytecode::Tableswitch || code == Bytecode::Lookupswitch ||
         is_comparison(code) || is_call(code);
}

/// The result first, and then the operands that decide it. Void for what does not apply.
std::array<BasicType, 3> types_of(Bytecode code) {
  if (is_between(code, Bytecode::Iaload, Bytecode::Saload)) {
    constexpr BasicType kElements[] = {Int, Long, Float, Double, Reference, Int, Int, Int};
    return {kElements[distance(Bytecode::Iaload, code)], Void, Void};
  }
  if (is_between(code, Bytecode::Iadd, Bytecode::Dneg)) {
    const BasicType type = kNumbers[distance(Bytecode::Iadd, code) % 4];
    return {type, type, code < Bytecode::Ineg ? type : Void};
  }
  if (is_between(code, Bytecode::Ishl, Bytecode::Lxor)) {
    const BasicType type = kNumbers[distance(Bytecode::Ishl, code) % 2];
    return {type, type, code < Bytecode::Iand ? Int : type};
  }
  if (is_between(code, Bytecode::I2l, Bytecode::D2f)) {
    // Each type is converted to the three others, in order.
    const int from = distance(Bytecode::I2l, code) / 3;
    const int other = distance(Bytecode::I2l, code) % 3;
    return {kNumbers[other < from ? other : other + 1], kNumbers[from], Void};
  }
  if (is_between(code, Bytecode::I2b, Bytecode::I2s)) {
    return {Int, Int, Void};
  }
  if (is_between(code, Bytecode::Lcmp, Bytecode::Dcmpg)) {
    const BasicType type = kNumbers[(distance(Bytecode::Lcmp, code) + 3) / 2];
    return {Void, type, type};
  }
  if (is_between(code, Bytecode::Ifeq, Bytecode::IfIcmple) || code == Bytecode::Tableswitch ||
      code == Bytecode::Lookupswitch) {
    return {Void, Int, is_between(code, Bytecode::IfIcmpeq, Bytecode::IfIcmple) ? Int : Void};
  }
  return {code == Bytecode::Arraylength ? Int : Void, Void, Void};
}

}  // namespace

void MethodTranslator::translate_traced_instruction() {
  if (!trace_scope_) {
    trace_scope_ = trace_scope_of(method_);
  }
  observe_output();
  if (trace_scope_ == TraceScope::Opaque && bci_ == 0) {
    observe(Role::OpaqueEntry, Void, Value::of_int(0));
  }
  if (trace_scope_ == TraceScope::Opaque || trace_scope_ == TraceScope::None) {
    return translate_instruction();
  }

  const Bytecode code = bytecode_at(bci_);
  if (outline_.is_handler(bci_) && stack_.size() == 1 && stack_.peek().kind == Value::Kind::Reference) {
    observe(Role::Caught, Reference, stack_.peek());
  }
  // A comparison stands for the branch that follows it, with which it may be fused.
  if (bci_ != branch_of_comparison_) {
    observe_operands(code);
    if (is_choice(code)) {
      observe(Role::Choice, Void, Value::of_int(0));
    }
  }
  if (is_comparison(code) && continues_in_block() &&
      is_between(bytecode_at(next_bci_), Bytecode::Ifeq, Bytecode::Ifle)) {
    branch_of_comparison_ = next_bci_;
  }
  translate_instruction();
  observe_result(code);
}

void MethodTranslator::observe_operands(Bytecode code) {
  if (!ExecutionTrace::lists_events()) {
    return;
  }
  std::vector<BasicType> types;
  if (is_call(code)) {
    for (const TypeDescriptor parameter : MethodDescriptor(member_descriptor())) {
      types.push_back(parameter.type());
    }
  } else {
    const auto [result, left, right] = types_of(code);
    types = {left, right};
    std::erase(types, Void);
  }
  for (size_t depth = types.size(); const BasicType type : types) {
    observe(Role::Operand, type, stack_.peek(--depth));
  }
}

void MethodTranslator::observe_result(Bytecode code) {
  if (const std::optional<LocalAccess> access = decode_local_access(method_->bytecode + bci_)) {
    if (access->code == Bytecode::Iinc) {
      const Register local = local_register(access->index, Value::Kind::Single);
      observe(Role::Result, Int, Value::in_register(Value::Kind::Single, local));
    }
    return;
  }
  BasicType type = types_of(code).front();
  if (is_call(code)) {
    type = MethodDescriptor(member_descriptor()).result().type();
  } else if (code == Bytecode::Getfield || code == Bytecode::Getstatic) {
    type = basic_type_of(member_descriptor().front());
  }
  if (type != Void) {
    observe(is_call(code) ? Role::CallResult : Role::Result, type, stack_.peek());
  }
}

/// `writeBytes(bytes, offset, length, append)` is how every stream writes to a file descriptor.
void MethodTranslator::observe_output() {
  if (holder_->name->view() == "java/io/FileOutputStream" && is_call(bytecode_at(bci_)) &&
      holder_->pool.member(index_operand()).name->view() == "writeBytes") {
    observe(Role::OutputOffset, Int, stack_.peek(2));
    observe(Role::OutputLength, Int, stack_.peek(1));
    observe(Role::Output, Reference, stack_.peek(3));
  }
}

std::string_view MethodTranslator::member_descriptor() const {
  const ConstantTag tag = holder_->pool.tag(index_operand());
  const bool is_method =
      tag == ConstantTag::MethodRef || tag == ConstantTag::InterfaceMethodRef || tag == ConstantTag::InvokeDynamic;
  if (is_call(bytecode_at(bci_)) ? !is_method : tag != ConstantTag::FieldRef) {
    throw MalformedBytecode{"Illegal type in constant pool"};
  }
  return holder_->pool.member(index_operand()).descriptor->view();
}

void MethodTranslator::observe(Role role, BasicType type, const Value& value) {
  const TraceSite site{0, method_, static_cast<uint16_t>(bci_), role, type, trace_scope_ == TraceScope::Program};
  const uint32_t pointer = pointer_operand(make_trace_site(site, translation_.method()));
  const Register spare = stack_.free_temporary();
  const Register observed = value.is_register() ? value.reg : spare;
  if (!value.is_register()) {
    stack_.copy(value, spare);
  }
  if (type == Reference) {
    translation_.emit(Opcode::ObserveReference, {observed, pointer});
  } else {
    translation_.emit_into(type == Float || type == Double ? observed : spare, Opcode::Observe, {observed, pointer});
  }
}

}  // namespace landfall
