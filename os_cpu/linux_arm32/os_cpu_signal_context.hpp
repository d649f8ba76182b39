#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).arm_pc); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).arm_pc, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const mcontext_t& machine = machine_context(context);
    list.add_numbered(
        'r', 11,
        std::array{machine.arm_r0, machine.arm_r1, machine.arm_r2, machine.arm_r3, machine.arm_r4, machine.arm_r5,
                   machine.arm_r6, machine.arm_r7, machine.arm_r8, machine.arm_r9, machine.arm_r10});
    list.add("fp", machine.arm_fp);
    list.add("ip", machine.arm_ip);
    list.add("sp", machine.arm_sp);
    list.add("lr", machine.arm_lr);
    list.add("pc", machine.arm_pc);
    list.add("cpsr", machine.arm_cpsr);
  }
};

}  // namespace landfall::os
