#pragma once

#include <cstring>
#include <optional>
#include <string_view>

#include "share/code/intrinsics/string_view.hpp"
#include "share/gc/fast_allocation.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {

/// Empty if the thread's allocation buffer has no room. Strings must be compact, and `byte_array` is byte[].
inline std::optional<Object*> try_new_latin1_string(std::string_view text, Narrow<Class> byte_array) {
  Tlab& tlab = JavaThread::current().tlab();
  Array* const value = try_allocate_array(tlab, byte_array, static_cast<int32_t>(text.size()));
  Object* const string = value != nullptr ? try_allocate_instance(tlab, Narrow(library::kString.get())) : nullptr;
  if (string == nullptr) {
    return std::nullopt;
  }
  std::memcpy(value->data<uint8_t>(), text.data(), text.size());
  StringView::kValue.set(string, value);
  OrderAccess::storestore();  // A string's fields are final.
  return string;
}

}  // namespace landfall
