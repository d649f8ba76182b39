#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"
#include "share/gc/reference_fields.hpp"
#include "share/port/os_process.hpp"
#include "share/prims/class_queries.hpp"
#include "share/prims/mirror_queries.hpp"
#include "share/prims/runtime_natives.hpp"
#include "share/runtime/continuations.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/monitors.hpp"
#include "share/runtime/thread_accessors.hpp"

namespace landfall {
namespace {

/// Only a hash that is already in the header; making one can fail.
std::optional<int32_t> identity_hash(Object* object) {
  if (object == nullptr) {
    return 0;
  }
  const LockWord word = AtomicAccess::load(&object->lock_word);
  if (word.state() != LockWord::State::Unlocked || word.payload() == 0) {
    return std::nullopt;
  }
  return static_cast<int32_t>(word.payload());
}

Object* current_thread() {
  return JavaThread::current().mounted_thread();
}

Outcome pin() {
  return Outcome{Continuations::try_pin(JavaThread::current())};
}

Outcome unpin() {
  return Outcome{Continuations::try_unpin(JavaThread::current())};
}

void ignore() {}

std::optional<bool> is_assignable_from(Object* mirror, Object* other) {
  if (other == nullptr) {
    return std::nullopt;
  }
  return mirror_queries::is_assignable_from(mirror, other);
}

std::optional<Object*> cast(Object* mirror, Object* object) {
  return object == nullptr || mirror_queries::is_instance(mirror, object) ? std::optional(object) : std::nullopt;
}

/// Working them out the first time may throw.
std::optional<int32_t> known_modifiers(Object* mirror) {
  Class* const klass = class_of_mirror(mirror);
  return AtomicAccess::load(&klass->cached_modifiers) != 0 ? std::optional(class_modifiers(klass)) : std::nullopt;
}

std::optional<bool> is_held(Object* object) {
  return object != nullptr ? std::optional(Monitors::is_held(object)) : std::nullopt;
}

/// Nobody waits in a thin lock.
Outcome notify_nobody(Object* object) {
  const LockWord word = AtomicAccess::load(&object->lock_word);
  return Outcome{word.state() == LockWord::State::Thin && word.owner() == JavaThread::current().lock_owner()};
}

constexpr Intrinsic kObject[] = {
    {"getClass", "()Ljava/lang/Class;", Opcode::GetClass},
    {"hashCode", "()I", instance_leaf<identity_hash>},
    {"notify", "()V", instance_leaf<notify_nobody>},
    {"notifyAll", "()V", instance_leaf<notify_nobody>},
};

constexpr Intrinsic kSystem[] = {
    {"identityHashCode", "(Ljava/lang/Object;)I", leaf<identity_hash>},
    {"nanoTime", "()J", leaf<os::monotonic_nanos>},
    {"currentTimeMillis", "()J", leaf<current_time_millis>},
};

constexpr Intrinsic kClass[] = {
    {"isInstance", "(Ljava/lang/Object;)Z", instance_leaf<mirror_queries::is_instance>},
    {"isAssignableFrom", "(Ljava/lang/Class;)Z", instance_leaf<is_assignable_from>},
    {"cast", "(Ljava/lang/Object;)Ljava/lang/Object;", instance_leaf<cast>},
    {"isArray", "()Z", instance_leaf<mirror_queries::is_array>},
    {"isInterface", "()Z", instance_leaf<mirror_queries::is_interface>},
    {"isPrimitive", "()Z", instance_leaf<mirror_queries::is_primitive>},
    {"getSuperclass", "()Ljava/lang/Class;", instance_leaf<mirror_queries::superclass>},
    {"getModifiers", "()I", instance_leaf<known_modifiers>},
};

constexpr Intrinsic kThread[] = {
    {"currentThread", "()Ljava/lang/Thread;", leaf<current_thread>},
    {"currentCarrierThread", "()Ljava/lang/Thread;", leaf<current_carrier>},
    {"setCurrentThread", "(Ljava/lang/Thread;)V", instance_leaf<set_current_thread>},
    {"scopedValueCache", "()[Ljava/lang/Object;", leaf<scoped_value_cache>},
    {"setScopedValueCache", "([Ljava/lang/Object;)V", leaf<set_scoped_value_cache>},
    {"ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V", Opcode::KeepAlive},
    {"holdsLock", "(Ljava/lang/Object;)Z", leaf<is_held>},
};

constexpr Intrinsic kVirtualThread[] = {
    {"notifyJvmtiStart", "()V", instance_leaf<ignore>},  {"notifyJvmtiEnd", "()V", instance_leaf<ignore>},
    {"notifyJvmtiMount", "(Z)V", instance_leaf<ignore>}, {"notifyJvmtiUnmount", "(Z)V", instance_leaf<ignore>},
    {"notifyJvmtiDisableSuspend", "(Z)V", leaf<ignore>},
};

constexpr Intrinsic kContinuation[] = {{"pin", "()V", leaf<pin>}, {"unpin", "()V", leaf<unpin>}};

constexpr Intrinsic kReference[] = {
    {"reachabilityFence", "(Ljava/lang/Object;)V", Opcode::KeepAlive},
    {"refersTo0", "(Ljava/lang/Object;)Z", instance_leaf<ReferenceFields::refers_to>},
    {"get0", "()Ljava/lang/Object;", instance_leaf<ReferenceFields::load_referent>},
};

constexpr IntrinsicClass kClasses[] = {
    {"java/lang/Object", kObject},
    {"java/lang/System", kSystem},
    {"java/lang/Class", kClass},
    {"java/lang/Thread", kThread},
    {"java/lang/ref/Reference", kReference},
    {"java/lang/VirtualThread", kVirtualThread},
    {"jdk/internal/vm/Continuation", kContinuation},
};

}  // namespace

std::span<const IntrinsicClass> object_intrinsics() {
  return kClasses;
}

}  // namespace landfall
