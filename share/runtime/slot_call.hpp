#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "share/objects/handles.hpp"
#include "share/objects/slot.hpp"
#include "share/port/primitives.hpp"

namespace landfall {
namespace slot_call_detail {

template <typename T>
T argument(Slot& slot) {
  if constexpr (std::is_same_v<T, Handle>) {
    return Handle(&slot.reference);
  } else {
    return slot.as<T>();
  }
}

template <auto kFunction, typename Result, typename... Parameters>
LANDFALL_ALWAYS_INLINE Result apply(Result (* /*signature*/)(Parameters...), [[maybe_unused]] Slot* arguments) {
  return [&]<size_t... kIndexes>(std::index_sequence<kIndexes...>) {
    return kFunction(argument<Parameters>(arguments[kIndexes])...);
  }(std::index_sequence_for<Parameters...>());
}

}  // namespace slot_call_detail

/// Calls a typed function with one slot for each parameter: `Handle`, `Object*` or `Array*` for a reference, and
/// `bool`, `int32_t` and so on. A Handle makes the slot its root.
template <auto kFunction>
LANDFALL_ALWAYS_INLINE auto call_with_slots(Slot* arguments) {
  return slot_call_detail::apply<kFunction>(kFunction, arguments);
}

template <auto kFunction>
inline constexpr bool kReturnsVoid = std::is_void_v<decltype(call_with_slots<kFunction>(nullptr))>;

}  // namespace landfall
