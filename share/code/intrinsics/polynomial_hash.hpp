#pragma once

#include <cstdint>
#include <span>

namespace landfall {

/// The hash of strings and arrays: each element is added to 31 times the hash so far.
template <typename T>
int32_t polynomial_hash(std::span<const T> elements, int32_t initial) {
  // Four at a time, since each step must wait for the one before.
  auto hash = static_cast<uint32_t>(initial);
  for (; elements.size() >= 4; elements = elements.subspan(4)) {
    hash = 31U * 31 * 31 * 31 * hash +
           (31U * 31 * 31 * elements[0] + 31U * 31 * elements[1] + 31U * elements[2] + elements[3]);
  }
  for (const T element : elements) {
    hash = 31 * hash + element;
  }
  return static_cast<int32_t>(hash);
}

}  // namespace landfall
