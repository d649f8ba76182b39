#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).__pc); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).__pc, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const mcontext_t& machine = machine_context(context);
    list.add_numbered('r', 32, machine.__gregs);
    list.add("pc", machine.__pc);
  }
};

}  // namespace landfall::os
