#pragma once

#include "zero/machine.hpp"

namespace landfall::zero::handlers {

// Instructions with no fast path.

LANDFALL_ALWAYS_INLINE Flow always_detour() {
  return Flow::Detour;
}

inline constexpr auto kUnbox = always_detour;
inline constexpr auto kThrow = always_detour;
inline constexpr auto kGetFieldUnresolved = always_detour;
inline constexpr auto kPutFieldUnresolved = always_detour;
inline constexpr auto kPutReferenceFieldUnresolved = always_detour;
inline constexpr auto kNewMultiArray = always_detour;
inline constexpr auto kCallUnresolved1 = always_detour;
inline constexpr auto kCallUnresolved2 = always_detour;
inline constexpr auto kCallUnresolved3 = always_detour;
inline constexpr auto kCallUnresolved5 = always_detour;
inline constexpr auto kCallUnresolvedMany = always_detour;
inline constexpr auto kPrepare = always_detour;
inline constexpr auto kCallJni = always_detour;
inline constexpr auto kThrowAbstractMethodError = always_detour;
inline constexpr auto kReflect = always_detour;
inline constexpr auto kFinishReflect = always_detour;
inline constexpr auto kDeoptimize = always_detour;

}  // namespace landfall::zero::handlers
