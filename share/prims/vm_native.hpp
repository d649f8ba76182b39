#pragma once

#include <span>
#include <string_view>

#include "share/runtime/slot_call.hpp"

namespace landfall {

struct Method;

/// A method of the class library that the VM implements in C++ and calls with no JNI transition. It runs in a frame
/// of its own, in the running state, and may throw or return with an exception pending. One that switches continuations
/// leaves another frame on top of the stack, and the engine goes on from there instead of returning.
struct VmNative {
  using Function = Slot (*)(Slot* arguments);

  std::string_view name;
  /// Empty matches any.
  std::string_view descriptor;
  Function function;
};

/// The VM's natives of one boot class.
struct VmNativeClass {
  std::string_view class_name;
  std::span<const VmNative> natives;
};

/// Null if the method is not one of them. Reaches no safepoint.
VmNative::Function find_vm_native(const Method* method);

/// Adapts a typed function, whose parameters are the Java ones with the receiver first. Trailing ones may be left out.
template <auto kFunction>
Slot vm_native(Slot* arguments) {
  if constexpr (kReturnsVoid<kFunction>) {
    call_with_slots<kFunction>(arguments);
    return Slot{};
  } else {
    return Slot::of(call_with_slots<kFunction>(arguments));
  }
}

}  // namespace landfall
