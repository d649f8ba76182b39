#pragma once

#include "zero/port/generic_copy.hpp"

namespace landfall {

/// `AlignedCopy<Mover>` and `VectorCopy<Vector>` build a whole routine from the move of one block; see cpu/mips and
/// cpu/aarch64.
struct CpuCopy {
  /// Copies `count` aligned elements of 2, 4 or 8 bytes. The ranges may overlap: `may_copy_forward` tells which way to
  /// go. Each element is loaded whole and stored whole, so memmove will not do, nor a plain loop, which the compiler
  /// turns into memmove. Nothing is written outside the target, or read outside the source's pages. It orders nothing.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static void conjoint(const U* from, U* to, size_t count) {
    GenericCopy::conjoint(from, to, count);
  }
};

}  // namespace landfall
