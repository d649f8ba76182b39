#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
#if defined(__APPLE__)
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context)->__ss.__pc); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context)->__ss.__pc, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context)->__ss;
    list.add_numbered('x', 29, saved.__x);
    list.add("x29", saved.__fp);
    list.add("x30", saved.__lr);
    list.add("sp", saved.__sp);
    list.add("pc", saved.__pc);
    list.add("pstate", saved.__cpsr);
  }
#elif defined(__FreeBSD__)
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).mc_gpregs.gp_elr); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).mc_gpregs.gp_elr, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context).mc_gpregs;
    list.add_numbered('x', 30, saved.gp_x);
    list.add("x30", saved.gp_lr);
    list.add("sp", saved.gp_sp);
    list.add("pc", saved.gp_elr);
    list.add("pstate", saved.gp_spsr);
  }
#elif defined(__NetBSD__)
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).__gregs[_REG_PC]); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).__gregs[_REG_PC], pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context).__gregs;
    list.add_numbered('x', 31, saved);
    list.add("sp", saved[_REG_SP]);
    list.add("pc", saved[_REG_PC]);
    list.add("pstate", saved[_REG_SPSR]);
  }
#endif
};

}  // namespace landfall::os
