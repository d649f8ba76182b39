// What can be told of a description without running its code.
#pragma once

#include <string>
#include <vector>

#include "tools/check_patterns/forms.hpp"

namespace landfall::check_patterns {

/// Which of the description's features this processor has.
struct Features {
  uint32_t present = 0;
  /// Names, with commas between them.
  std::string lacking;
};

Features find_features(const CpuDescription& cpu);

/// The operations that cannot be emitted for values in registers, and a bare register as the address.
std::vector<TypedOperation> missing_operations(const CpuDescription& cpu, uint32_t features);

/// Whether the engine does not start without it.
bool is_needed_to_start(TypedOperation operation);

/// As lists of bytes, C functions that do the pattern once on the address in their first argument: one for each length
/// of code among the forms.
std::vector<std::string> probes_of(const Rig& rig, size_t pattern, const std::vector<Form>& forms);

}  // namespace landfall::check_patterns
