#pragma once

#include <cstdint>

namespace landfall::os {

/// While it lives, a CPU that computes doubles in a wider format, as the x87 does, rounds each of the current thread's
/// results to a double's 53 bits. Java's own arithmetic needs the wider format, so no Java code may run meanwhile.
class DoublePrecision {
 public:
  DoublePrecision();
  DoublePrecision(const DoublePrecision&) = delete;
  DoublePrecision& operator=(const DoublePrecision&) = delete;
  ~DoublePrecision();

 private:
  uint32_t saved_precision_;
};

}  // namespace landfall::os
