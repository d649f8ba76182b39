// Narrow pointers and card marks.

#include "share/compiler/sequences/sequences.hpp"

namespace landfall {

using enum ValueType;

void Sequences::load_narrow(Operand result, Operand address, Operation load) {
  emit({load, kUnsigned32}, result, address);
}

void Sequences::load_pointer(Operand result, Operand address, Operation load) {
  load_narrow(result, address, load);
  if constexpr (kNarrowShift != 0) {
    emit({Operation::ShiftLeft, kWord}, result, result, Operand::immediate(kNarrowShift));
  }
}

Operand Sequences::narrowed(Operand pointer, Operand scratch) {
  if (kNarrowShift == 0 || pointer.is_immediate()) {
    return pointer;
  }
  emit({Operation::ShiftRightUnsigned, kWord}, scratch, pointer, Operand::immediate(kNarrowShift));
  return scratch;
}

void Sequences::zero_extend(Operand result, Operand value) {
  if constexpr (kWord == I64) {
    emit(Operation::ZeroExtend, result, value);
  } else {
    emitter_.copy(I32, result, value);
  }
}

void Sequences::truncate(Operand value) {
  if constexpr (kWord == I64) {
    emit(Operation::Truncate, value, value);
  }
}

void Sequences::compress(Operand result, Operand pointer) {
  emitter_.copy(kWord, result, narrowed(pointer, result));
  truncate(result);
}

void Sequences::expand(Operand value) {
  zero_extend(value, value);
  if constexpr (kNarrowShift != 0) {
    emit({Operation::ShiftLeft, kWord}, value, value, Operand::immediate(kNarrowShift));
  }
}

void Sequences::jump_if_card_is_clean(Operand address, Operand scratch, Operand label) {
  emit(Operation::LoadAddress, scratch, address);
  emit({Operation::ShiftRightUnsigned, kWord}, scratch, scratch, Operand::immediate(CardTable::kCardShift));
  emit({Operation::Add, kWord}, scratch, scratch, thread_.card_base);
  emit({Operation::Load, U8}, scratch, Operand::at(scratch, 0));
  emit({Operation::IfEqual, I32}, scratch, Operand::immediate(CardTable::kClean), label);
}

void Sequences::call_record_store(Operand address) {
  const Operand argument = emitter_.roles().arguments.general();
  emit(Operation::LoadAddress, argument, address);
  emit(Operation::CallC, argument, address_immediate(CardTable::record_store));
}

}  // namespace landfall
