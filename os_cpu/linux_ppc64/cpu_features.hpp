#pragma once

#include <sys/auxv.h>

#include <string_view>

namespace landfall {

struct CpuFeatures {
  static bool has(std::string_view name) {
    return name == "misaligned" || (name == "power9" && (getauxval(AT_HWCAP2) & PPC_FEATURE2_ARCH_3_00) != 0);
  }
};

}  // namespace landfall
