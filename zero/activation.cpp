#include "zero/activation.hpp"

#include "share/code/translator.hpp"
#include "share/runtime/java_frames.hpp"
#include "zero/machine.hpp"

namespace landfall::zero {

uint32_t Activation::gather_arguments(Slot* arguments) const {
  uint32_t count = 0;
  pc_->for_each_operand([&](char kind, uint32_t reg) {
    if (kind == 'a') {
      arguments[count++] = frame_[reg];
    }
  });
  return count;
}

void Activation::finish_with(Slot result) const {
  const Instruction* const next = pc_->next();
  frame_[info_of(pc_->opcode()).has_list ? next->result_register() : pc_->operand('d')] = result;
  continue_at(next);
}

void Activation::return_with(Slot result) const {
  const FrameHeader& header = FrameHeader::of(frame_);
  Slot* const caller = frame_ - header.caller_offset;
  caller[header.resume->result_register()] = result;
  thread_.stack().top() = {caller, header.resume};
}

void Activation::call(Method* callee, uint32_t caller_offset, const Instruction* resume) const {
  Slot* const callee_frame = frame_ + caller_offset;
  if (exceeds_stack(thread_, callee_frame)) {
    throw_stack_overflow();
  }
  thread_.stack().top() = {callee_frame, start_frame(callee_frame, caller_offset, Narrow(callee), resume)};
}

void Activation::call(Method* callee) const {
  const uint32_t caller_offset = pc_->operand('b');
  gather_arguments(frame_ + caller_offset);
  call(callee, caller_offset, pc_->next());
}

void Activation::publish_pointer(uint32_t bits) const {
  AtomicAccess::release_store(pc_->mutable_word(pc_->offset_of('p')), bits);
}

void Activation::publish_head(Opcode opcode, uint32_t first_operand) const {
  AtomicAccess::release_store(pc_->mutable_word(0), Instruction::make_head(opcode, first_operand));
  note_quickening(code());
}

}  // namespace landfall::zero
