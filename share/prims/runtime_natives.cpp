#include "share/prims/runtime_natives.hpp"

#include "share/objects/class.hpp"
#include "share/port/os_process.hpp"
#include "share/runtime/continuations.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/monitors.hpp"
#include "share/runtime/parking.hpp"

namespace landfall {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

Object* get_class(Object* self) {
  return self->klass()->mirror();
}

Object* current_thread() {
  return JavaThread::current().mounted_thread();
}

void wait_or_unmount(Handle object, int64_t milliseconds) {
  JavaThread& thread = JavaThread::current();
  const bool will_wait = milliseconds >= 0 && Monitors::is_held(object.get()) && !thread.is_interrupted();
  if (!will_wait || !Continuations::unmount_to_wait(thread, object, milliseconds)) {
    Monitors::wait(object, milliseconds);
  }
}

void park(Object* /*unsafe*/, bool is_absolute, int64_t time) {
  park_current_thread(is_absolute, time);
}

void unpark(Object* /*unsafe*/, Object* thread_object) {
  if (thread_object != nullptr) {
    unpark_thread(thread_object);
  }
}

/// Only Windows has an event to clear.
void clear_interrupt_event() {}

constexpr VmNative kObjectNatives[] = {
    {"getClass", "", vm_native<get_class>},      {"hashCode", "", vm_native<Monitors::identity_hash>},
    {"wait", "(J)V", vm_native<Monitors::wait>}, {"wait0", "", vm_native<wait_or_unmount>},
    {"notify", "", vm_native<Monitors::notify>}, {"notifyAll", "", vm_native<Monitors::notify_all>},
};

constexpr VmNative kThreadNatives[] = {
    {"currentThread", "", vm_native<current_thread>},
    {"holdsLock", "", vm_native<holds_lock>},
    {"sleep", "(J)V", vm_native<sleep_millis>},
    {"sleep0", "", vm_native<sleep_nanos>},
    {"sleepNanos0", "", vm_native<sleep_nanos>},
    {"interrupt0", "", vm_native<wake_interrupted_thread>},
    {"clearInterruptEvent", "", vm_native<clear_interrupt_event>},
};

constexpr VmNative kSystemNatives[] = {
    {"identityHashCode", "", vm_native<identity_hash_or_zero>},
    {"nanoTime", "", vm_native<os::monotonic_nanos>},
    {"currentTimeMillis", "", vm_native<current_time_millis>},
};

constexpr VmNative kUnsafeNatives[] = {
    {"park", "(ZJ)V", vm_native<park>},
    {"unpark", "", vm_native<unpark>},
};

constexpr VmNativeClass kClasses[] = {
    {"java/lang/Object", kObjectNatives},
    {"java/lang/Thread", kThreadNatives},
    {"java/lang/System", kSystemNatives},
    {"jdk/internal/misc/Unsafe", kUnsafeNatives},
};

}  // namespace

std::span<const VmNativeClass> runtime_natives() {
  return kClasses;
}

bool holds_lock(Object* object) {
  require_non_null(object);
  return Monitors::is_held(object);
}

int32_t identity_hash_or_zero(Object* object) {
  return object == nullptr ? 0 : Monitors::identity_hash(object);
}

int64_t nanos_since_second(int64_t now, int64_t offset_seconds) {
  constexpr int64_t kNanosPerSecond = 1'000'000'000;
  constexpr int64_t kLimit = int64_t{1} << 32U;
  const int64_t seconds = now / kNanosPerSecond;
  if (offset_seconds <= seconds - kLimit || offset_seconds >= seconds + kLimit) {
    return -1;
  }
  return ((seconds - offset_seconds) * kNanosPerSecond) + (now % kNanosPerSecond);
}

int64_t current_time_millis() {
  return os::wall_clock_nanos() / kNanosPerMilli;
}

}  // namespace landfall
