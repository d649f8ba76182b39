#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

/// FreeBSD and NetBSD share this layout.
struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).__gregs[_REG_PC]); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).__gregs[_REG_PC], pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context).__gregs;
    list.add_numbered('r', 13, saved);
    list.add("sp", saved[_REG_SP]);
    list.add("lr", saved[_REG_LR]);
    list.add("pc", saved[_REG_PC]);
    list.add("cpsr", saved[_REG_CPSR]);
  }
};

}  // namespace landfall::os
