#pragma once

#include <string_view>

#include "share/code/code.hpp"
#include "share/runtime/native_state.hpp"

namespace landfall {

class JavaThread;

/// Native code for register code, from the port's CPU description; docs/internals/templates.md explains it.
/// Nothing here reaches a safepoint, but for the native methods that run() calls.
class TemplateEngine {
 public:
  /// Whether the options ask for it, the port has it, and the system gives executable memory.
  static bool is_available();

  /// As `java.vm.info` has it: "mixed mode", "compiled mode" or "interpreted mode".
  static std::string_view execution_mode();

  /// Compiles code of Tier::Native, and leads its method's calls and its Skip instructions there. False if it cannot.
  /// Once NativeEngine::get() has answered, any thread may.
  static bool compile(Code& code);

  /// Runs from an EnterNative or a ResumeNative. Leaves the frame and the instruction in the thread's NativeState.
  static NativeExit run(JavaThread& thread, Slot* frame, const Instruction* entrance);
};

}  // namespace landfall
