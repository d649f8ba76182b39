// Allocation from the thread's buffer.

#include "share/compiler/sequences/sequences.hpp"
#include "share/gc/fast_allocation.hpp"

namespace landfall {

using enum ValueType;

void Sequences::take_from_tlab(Operand result, const Class& klass, Operand bytes, Operand scratch, Operand slow) {
  emitter_.copy(kWord, result, thread_.tlab_top);
  if constexpr (kWord == I64) {
    emit({Operation::Add, kWord}, scratch, result, bytes);
    emit({Operation::IfBelow, kWord}, thread_.tlab_end, scratch, slow);
  } else {
    // Adding could wrap around, at the top of the address space.
    emit({Operation::Subtract, kWord}, scratch, thread_.tlab_end, result);
    emit({Operation::IfBelow, kWord}, scratch, bytes, slow);
    emit({Operation::Add, kWord}, scratch, result, bytes);
  }
  emit({Operation::Store, kWord}, thread_.tlab_top, scratch);
  emit({Operation::Store, I32}, class_word(result), int_immediate(Narrow(&klass).bits()));
}

void Sequences::allocate_instance(Operand result, const Class& klass, Operand scratch, Operand slow) {
  take_from_tlab(result, klass, Operand::immediate(klass.instance_size), scratch, slow);
}

bool Sequences::is_fast_length(Operand length) {
  return length.is_immediate() && length.value >= 0 && length.value <= kLongestFastArray;
}

void Sequences::allocate_array(Operand result, const Class& klass, Operand length, Operand scratch,
                               Operand second_scratch, Operand slow) {
  constexpr int64_t kHeaderAndPadding = Array::kDataOffset + kObjectAlignment - 1;
  constexpr int64_t kAligned = -int64_t{kObjectAlignment};
  const int scale = std::countr_zero(size_of(klass.element_type));
  Operand bytes = second_scratch;
  if (is_fast_length(length)) {
    bytes = Operand::immediate(((length.value << scale) + kHeaderAndPadding) & kAligned);
  } else {
    emit({Operation::IfNotBelow, I32}, length, Operand::immediate(kLongestFastArray + 1), slow);
    emit({Operation::ShiftLeft, I32}, bytes, length, Operand::immediate(scale));
    emit({Operation::Add, I32}, bytes, bytes, Operand::immediate(kHeaderAndPadding));
    emit({Operation::And, I32}, bytes, bytes, Operand::immediate(kAligned));
    zero_extend(bytes, bytes);
  }
  take_from_tlab(result, klass, bytes, scratch, slow);
  emit({Operation::Store, I32}, array_length(result), length);
}

}  // namespace landfall
