#pragma once

#include <asm/ptrace.h>

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).gp_regs[PT_NIP]); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).gp_regs[PT_NIP], pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const mcontext_t& machine = machine_context(context);
    list.add_numbered('r', 32, machine.gp_regs);
    list.add("pc", machine.gp_regs[PT_NIP]);
    list.add("lr", machine.gp_regs[PT_LNK]);
    list.add("ctr", machine.gp_regs[PT_CTR]);
    list.add("cr", machine.gp_regs[PT_CCR]);
    list.add("xer", machine.gp_regs[PT_XER]);
    list.add("msr", machine.gp_regs[PT_MSR]);
  }
};

}  // namespace landfall::os
