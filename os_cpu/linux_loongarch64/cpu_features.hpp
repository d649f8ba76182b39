#pragma once

#include <asm/hwcap.h>
#include <sys/auxv.h>

#include <string_view>

namespace landfall {

struct CpuFeatures {
  /// CPUCFG would not say whether the kernel saves the vector registers.
  static bool has(std::string_view name) {
    const unsigned long capabilities = getauxval(AT_HWCAP);
    return (name == "lsx" && (capabilities & HWCAP_LOONGARCH_LSX) != 0) ||
           (name == "misaligned" && (capabilities & HWCAP_LOONGARCH_UAL) != 0);
  }
};

}  // namespace landfall
