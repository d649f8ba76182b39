#include <cfloat>

#include "share/port/os_precision.hpp"

// POSIX has no call for the precision. FreeBSD starts an x87 at 53 bits; glibc starts it at 64, and has this header.
#if FLT_EVAL_METHOD == 2 && __has_include(<fpu_control.h>)
#include <fpu_control.h>

namespace landfall::os {

DoublePrecision::DoublePrecision() {
  constexpr fpu_control_t kPrecisionBits = _FPU_EXTENDED | _FPU_DOUBLE | _FPU_SINGLE;
  fpu_control_t mode = 0;
  _FPU_GETCW(mode);
  saved_mode_ = mode;
  mode = (mode & ~kPrecisionBits) | _FPU_DOUBLE;
  _FPU_SETCW(mode);
}

DoublePrecision::~DoublePrecision() {
  auto mode = static_cast<fpu_control_t>(saved_mode_);
  _FPU_SETCW(mode);
}

}  // namespace landfall::os

#else

landfall::os::DoublePrecision::DoublePrecision() = default;
landfall::os::DoublePrecision::~DoublePrecision() = default;

#endif
