#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace landfall::model {

inline constexpr size_t kMaxThreads = 3;

using ThreadId = uint8_t;

/// Counts a thread's operations from 1. Zero is before the execution.
using Time = uint16_t;

/// A return address in the checked code, which is not position-independent and so lies low.
enum class CodeAddress : uint32_t {};

/// A set of accesses: each thread's loads up to one time, and its stores up to another.
struct Clock {
  std::array<Time, kMaxThreads> loads{};
  std::array<Time, kMaxThreads> stores{};

  Clock& operator|=(const Clock& other) {
    for (size_t thread = 0; thread < kMaxThreads; thread++) {
      loads[thread] = std::max(loads[thread], other.loads[thread]);
      stores[thread] = std::max(stores[thread], other.stores[thread]);
    }
    return *this;
  }

  friend Clock operator|(Clock left, const Clock& right) { return left |= right; }
};

}  // namespace landfall::model
