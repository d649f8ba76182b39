#pragma once

#include "share/code/code.hpp"
#include "share/compiler/native_state.hpp"

namespace landfall {

class JavaThread;

/// Native code for register code, from the port's CPU description; docs/internals/templates.md explains it.
/// Nothing here reaches a safepoint.
class TemplateEngine {
 public:
  /// Whether the options ask for it and the port has it. It may still turn out that the system refuses.
  static bool is_available();

  /// Compiles code of Tier::Native, and leads its method's calls and its Skip instructions there. False if it cannot.
  static bool compile(Code& code);

  /// Runs from an EnterNative or a ResumeNative. Leaves the frame and the instruction in the thread's NativeState.
  static NativeExit run(JavaThread& thread, Slot* frame, const Instruction* entrance);
};

}  // namespace landfall
