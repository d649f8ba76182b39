#pragma once

#include "share/compiler/template_engine.hpp"
#include "zero/handlers/calls.hpp"
#include "zero/machine.hpp"

namespace landfall::zero::handlers {

// The way into native code, which runs until it hands some frame back.

LANDFALL_ALWAYS_INLINE Flow run_native(Machine& machine) {
  const NativeExit reason = TemplateEngine::run(*machine.thread, machine.frame, machine.pc);
  machine.frame = machine.thread->native().frame;
  machine.pc = reinterpret_cast<const Instruction*>(machine.thread->native().position);
  if (reason == NativeExit::Entered) {
    const Method* const method = FrameHeader::of(machine.frame).method.get();
    return machine.go_to(machine.pc != nullptr ? machine.pc : AtomicAccess::load(&method->entry).get());
  }
  if (reason == NativeExit::Returning) {
    const bool is_void = FrameHeader::of(machine.frame).method->result_type == BasicType::Void;
    return is_void ? return_void(machine) : return_value(machine, machine.frame[0]);
  }
  return Flow::Jumped;
}

LANDFALL_ALWAYS_INLINE void skip() {}

inline constexpr auto kEnterNative = run_native;
inline constexpr auto kResumeNative = run_native;
inline constexpr auto kSkip = skip;

}  // namespace landfall::zero::handlers
