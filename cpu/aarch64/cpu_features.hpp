#pragma once

#include <string_view>

#include "cpu/aarch64/cpu_atomic_access.hpp"

namespace landfall {

struct CpuFeatures {
  static bool has(std::string_view name) { return name == "misaligned" || (name == "lse" && CpuAtomics::has_lse()); }
};

}  // namespace landfall
