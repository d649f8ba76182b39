#pragma once

#include "share/gc/fast_allocation.hpp"
#include "share/runtime/monitors.hpp"
#include "zero/machine.hpp"

namespace landfall::zero::handlers {

// Allocation, type checks and locks.

LANDFALL_ALWAYS_INLINE Flow deliver(Out result, Object* allocated) {
  if (allocated == nullptr) [[unlikely]] {
    return Flow::Detour;
  }
  result.set(allocated);
  return Flow::Next;
}

LANDFALL_ALWAYS_INLINE Flow new_instance(Machine& machine, Out result, Pointer klass) {
  if (klass.is_unresolved()) [[unlikely]] {
    return Flow::Detour;
  }
  return deliver(result, try_allocate_instance(machine.thread->tlab(), Narrow<Class>::from_bits(klass.bits)));
}

LANDFALL_ALWAYS_INLINE Flow new_array(Machine& machine, Out result, In length, Pointer klass) {
  if (klass.is_unresolved()) [[unlikely]] {
    return Flow::Detour;
  }
  Tlab& tlab = machine.thread->tlab();
  return deliver(result, try_allocate_array(tlab, Narrow<Class>::from_bits(klass.bits), length.as<int32_t>()));
}

LANDFALL_ALWAYS_INLINE Flow next_if(bool condition) {
  if (!condition) [[unlikely]] {
    return Flow::Detour;
  }
  return Flow::Next;
}

LANDFALL_ALWAYS_INLINE Flow check_cast(In object, Pointer klass) {
  return next_if(object.reference == nullptr ||
                 (!klass.is_unresolved() && object.reference->klass()->is_subtype_of(klass.to<Class>())));
}

LANDFALL_ALWAYS_INLINE Flow instance_of(Out result, In object, Pointer klass) {
  if (klass.is_unresolved() && object.reference != nullptr) [[unlikely]] {
    return Flow::Detour;
  }
  result.set(is_instance_of(object.reference, klass.to<Class>()));
  return Flow::Next;
}

LANDFALL_ALWAYS_INLINE Flow get_class(Out result, In object) {
  if (object.reference == nullptr) [[unlikely]] {
    return Flow::Detour;
  }
  result.set(object.reference->klass()->mirror());
  return Flow::Next;
}

LANDFALL_ALWAYS_INLINE Flow null_check(In object) {
  return next_if(object.reference != nullptr);
}
LANDFALL_ALWAYS_INLINE Flow register_finalizer(In object) {
  return next_if(!object.reference->klass()->has_finalizer);
}
LANDFALL_ALWAYS_INLINE void keep_alive(In /*object*/) {}
LANDFALL_ALWAYS_INLINE void store_store_barrier() {
  OrderAccess::storestore();
}

LANDFALL_ALWAYS_INLINE uint32_t frame_offset(Machine& machine) {
  return machine.thread->stack().offset_of(machine.frame);
}

LANDFALL_ALWAYS_INLINE Flow monitor_enter(Machine& machine, In locked) {
  Object* const object = locked.reference;
  LockStack& locks = machine.thread->locks();
  if (object == nullptr || locks.is_full() ||
      !(Monitors::try_enter_thin(object, machine.thread->lock_owner()) || Monitors::try_enter(object))) [[unlikely]] {
    return Flow::Detour;
  }
  locks.push({object, frame_offset(machine)});
  return Flow::Next;
}

LANDFALL_ALWAYS_INLINE Flow exit_newest_lock(JavaThread& thread) {
  Object* const object = thread.locks().newest().object;
  if (!Monitors::try_exit_thin(object, thread.lock_owner()) && !Monitors::exit(object)) [[unlikely]] {
    return Flow::Detour;
  }
  thread.locks().pop();
  return Flow::Next;
}

/// Whether the frame made the `depth + 1`-th newest of the thread's locks. It has made all that are newer.
LANDFALL_ALWAYS_INLINE bool owns_lock(Machine& machine, size_t depth) {
  return (&machine.thread->locks().newest() - depth)->frame_offset == frame_offset(machine);
}

LANDFALL_ALWAYS_INLINE Flow monitor_exit(Machine& machine, In object) {
  if (!owns_lock(machine, 0) || machine.thread->locks().newest().object != object.reference) [[unlikely]] {
    return Flow::Detour;
  }
  return exit_newest_lock(*machine.thread);
}

LANDFALL_ALWAYS_INLINE Flow unlock_method(Machine& machine) {
  if (!owns_lock(machine, 0) || owns_lock(machine, 1)) [[unlikely]] {
    return Flow::Detour;
  }
  return exit_newest_lock(*machine.thread);
}

LANDFALL_ALWAYS_INLINE Flow check_unlocked(Machine& machine) {
  return next_if(!owns_lock(machine, 0));
}

inline constexpr auto kNew = new_instance;
inline constexpr auto kNewArray = new_array;
inline constexpr auto kCheckCast = check_cast;
inline constexpr auto kInstanceOf = instance_of;
inline constexpr auto kGetClass = get_class;
inline constexpr auto kNullCheck = null_check;
inline constexpr auto kRegisterFinalizer = register_finalizer;
inline constexpr auto kKeepAlive = keep_alive;
inline constexpr auto kStoreStoreBarrier = store_store_barrier;
inline constexpr auto kMonitorEnter = monitor_enter;
inline constexpr auto kMonitorExit = monitor_exit;
inline constexpr auto kUnlockMethod = unlock_method;
inline constexpr auto kCheckUnlocked = check_unlocked;

}  // namespace landfall::zero::handlers
