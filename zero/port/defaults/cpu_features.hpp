#pragma once

#include <string_view>

namespace landfall {

/// Which of the `features` of the CPU's description this processor has. Without a port's own answer, none is used.
struct CpuFeatures {
  static bool has(std::string_view /*name*/) { return false; }
};

}  // namespace landfall
