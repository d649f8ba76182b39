#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

/// FreeBSD's layout.
struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).mc_srr0); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).mc_srr0, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context);
    list.add_numbered('r', 32, saved.mc_gpr);
    list.add("pc", saved.mc_srr0);
    list.add("lr", saved.mc_lr);
    list.add("ctr", saved.mc_ctr);
    list.add("cr", saved.mc_cr);
    list.add("xer", saved.mc_xer);
    list.add("msr", saved.mc_srr1);
  }
};

}  // namespace landfall::os
