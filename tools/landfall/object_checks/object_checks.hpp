// The checks on the code that a port's primitives compile to. They compile and read; they run nothing of the port.
// docs/memory-model-checks.md has the method and its limits.
#pragma once

#include "tools/landfall/ladder/step.hpp"

namespace landfall::tool {

/// AtomicAccess: each access is indivisible, is ordered as its contract says, and stops the compiler where it must.
CheckResults check_atomics_code(const CheckContext& context);

/// OrderAccess: each barrier orders what it promises, and stops the compiler.
CheckResults check_barriers_code(const CheckContext& context);

/// A function that a pattern of the CPU's description was emitted into.
struct EmittedProbe {
  std::string name;
  std::string contract;  ///< The name of the primitive whose promise it must keep.
  std::string bytes;     ///< Numbers, with commas between them.
};

/// Each is as indivisible and as ordered as its primitive, and the accesses share one order with the compiled
/// volatile ones.
CheckResults check_emitted_code(const CheckContext& context, const std::vector<EmittedProbe>& probes);

/// Copy: no element-atomic copy or fill calls the C library or splits an element.
CheckResults check_copy_code(const CheckContext& context);

}  // namespace landfall::tool
