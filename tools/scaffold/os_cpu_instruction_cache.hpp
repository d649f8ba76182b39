#pragma once

#include "zero/port/generic_instruction_cache.hpp"

namespace landfall::os {

struct InstructionCache {
  /// Makes the instructions written to the range, which need not be aligned, visible to every processor's fetch.
  /// Returns false if it could not. Where that takes a system call, make the call here and check its result: the
  /// generic code cannot.
  static bool flush(char* start, size_t size) { return GenericInstructionCache::flush(start, size); }
};

}  // namespace landfall::os
