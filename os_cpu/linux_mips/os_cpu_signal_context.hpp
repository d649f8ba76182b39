#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).pc); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).pc, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const mcontext_t& machine = machine_context(context);
    list.add_numbered('r', 32, machine.gregs);
    list.add("hi", machine.mdhi);
    list.add("lo", machine.mdlo);
    list.add("pc", machine.pc);
  }
};

}  // namespace landfall::os
