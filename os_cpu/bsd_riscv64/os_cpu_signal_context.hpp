#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

/// FreeBSD's layout.
struct SignalContext {
  static uintptr_t pc(const void* context) {
    return static_cast<uintptr_t>(machine_context(context).mc_gpregs.gp_sepc);
  }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).mc_gpregs.gp_sepc, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context).mc_gpregs;
    list.add("pc", saved.gp_sepc);
    list.add("ra", saved.gp_ra);
    list.add("sp", saved.gp_sp);
    list.add("gp", saved.gp_gp);
    list.add("tp", saved.gp_tp);
    list.add_numbered('a', std::size(saved.gp_a), saved.gp_a);
    list.add_numbered('s', std::size(saved.gp_s), saved.gp_s);
    list.add_numbered('t', std::size(saved.gp_t), saved.gp_t);
  }
};

}  // namespace landfall::os
