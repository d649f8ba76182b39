#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).gregs[REG_RIP]); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).gregs[REG_RIP], pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const mcontext_t& machine = machine_context(context);
    // In the order of REG_R8 to REG_EFL.
    static constexpr std::string_view kNames[] = {"r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15", "rdi",
                                                  "rsi", "rbp", "rbx", "rdx", "rax", "rcx", "rsp", "rip", "rflags"};
    static_assert(REG_R8 == 0 && std::size(kNames) == REG_EFL + 1);
    list.add_all(kNames, machine.gregs);
  }
};

}  // namespace landfall::os
