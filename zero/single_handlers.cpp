#include "share/compiler/templates/single_handlers.hpp"

#include "zero/execute.hpp"

namespace landfall {
namespace {

template <Opcode kOpcode>
constexpr bool kStaysInFrame =
    !info_of(kOpcode).ends() && !info_of(kOpcode).has_list && info_of(kOpcode).detour != Detour::Field &&
    kOpcode < Opcode::Prepare && (!is_in_call_family(kOpcode) || call_family(kOpcode) == CallFamily::Leaf);

template <Opcode kOpcode>
HandlerOutcome run_singly(Slot* frame, const Instruction* pc) {
  zero::Machine machine{pc, frame, pc->load_head(), &JavaThread::current()};
  const zero::Flow flow = zero::execute<kOpcode>(machine);
  if (flow == zero::Flow::Next) {
    return HandlerOutcome::Next;
  }
  // Native code makes its own polls.
  return flow == zero::Flow::Detour ? HandlerOutcome::Declined : HandlerOutcome::Branched;
}

template <Opcode kOpcode>
SingleHandler handler_of() {
  if constexpr (kStaysInFrame<kOpcode>) {
    return run_singly<kOpcode>;
  } else {
    return nullptr;
  }
}

}  // namespace

SingleHandler single_handler(Opcode opcode) {
  switch (opcode) {
#define OPCODE(name, layout, detour, flow) \
  case Opcode::name:                       \
    return handler_of<Opcode::name>();
#include "share/code/opcodes.inc"
#undef OPCODE
    default:
      return nullptr;
  }
}

}  // namespace landfall
