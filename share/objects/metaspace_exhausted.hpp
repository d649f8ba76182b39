#pragma once

#include <new>

namespace landfall {

/// Any other std::bad_alloc means that the system has no more memory for the process.
struct MetaspaceExhausted : std::bad_alloc {};

}  // namespace landfall
