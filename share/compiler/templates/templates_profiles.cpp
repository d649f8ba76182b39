// The templates that count for the optimizer.

#include "share/code/method_profile.hpp"
#include "share/compiler/templates/template_compiler.hpp"

namespace landfall {

using enum ValueType;

void TemplateCompiler::increment(const void* counter, Operand scratch) {
  emit({Operation::Add, I32}, scratch, absolute(counter), Operand::immediate(1));
  store(I32, absolute(counter), scratch);
}

/// The zero engine gives a class its cell. Once it has had to count one among the others, there is no more to learn.
void TemplateCompiler::profile_classes() {
  const ProfileCell* const cells = Narrow<const ProfileCell>::from_bits(input(1)).get();
  const Operand receiver = cache_.in_register(input(0), kWord);
  const Operand klass = cache_.temporary(I32);
  const Operand done = near_label();
  if (!is_non_null(input(0))) {
    emit({Operation::IfEqual, kWord}, receiver, Operand::immediate(0), done);
  }
  load(I32, klass, Sequences::class_word(receiver));
  for (const ProfileCell& cell : std::span(cells, MethodProfile::kReceiverCells - 1)) {
    const Operand differs = near_label();
    emit({Operation::IfNotEqual, I32}, klass, absolute(&cell.klass), differs);
    increment(&cell.count, klass);
    jump(done);
    bind(differs);
  }
  const uint32_t* const others = &cells[MethodProfile::kReceiverCells - 1].count;
  emit({Operation::IfEqual, I32}, absolute(others), Operand::immediate(0), exit());
  increment(others, klass);
  bind(done);
}

bool TemplateCompiler::compile_profile() {
  if (step_->opcode == Opcode::CountEdge) {
    increment(&Narrow<ProfileCell>::from_bits(input(1))->count, cache_.temporary(I32));
  } else if (step_->opcode == Opcode::ProfileClasses) {
    profile_classes();
  } else if (step_->opcode == Opcode::CountHot) {
    // The zero engine makes the last count.
    const Operand counter = absolute(step_->pc->mutable_word(step_->pc->offset_of('i')));
    const Operand left = cache_.temporary(I32);
    emit({Operation::Add, I32}, left, counter, Operand::immediate(-1));
    emit({Operation::IfLess, I32}, left, Operand::immediate(1), exit());
    store(I32, counter, left);
  } else {
    return false;
  }
  return true;
}

}  // namespace landfall
