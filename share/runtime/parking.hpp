#pragma once

#include <cstdint>

namespace landfall {

class JavaThread;
struct Object;

/// A wait on the thread's event that a timeout, an interrupt or Thread.stop() ends.
class InterruptibleWait {
 public:
  /// Zero is no timeout.
  InterruptibleWait(JavaThread& thread, int64_t nanoseconds);

  /// False if the wait has ended. Otherwise parks once, and may wake for no reason.
  bool park();

 private:
  JavaThread& thread_;
  int64_t timeout_nanos_;
  int64_t start_nanos_;
};

/// Throws the exception of a Thread.stop() that ended a wait.
void throw_if_stopped(JavaThread& thread);

/// Saturates.
int64_t nanos_of_millis(int64_t milliseconds);

/// Thread.sleep().
void sleep_millis(int64_t milliseconds);
void sleep_nanos(int64_t nanoseconds);

/// Unsafe.park(): `time` is a deadline in epoch milliseconds, or else nanoseconds with zero for no timeout.
void park_current_thread(bool is_absolute, int64_t time);

// These do nothing for a thread that is not alive, and reach no safepoint.
void unpark_thread(Object* thread_object);
/// Wakes a thread whose `interrupted` field has been set.
void wake_interrupted_thread(Object* thread_object);

}  // namespace landfall
