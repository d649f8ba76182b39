#pragma once

#include <cstdint>

/// The encoding of the StackMapTable attribute (JVMS 4.7.4).
namespace landfall::stack_map {

// The first `frame_type` of each form.
inline constexpr uint8_t kOneStackItem = 64;
inline constexpr uint8_t kReserved = 128;
inline constexpr uint8_t kOneStackItemExtended = 247;
inline constexpr uint8_t kSameExtended = 251;
inline constexpr uint8_t kFull = 255;

enum class Item : uint8_t { Top, Integer, Float, Double, Long, Null, UninitializedThis, Object, Uninitialized };

}  // namespace landfall::stack_map
