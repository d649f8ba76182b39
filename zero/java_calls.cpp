#include "share/runtime/java_calls.hpp"

#include <algorithm>

#include "share/code/code.hpp"
#include "share/code/stubs.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_frames.hpp"
#include "zero/interpreter.hpp"
#include "zero/machine.hpp"

namespace landfall {
namespace {

/// An entry frame's one register receives the result.
constexpr uint32_t kEntryFrameSlots = 1;

uint32_t slots_in_use(FramePosition position) {
  const Method* const method = FrameHeader::of(position.frame).method.get();
  if (method == nullptr) {
    return kEntryFrameSlots;
  }
  const Code* const code = Code::containing(method, position.pc);
  return code != nullptr ? code->register_count : method->argument_count;
}

}  // namespace

Slot call_java_with(Method* method, std::span<const Slot> arguments) {
  JavaThread& thread = JavaThread::current();
  assert(thread.pending_exception() == nullptr && arguments.size() == method->argument_count);
  JavaStack& stack = thread.stack();
  const FramePosition below = stack.top();
  const uint32_t entry_offset = slots_in_use(below) + FrameHeader::kSlots;
  constexpr uint32_t kCalleeOffset = kEntryFrameSlots + FrameHeader::kSlots;
  Slot* const entry = below.frame + entry_offset;
  Slot* const callee = entry + kCalleeOffset;
  if ((stack.overflows(callee) && exceeds_stack(thread, callee)) || thread.is_native_stack_low()) {
    throw_stack_overflow();
  }

  std::ranges::copy(arguments, callee);
  FrameHeader::of(entry) = {below.pc, entry_offset, {}};
  stack.top() = {callee,
                 zero::start_frame(callee, kCalleeOffset, Narrow(method), stub_entry(Stub::ReturnToNative).get())};
  zero::interpret(thread);
  stack.top() = below;

  if (thread.pending_exception() != nullptr) {
    throw JavaException{};
  }
  return entry[0];
}

}  // namespace landfall
