// Whether primitives tell the compiler what it must know. Little of this depends on the CPU.
#pragma once

#include <string>
#include <vector>

#include "tools/landfall/object_checks/findings.hpp"
#include "tools/landfall/object_checks/optimized_code.hpp"
#include "tools/landfall/object_checks/primitives.hpp"
#include "tools/landfall/object_checks/prober.hpp"

namespace landfall::tool::object_checks {

/// Whether each primitive that orders accesses also keeps the compiler from moving them. `probes` is the compiled
/// probe_source() of the primitives, with its optimized form.
CheckResult check_compiler_is_stopped(const Prober& prober, const std::vector<Primitive>& primitives,
                                      const Compiled& probes, const std::string& file);

OptimizedCode optimized_code_of(const Prober& prober, const Compiled& compiled);

/// Finds the asm statements that access memory or set the flags without saying so.
void check_assembly_statements(const Family& family, const OptimizedFunction& function, const std::string& primitive,
                               Findings& findings);

}  // namespace landfall::tool::object_checks
