// Thread.suspend() of JDK 17. The target may be within the VM and hold its locks, so it runs on to a place of rest: a
// poll, native code, or a wait that the program can prolong. The suspender waits for that.
#pragma once

#include "share/runtime/java_thread.hpp"

namespace landfall {

/// A SafeRegion that a suspended thread does not leave. The thread holds none of the VM's locks.
class RestRegion {
 public:
  RestRegion();
  RestRegion(const RestRegion&) = delete;
  RestRegion& operator=(const RestRegion&) = delete;
  ~RestRegion();

 private:
  JavaThread& thread_;
};

/// `thread` is the current one. This may be a safepoint, and never throws.
inline void rest_while_suspended(const JavaThread& thread) {
  if (thread.is_suspended()) [[unlikely]] {
    const RestRegion rest;
  }
}

}  // namespace landfall
