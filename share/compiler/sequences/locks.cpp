// Thin locks, as in Monitors::try_enter() and Monitors::exit().

#include "share/compiler/sequences/sequences.hpp"
#include "share/runtime/lock_stack.hpp"

namespace landfall {
namespace {

using enum ValueType;

constexpr uint32_t bits_of(LockWord word) {
  return std::bit_cast<uint32_t>(word);
}

// Less the thread's own thin word, a word that it holds is a number of recursions and nothing else.
constexpr uint32_t kThinState = bits_of(LockWord::thin(0, 0));
constexpr uint32_t kOneRecursion = bits_of(LockWord::thin(0, 1)) - kThinState;
constexpr uint32_t kAllRecursions = bits_of(LockWord::thin(0, LockWord::kMaxRecursions)) - kThinState;
constexpr int kOwnerShift = std::countr_zero(bits_of(LockWord::thin(1, 0)) - kThinState);
static_assert(bits_of(LockWord::unlocked()) == 0);

constexpr int64_t kEntryBytes = sizeof(HeldLock);

Operand lock_word(Operand object) {
  return Operand::at(object, offsetof(Object, lock_word));
}

/// Members of the entry that is `position` entries from the top.
Operand locked_object(Operand top, int64_t position) {
  return Operand::at(top, position * kEntryBytes + int64_t{offsetof(HeldLock, object)});
}

Operand locking_frame(Operand top, int64_t position) {
  return Operand::at(top, position * kEntryBytes + int64_t{offsetof(HeldLock, frame_offset)});
}

}  // namespace

void Sequences::load_frame_offset(Operand result, Operand frame) {
  emit({Operation::Subtract, kWord}, result, frame, thread_.stack_base);
  emit({Operation::ShiftRightUnsigned, kWord}, result, result, Operand::immediate(std::countr_zero(sizeof(Slot))));
  truncate(result);
}

void Sequences::load_thin_word(Operand result) {
  emit({Operation::ShiftLeft, I32}, result, thread_.lock_owner, Operand::immediate(kOwnerShift));
  emit({Operation::Add, I32}, result, result, Operand::immediate(kThinState));
}

void Sequences::lock(Operand object, Operand frame, LockRegisters scratch, Operand slow) {
  const auto [word, desired, other] = scratch;
  const Operand is_chosen = near_label();
  emitter_.copy(kWord, other, thread_.lock_top);
  emit({Operation::IfEqual, kWord}, other, thread_.lock_limit, slow);
  emitter_.copy(I32, word, lock_word(object));
  load_thin_word(desired);
  emit({Operation::IfEqual, I32}, word, Operand::immediate(0), is_chosen);
  emit({Operation::Xor, I32}, desired, desired, word);
  emit({Operation::IfAnyBit, I32}, desired, int_immediate(~kAllRecursions), slow);
  emit({Operation::IfEqual, I32}, desired, int_immediate(kAllRecursions), slow);
  emit({Operation::Add, I32}, desired, word, Operand::immediate(kOneRecursion));
  bind(is_chosen);
  emit({Operation::CompareAndExchange, I32}, desired, lock_word(object), word, desired);
  emit({Operation::IfNotEqual, I32}, desired, word, slow);

  load_frame_offset(word, frame);
  emit({Operation::Store, kWord}, locked_object(other, 0), object);
  emit({Operation::Store, I32}, locking_frame(other, 0), word);
  emit({Operation::Add, kWord}, other, other, Operand::immediate(kEntryBytes));
  emit({Operation::Store, kWord}, thread_.lock_top, other);
}

/// The third scratch register holds the top of the LockStack.
void Sequences::release_newest_lock(Operand object, LockRegisters scratch, Operand slow) {
  const auto [word, desired, top] = scratch;
  const Operand is_chosen = near_label();
  emitter_.copy(I32, word, lock_word(object));
  load_thin_word(desired);
  emit({Operation::Xor, I32}, desired, desired, word);
  emit({Operation::IfEqual, I32}, desired, Operand::immediate(0), is_chosen);
  emit({Operation::IfAnyBit, I32}, desired, int_immediate(~kAllRecursions), slow);
  emit({Operation::Add, I32}, desired, word, Operand::immediate(-int64_t{kOneRecursion}));
  bind(is_chosen);
  emit({Operation::CompareAndExchange, I32}, desired, lock_word(object), word, desired);
  emit({Operation::IfNotEqual, I32}, desired, word, slow);
  emit({Operation::Add, kWord}, top, top, Operand::immediate(-kEntryBytes));
  emit({Operation::Store, kWord}, thread_.lock_top, top);
}

void Sequences::unlock(Operand object, Operand frame, LockRegisters scratch, Operand slow) {
  const Operand top = scratch.third;
  emitter_.copy(kWord, top, thread_.lock_top);
  load_frame_offset(scratch.first, frame);
  emit({Operation::IfNotEqual, I32}, scratch.first, locking_frame(top, -1), slow);
  emit({Operation::IfNotEqual, kWord}, object, locked_object(top, -1), slow);
  release_newest_lock(object, scratch, slow);
}

void Sequences::unlock_method(Operand frame, Operand object, LockRegisters scratch, Operand slow) {
  const Operand top = scratch.third;
  emitter_.copy(kWord, top, thread_.lock_top);
  load_frame_offset(scratch.first, frame);
  emit({Operation::IfNotEqual, I32}, scratch.first, locking_frame(top, -1), slow);
  emit({Operation::IfEqual, I32}, scratch.first, locking_frame(top, -2), slow);
  emitter_.copy(kWord, object, locked_object(top, -1));
  release_newest_lock(object, scratch, slow);
}

void Sequences::jump_if_frame_has_lock(Operand frame, Operand scratch, Operand second_scratch, Operand label) {
  emitter_.copy(kWord, second_scratch, thread_.lock_top);
  load_frame_offset(scratch, frame);
  emit({Operation::IfEqual, I32}, scratch, locking_frame(second_scratch, -1), label);
}

}  // namespace landfall
