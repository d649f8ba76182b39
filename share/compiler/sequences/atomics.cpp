// Atomic updates of references, and those that answer with a boolean.

#include "share/compiler/sequences/sequences.hpp"

namespace landfall {

using enum ValueType;

/// Replaces `value` by the answer.
void Sequences::set_if_equal(ValueType type, Operand value, Operand expected) {
  const Operand differs = near_label();
  const Operand done = near_label();
  emit({Operation::IfNotEqual, type}, value, expected, differs);
  emitter_.copy(I32, value, Operand::immediate(1));
  emit(Operation::Jump, done);
  bind(differs);
  emitter_.copy(I32, value, Operand::immediate(0));
  bind(done);
}

void Sequences::exchange_reference(Operand result, Operand address, Operand value) {
  compress(result, value);
  emit({Operation::Exchange, I32}, result, address, result);
  expand(result);
}

void Sequences::compare_and_exchange_reference(Operand result, Operand address, Operand expected, Operand desired,
                                               Operand scratch) {
  compress(scratch, expected);
  compress(result, desired);
  emit({Operation::CompareAndExchange, I32}, result, address, scratch, result);
  expand(result);
}

void Sequences::compare_and_set(ValueType type, Operand result, Operand address, Operand expected, Operand desired) {
  emit({Operation::CompareAndExchange, type}, result, address, expected, desired);
  set_if_equal(type, result, expected);
}

void Sequences::compare_and_set_reference(Operand result, Operand address, Operand expected, Operand desired,
                                          Operand scratch) {
  compress(scratch, expected);
  compress(result, desired);
  compare_and_set(I32, result, address, scratch, result);
}

}  // namespace landfall
