// Functions that libjava must find when it is loaded, but never calls, because the native methods that lead to them
// are the VM's own (see vm_native.hpp). Some of them have other parameters in each release.

#include "share/prims/vm_entry.hpp"

#define SUPERSEDED(name)                          \
  JVM_EXPORT void* name() {                       \
    enter_vm([] { throw_unimplemented(#name); }); \
    return nullptr;                               \
  }

namespace landfall {

SUPERSEDED(JVM_CallStackWalk)
SUPERSEDED(JVM_CreateThreadSnapshot)
SUPERSEDED(JVM_CurrentCarrierThread)
SUPERSEDED(JVM_EnsureMaterializedForStackWalk_func)
SUPERSEDED(JVM_ExpandStackFrameInfo)
SUPERSEDED(JVM_FindScopedValueBindings)
SUPERSEDED(JVM_GetNextThreadIdOffset)
SUPERSEDED(JVM_GetStackTrace)
SUPERSEDED(JVM_InitStackTraceElement)
SUPERSEDED(JVM_InitStackTraceElementArray)
SUPERSEDED(JVM_MoreStackWalk)
SUPERSEDED(JVM_ReferenceGet)
SUPERSEDED(JVM_RegisterContinuationMethods)
SUPERSEDED(JVM_ScopedValueCache)
SUPERSEDED(JVM_SetCurrentThread)
SUPERSEDED(JVM_SetScopedValueCache)
SUPERSEDED(JVM_SetStackWalkContinuation)
SUPERSEDED(JVM_Sleep)
SUPERSEDED(JVM_SleepNanos)
SUPERSEDED(JVM_TakeVirtualThreadListToUnblock)
SUPERSEDED(JVM_VirtualThreadDisableSuspend)
SUPERSEDED(JVM_VirtualThreadEnd)
SUPERSEDED(JVM_VirtualThreadHideFrames)
SUPERSEDED(JVM_VirtualThreadMount)
SUPERSEDED(JVM_VirtualThreadPinnedEvent)
SUPERSEDED(JVM_VirtualThreadStart)
SUPERSEDED(JVM_VirtualThreadUnmount)

}  // namespace landfall
