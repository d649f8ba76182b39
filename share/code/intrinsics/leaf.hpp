#pragma once

#include <cstdint>
#include <optional>

#include "share/objects/object.hpp"
#include "share/runtime/slot_call.hpp"

namespace landfall {

/// The result of a leaf for a void method, if it can decline.
enum class Outcome : bool { Declined, Done };

namespace leaf_detail {

template <typename T>
bool deliver(T result, Slot& slot) {
  slot.set(result);
  return true;
}

template <typename T>
bool deliver(std::optional<T> result, Slot& slot) {
  return result && deliver(*result, slot);
}

inline bool deliver(Outcome outcome, Slot& /*slot*/) {
  return outcome == Outcome::Done;
}

template <auto kFunction>
LANDFALL_ADAPTER bool apply(Slot* inputs, Slot& result) {
  if constexpr (kReturnsVoid<kFunction>) {
    call_with_slots<kFunction>(inputs);
    return true;
  } else {
    return deliver(call_with_slots<kFunction>(inputs), result);
  }
}

}  // namespace leaf_detail

/// Adapts a typed function, whose parameters are the Java ones, to a Leaf. It declines by returning an empty
/// `std::optional` or Outcome::Declined.
///
/// All is inlined into it: GCC returns an optional by storing a byte and loading a word, which stalls the CPU.
template <auto kFunction>
[[gnu::flatten]] bool leaf(Slot* arguments) {
  return leaf_detail::apply<kFunction>(arguments, arguments[0]);
}

/// For an instance method, whose function never sees a null receiver.
template <auto kFunction>
[[gnu::flatten]] bool instance_leaf(Slot* arguments) {
  return arguments[0].reference != nullptr && leaf_detail::apply<kFunction>(arguments, arguments[0]);
}

/// For an instance method whose function has no use for the receiver.
template <auto kFunction>
[[gnu::flatten]] bool receiverless_leaf(Slot* arguments) {
  return arguments[0].reference != nullptr && leaf_detail::apply<kFunction>(arguments + 1, arguments[0]);
}

/// Whether `array` is not null, and has `count` elements from `index` on.
inline bool has_range(const Array* array, int64_t index, int64_t count) {
  return array != nullptr && index >= 0 && count >= 0 && count <= array->length - index;
}

}  // namespace landfall
