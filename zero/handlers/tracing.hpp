#pragma once

#include "share/trace/execution_trace.hpp"
#include "zero/machine.hpp"

namespace landfall::zero::handlers {

LANDFALL_ALWAYS_INLINE void observe_primitive(Machine& machine, Out result, In value, Pointer site) {
  result = ExecutionTrace::observe(*site.to<const TraceSite>(), value, machine.frame);
}

LANDFALL_ALWAYS_INLINE void observe_reference(Machine& machine, In value, Pointer site) {
  ExecutionTrace::observe(*site.to<const TraceSite>(), value, machine.frame);
}

inline constexpr auto kObserve = observe_primitive;
inline constexpr auto kObserveReference = observe_reference;

}  // namespace landfall::zero::handlers
