#pragma once

#include "os/posix/machine_context.hpp"
#include "zero/port/generic_signal_context.hpp"

namespace landfall::os {

/// Reads the third argument of a SA_SIGINFO handler, for crash reports. `machine_context(context)` is its mcontext_t,
/// whose members are in the sysroot's sys/ucontext.h. Nothing here may allocate or lock. os_cpu/linux_riscv64 is a
/// short example.
struct SignalContext {
  /// The address of the instruction that faulted; zero means unknown.
  static uintptr_t pc(const void* context) { return GenericSignalContext::pc(context); }

  // Once that is known, add `static void set_pc(void* context, uintptr_t pc)`, which changes it with set_register().
  // Optimized code then needs no call for an access outside the heap.

  /// Calls `list.add(name, value)` for each general register, the pc and the stack pointer among them; or for none.
  static void list_registers(const void* context, RegisterList& list) {
    GenericSignalContext::list_registers(context, list);
  }
};

}  // namespace landfall::os
