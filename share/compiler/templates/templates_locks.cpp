// The templates of monitors.

#include "share/compiler/templates/template_compiler.hpp"

namespace landfall {

bool TemplateCompiler::compile_lock() {
  const Opcode opcode = step_->opcode;
  if (opcode < Opcode::MonitorEnter || opcode > Opcode::CheckUnlocked) {
    return false;
  }
  if (opcode == Opcode::CheckUnlocked) {
    const Operand offset = cache_.temporary();
    const Operand top = cache_.temporary();
    sequences_.jump_if_frame_has_lock(frame_, offset, top, exit());
    return true;
  }
  const Operand object = opcode == Opcode::UnlockMethod ? cache_.temporary() : non_null(input(0));
  const Sequences::LockRegisters scratch{cache_.temporary(), cache_.temporary(), cache_.temporary()};
  // An inflated monitor stays so for long, and exits would keep its users in the zero engine.
  const Operand done = far_label();
  const Operand slow = call_out_of_line({.result = scratch.first, .done = done});
  if (opcode == Opcode::MonitorEnter) {
    sequences_.lock(object, frame_, scratch, slow);
  } else if (opcode == Opcode::MonitorExit) {
    sequences_.unlock(object, frame_, scratch, slow);
  } else {
    sequences_.unlock_method(frame_, object, scratch, slow);
  }
  bind(done);
  return true;
}

}  // namespace landfall
