#pragma once

#include <sys/auxv.h>

#include <string_view>

#include "cpu/arm32/baseline.hpp"

namespace landfall {

struct CpuFeatures {
  static bool has(std::string_view name) {
    // The kernel's HWCAP_IDIVA, which each C library names differently.
    constexpr unsigned long kDivision = 1UL << 17U;
    // From ARMv7 on, the kernel leaves the alignment check of LDR, STR and their narrow forms off.
    return ((name == "baseline" || name == "misaligned") && kHasArmBaseline) ||
           (name == "idiv" && (getauxval(AT_HWCAP) & kDivision) != 0);
  }
};

}  // namespace landfall
