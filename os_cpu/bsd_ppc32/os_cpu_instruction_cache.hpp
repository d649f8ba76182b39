#pragma once

// zig's runtime has no __clear_cache for PowerPC, so the generic flush does not link. The sequence is the same for both
// word sizes.
#include "cpu/ppc64/os_cpu_instruction_cache.hpp"
