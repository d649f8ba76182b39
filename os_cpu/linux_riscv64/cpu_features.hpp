#pragma once

#include <asm/hwprobe.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <string_view>

namespace landfall {

struct CpuFeatures {
  /// With no set of processors, the kernel answers for all of them. One older than 6.4 lacks the call.
  static bool has(std::string_view name) {
    riscv_hwprobe extensions{.key = RISCV_HWPROBE_KEY_IMA_EXT_0, .value = 0};
    if (syscall(SYS_riscv_hwprobe, &extensions, size_t{1}, size_t{0}, nullptr, 0U) != 0) {
      return false;
    }
    return (name == "zba" && (extensions.value & RISCV_HWPROBE_EXT_ZBA) != 0) ||
           (name == "zbb" && (extensions.value & RISCV_HWPROBE_EXT_ZBB) != 0);
  }
};

}  // namespace landfall
