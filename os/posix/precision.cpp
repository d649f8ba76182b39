#include <cfloat>

#include "share/port/os_precision.hpp"

// POSIX has no call for the precision. FreeBSD starts an x87 at 53 bits; glibc starts it at 64, and has this header.
#if FLT_EVAL_METHOD == 2 && __has_include(<fpu_control.h>)
#include <fpu_control.h>
#endif

namespace landfall::os {
namespace {

#ifdef _FPU_DOUBLE
constexpr uint32_t kDouble = _FPU_DOUBLE;

/// Returns the precision that was in force.
uint32_t exchange_precision(uint32_t precision) {
  constexpr uint32_t kPrecisionBits = _FPU_EXTENDED | _FPU_DOUBLE | _FPU_SINGLE;
  fpu_control_t before = 0;
  _FPU_GETCW(before);
  auto after = static_cast<fpu_control_t>((before & ~kPrecisionBits) | precision);
  _FPU_SETCW(after);
  return before & kPrecisionBits;
}
#else
constexpr uint32_t kDouble = 0;

uint32_t exchange_precision(uint32_t precision) {
  return precision;
}
#endif

}  // namespace

DoublePrecision::DoublePrecision() : saved_precision_(exchange_precision(kDouble)) {}

DoublePrecision::~DoublePrecision() {
  exchange_precision(saved_precision_);
}

}  // namespace landfall::os
