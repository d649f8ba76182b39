#include "share/prims/library_natives.hpp"
#include "share/runtime/continuations.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/scoped_values.hpp"
#include "share/runtime/thread_accessors.hpp"
#include "share/runtime/threads.hpp"
#include "share/runtime/virtual_threads.hpp"

namespace landfall {
namespace {

int64_t next_id_address() {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(Threads::next_id_address()));
}

void enter_special() {
  Continuations::enter(JavaThread::current());
}

int32_t do_yield() {
  return static_cast<int32_t>(Continuations::yield(JavaThread::current()));
}

int32_t is_pinned(Object* scope) {
  return static_cast<int32_t>(Continuations::pin_of_scope(JavaThread::current(), scope));
}

void pin() {
  if (!Continuations::try_pin(JavaThread::current())) {
    throw_new(errors::kIllegalStateException, "Pin overflow");
  }
}

void unpin() {
  if (!Continuations::try_unpin(JavaThread::current())) {
    throw_new(errors::kIllegalStateException, "Not pinned");
  }
}

constexpr VmNative kThread[] = {
    {"currentCarrierThread", "", vm_native<current_carrier>},
    {"setCurrentThread", "", vm_native<set_current_thread>},
    {"getNextThreadIdOffset", "", vm_native<next_id_address>},
    {"scopedValueCache", "", vm_native<scoped_value_cache>},
    {"setScopedValueCache", "", vm_native<set_scoped_value_cache>},
    {"findScopedValueBindings", "", vm_native<find_scoped_value_bindings>},
    {"ensureMaterializedForStackWalk", "", do_nothing},
};

constexpr VmNative kContinuation[] = {
    {"registerNatives", "", do_nothing},  {"enterSpecial", "", vm_native<enter_special>},
    {"doYield", "", vm_native<do_yield>}, {"isPinned0", "", vm_native<is_pinned>},
    {"pin", "", vm_native<pin>},          {"unpin", "", vm_native<unpin>},
};

// Those that do nothing are for JVMTI and Flight Recorder.
constexpr VmNative kVirtualThread[] = {
    {"registerNatives", "", vm_native<VirtualThreads::initialize>},
    {"takeVirtualThreadListToUnblock", "", vm_native<VirtualThreads::take_unblocked>},
    {"notifyJvmtiStart", "", do_nothing},
    {"notifyJvmtiEnd", "", do_nothing},
    {"notifyJvmtiMount", "", do_nothing},
    {"notifyJvmtiUnmount", "", do_nothing},
    {"notifyJvmtiHideFrames", "", do_nothing},
    {"notifyJvmtiDisableSuspend", "", do_nothing},
    {"postPinnedEvent", "", do_nothing},
};

constexpr VmNativeClass kClasses[] = {
    {"java/lang/Thread", kThread},
    {"java/lang/VirtualThread", kVirtualThread},
    {"jdk/internal/vm/Continuation", kContinuation},
};

}  // namespace

std::span<const VmNativeClass> virtual_thread_natives() {
  return kClasses;
}

}  // namespace landfall
