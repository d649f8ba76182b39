#pragma once

#include "os/posix/machine_context.hpp"
#include "share/port/os_cpu_primitives.hpp"

namespace landfall::os {

struct SignalContext {
  static constexpr std::string_view kNames[] = {"rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "rsp", "r8",
                                                "r9",  "r10", "r11", "r12", "r13", "r14", "r15", "rip", "rflags"};

#if defined(__APPLE__)
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context)->__ss.__rip); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context)->__ss.__rip, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context)->__ss;
    list.add_all(kNames, std::array{saved.__rax, saved.__rbx, saved.__rcx, saved.__rdx, saved.__rsi, saved.__rdi,
                                    saved.__rbp, saved.__rsp, saved.__r8, saved.__r9, saved.__r10, saved.__r11,
                                    saved.__r12, saved.__r13, saved.__r14, saved.__r15, saved.__rip, saved.__rflags});
  }
#elif defined(__FreeBSD__)
  static uintptr_t pc(const void* context) { return static_cast<uintptr_t>(machine_context(context).mc_rip); }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).mc_rip, pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context);
    list.add_all(kNames,
                 std::array{saved.mc_rax, saved.mc_rbx, saved.mc_rcx, saved.mc_rdx, saved.mc_rsi, saved.mc_rdi,
                            saved.mc_rbp, saved.mc_rsp, saved.mc_r8, saved.mc_r9, saved.mc_r10, saved.mc_r11,
                            saved.mc_r12, saved.mc_r13, saved.mc_r14, saved.mc_r15, saved.mc_rip, saved.mc_rflags});
  }
#elif defined(__NetBSD__)
  static uintptr_t pc(const void* context) {
    return static_cast<uintptr_t>(machine_context(context).__gregs[_REG_RIP]);
  }
  static void set_pc(void* context, uintptr_t pc) { set_register(machine_context(context).__gregs[_REG_RIP], pc); }

  static void list_registers(const void* context, RegisterList& list) {
    const auto& saved = machine_context(context).__gregs;
    list.add_all(kNames, std::array{saved[_REG_RAX], saved[_REG_RBX], saved[_REG_RCX], saved[_REG_RDX], saved[_REG_RSI],
                                    saved[_REG_RDI], saved[_REG_RBP], saved[_REG_RSP], saved[_REG_R8], saved[_REG_R9],
                                    saved[_REG_R10], saved[_REG_R11], saved[_REG_R12], saved[_REG_R13], saved[_REG_R14],
                                    saved[_REG_R15], saved[_REG_RIP], saved[_REG_RFLAGS]});
  }
#endif
};

}  // namespace landfall::os
