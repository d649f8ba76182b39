#pragma once

#include "cpu/shared/out_of_line/declarations.hpp"

namespace landfall {

struct OutOfLineCopy {
  template <typename U>
  static void conjoint(const U* from, U* to, size_t count) {
    OutOfLine<U>::conjoint(from, to, count);
  }
};

using CpuCopy = OutOfLineCopy;

}  // namespace landfall
