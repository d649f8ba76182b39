// Three-way comparisons, switches and calls.

#include "share/compiler/sequences/sequences.hpp"

namespace landfall {

using enum ValueType;

void Sequences::compare_three_ways(ValueType type, Operand result, Operand left, Operand right, int32_t if_unordered) {
  const Operand done = near_label();
  const bool is_high = if_unordered > 0;
  emitter_.copy(I32, result, Operand::immediate(-if_unordered));
  emit({Operation::IfLess, type}, is_high ? left : right, is_high ? right : left, done);
  emitter_.copy(I32, result, Operand::immediate(0));
  emit({Operation::IfEqual, type}, left, right, done);
  emitter_.copy(I32, result, Operand::immediate(if_unordered));
  bind(done);
}

void Sequences::jump_through_table(Operand key, int32_t lowest, std::span<const uint32_t> table, Operand scratch,
                                   Operand otherwise) {
  emit({Operation::Add, I32}, scratch, key, int_immediate(0 - static_cast<uint32_t>(lowest)));
  emit({Operation::IfNotBelow, I32}, scratch, int_immediate(static_cast<uint32_t>(table.size())), otherwise);
  zero_extend(scratch, scratch);
  load_narrow(scratch, Operand::at({}, scratch, 2, address_immediate(table.data()).value));
  emit({Operation::Add, kWord}, scratch, scratch, thread_.code_base);
  emit(Operation::JumpTo, scratch);
}

void Sequences::call_java(Operand method, uint32_t callee_offset, const Instruction* resume, Operand scratch) {
  const Operand frame = emitter_.roles().frame.general();
  emit({Operation::Store, kWord}, header_address(frame, callee_offset, offsetof(FrameHeader, resume)),
       address_immediate(resume));
  emit({Operation::Store, I32}, header_address(frame, callee_offset, offsetof(FrameHeader, caller_offset)),
       int_immediate(callee_offset));
  if (method.is_immediate()) {
    const auto pointer = Narrow<Method>::from_bits(static_cast<uint32_t>(method.value));
    method = int_immediate(pointer.bits());
    load_narrow(scratch, absolute(&pointer->native_entry));
  }
  emit({Operation::Store, I32}, header_address(frame, callee_offset, offsetof(FrameHeader, method)), method);
  if (method.is_register()) {
    load_narrow(scratch, behind_narrow(method, offsetof(Method, native_entry)));
  }
  emit({Operation::Add, kWord}, scratch, scratch, thread_.code_base);
  emit({Operation::Add, kWord}, frame, frame, Operand::immediate(slot_address(frame, callee_offset).value));
  emit(Operation::CallJava, scratch);
}

void Sequences::return_to_frame(uint32_t callee_offset) {
  const Operand frame = emitter_.roles().frame.general();
  emit({Operation::Add, kWord}, frame, frame, Operand::immediate(-slot_address(frame, callee_offset).value));
}

void Sequences::call_leaf(Leaf leaf, uint32_t callee_offset, Operand scratch, Operand declined) {
  const RegisterRoles& roles = emitter_.roles();
  const Operand frame = roles.frame.general();
  emit({Operation::Add, kWord}, roles.arguments.general(), frame,
       Operand::immediate(slot_address(frame, callee_offset).value));
  emit(Operation::CallC, scratch, address_immediate(leaf));
  // A bool says nothing of the register's other bits.
  emit({Operation::IfNoBit, I32}, scratch, Operand::immediate(1), declined);
}

}  // namespace landfall
