#pragma once

#include <asm/hwprobe.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <string_view>

namespace landfall {

struct CpuFeatures {
  static bool has(std::string_view name) {
    if (name == "misaligned") {
      return (probe(RISCV_HWPROBE_KEY_CPUPERF_0) & RISCV_HWPROBE_MISALIGNED_MASK) == RISCV_HWPROBE_MISALIGNED_FAST;
    }
    const uint64_t extensions = probe(RISCV_HWPROBE_KEY_IMA_EXT_0);
    return (name == "zba" && (extensions & RISCV_HWPROBE_EXT_ZBA) != 0) ||
           (name == "zbb" && (extensions & RISCV_HWPROBE_EXT_ZBB) != 0);
  }

 private:
  /// With no set of processors, the kernel answers for all of them. One older than 6.4 lacks the call.
  static uint64_t probe(int64_t key) {
    riscv_hwprobe pair{.key = key, .value = 0};
    return syscall(SYS_riscv_hwprobe, &pair, size_t{1}, size_t{0}, nullptr, 0U) == 0 ? pair.value : 0;
  }
};

}  // namespace landfall
