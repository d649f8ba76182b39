#pragma once

#include <span>

#include "share/prims/vm_native.hpp"

namespace landfall {

/// The natives for monitors, hashes, threads, parking and clocks.
std::span<const VmNativeClass> runtime_natives();

// Those that a JVM_ function offers too.
bool holds_lock(Object* object);
int32_t identity_hash_or_zero(Object* object);
int64_t current_time_millis();
/// From `offset_seconds` after the epoch to `now` nanoseconds after it, or -1 if that is 2^32 seconds or more.
int64_t nanos_since_second(int64_t now, int64_t offset_seconds);

}  // namespace landfall
