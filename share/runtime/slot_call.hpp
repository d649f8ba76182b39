#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "share/objects/handles.hpp"
#include "share/objects/slot.hpp"

// For what stands between a [[gnu::flatten]] function and its work. Clang flattens only one level, so it needs force,
// and GCC 12 does not flatten through what is inlined by force.
#ifdef __clang__
#define LANDFALL_ADAPTER [[gnu::always_inline]] inline
#else
#define LANDFALL_ADAPTER inline
#endif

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
LANDFALL_ADAPTER Result apply(Result (* /*signature*/)(Parameters...), [[maybe_unused]] Slot* arguments) {
  return [&]<size_t... kIndexes>(std::index_sequence<kIndexes...>) {
    return kFunction(argument<Parameters>(arguments[kIndexes])...);
  }(std::index_sequence_for<Parameters...>());
}

}  // namespace slot_call_detail

/// Calls a typed function with one slot for each parameter: `Handle`, `Object*` or `Array*` for a reference, and
/// `bool`, `int32_t` and so on. A Handle makes the slot its root.
template <auto kFunction>
LANDFALL_ADAPTER auto call_with_slots(Slot* arguments) {
  return slot_call_detail::apply<kFunction>(kFunction, arguments);
}

template <auto kFunction>
inline constexpr bool kReturnsVoid = std::is_void_v<decltype(call_with_slots<kFunction>(nullptr))>;

}  // namespace landfall
