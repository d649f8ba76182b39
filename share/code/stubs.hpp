#pragma once

#include <cstdint>

#include "share/utilities/narrow.hpp"

namespace landfall {

struct Instruction;

/// Register code that all methods share. A frame that runs a stub holds nothing but its arguments.
enum class Stub : uint8_t {
  /// Every method's first entry: finds or makes the method's real entry, and goes there.
  Prepare,
  /// Where a call from C++ resumes.
  ReturnToNative,
  CallJni,
  CallVmNative,
  ThrowAbstractMethodError,
  InvokeBasic,
  LinkToMember,
  Reflect,
  /// Where the method that Reflect called resumes.
  FinishReflect,
  /// Where the oldest frame that a continuation has on the stack resumes. It runs the native of `enterSpecial` again.
  ReturnToContinuation,
};

/// Where those last two get a result: above the arguments of their natives, and so no root.
inline constexpr uint16_t kStubResultRegister = 3;

/// Requires the metaspace.
Narrow<const Instruction> stub_entry(Stub stub);

}  // namespace landfall
