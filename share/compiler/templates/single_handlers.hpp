#pragma once

#include <cstdint>

#include "share/code/instruction.hpp"
#include "share/objects/slot.hpp"

namespace landfall {

class JavaThread;

enum class HandlerOutcome : uint32_t { Next, Branched, Declined };

/// The zero engine's handler of one instruction, which native code calls where the CPU has no pattern for a template.
/// It neither throws nor reaches a safepoint; if it declines, it has changed nothing.
using SingleHandler = HandlerOutcome (*)(Slot* frame, const Instruction* pc);

/// Null for an instruction that leaves its frame, chooses among many targets, or has no fast path.
SingleHandler single_handler(Opcode opcode);

/// Runs the thread's top frame, which is at a CallJni or a CallVmNative. It may reach a safepoint, but does not throw.
/// True if the method has returned, with the result in the frame's first slot. If it has thrown or switched stacks,
/// the thread's top frame is where the zero engine goes on.
bool run_native_method(JavaThread& thread);

}  // namespace landfall
