#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

/// NetBSD's layout.
struct SignalContext {
  static uintptr_t pc(const void* context) {
    return static_cast<uintptr_t>(machine_context(context).__gregs[_REG_EPC]);
  }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).__gregs[_REG_EPC], pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context).__gregs;
    list.add_numbered('r', 32, saved);
    list.add("hi", saved[_REG_MDHI]);
    list.add("lo", saved[_REG_MDLO]);
    list.add("pc", saved[_REG_EPC]);
  }
};

}  // namespace landfall::os
