#pragma once

#include <cstdint>

#include "share/compiler/assembler/emitter.hpp"

namespace landfall {

/// The addresses, from the thread's register, of what native code needs of its JavaThread.
struct ThreadLayout {
  explicit ThreadLayout(const RegisterRoles& roles);

  /// For any thread, once a Java thread has asked. A VM has one description.
  static const ThreadLayout& of(const RegisterRoles& roles) {
    static const ThreadLayout kLayout(roles);
    return kLayout;
  }

  Operand poll_limit;
  Operand tlab_top;
  Operand tlab_end;
  Operand stack_base;
  Operand lock_owner;
  Operand lock_top;
  Operand lock_limit;
  Operand mounted_thread;
  Operand pending_exception;
  Operand code_base;
  Operand card_base;
  Operand frame;
  Operand position;
  Operand result;
};

/// The code between C++ and native code, as offsets in the code cache. At offset zero is the `native_entry` of every
/// method that has no native code, which leaves with NativeExit::Entered.
struct NativeStubs {
  /// C functions of a JavaThread*, which go to NativeState::position: as a jump, and as the return of a call.
  uint32_t enter;
  uint32_t resume;
  /// Returns from those. The position is in exit_register().
  uint32_t leave;

  /// The `native_entry` of a method that is written in C or C++, and that of one which also has a leaf, such as
  /// Object.hashCode().
  uint32_t call_native;
  uint32_t try_leaf;
  /// Those of `invokeBasic` and of the `linkTo` methods.
  uint32_t invoke_basic;
  uint32_t link_to_member;

  static NativeStubs emit(Emitter& emitter);

  static Operand exit_register(const RegisterRoles& roles) { return roles.allocatable.general(); }
};

/// Returns from a frame whose result, if it has one, is in its registers. Jumps to `leave` if the caller is not native.
void emit_return(Emitter& emitter, const ThreadLayout& thread, bool has_result, Operand leave);

}  // namespace landfall
