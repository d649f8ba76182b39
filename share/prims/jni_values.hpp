#pragma once

#include <jni.h>

#include <type_traits>

#include "share/objects/slot.hpp"
#include "share/runtime/jni_handles.hpp"

namespace landfall {

// Between JNI's values and the VM's. The thread is running; nothing here reaches a safepoint.

template <typename T>
T jni_value_of(Slot slot) {
  if constexpr (std::is_pointer_v<T>) {
    return local<T>(slot.reference);
  } else {
    return slot.as<T>();
  }
}

/// Any jboolean but zero is true.
template <typename T>
Slot slot_of_jni_value(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return Slot::of(object_of(value));
  } else if constexpr (std::is_same_v<T, jboolean>) {
    return Slot::of(value != 0);
  } else {
    return Slot::of(value);
  }
}

/// Calls `use` with the member of `value` that holds a `type`, which is not Void.
template <typename Value, typename Use>
  requires std::is_same_v<std::remove_const_t<Value>, jvalue>
auto with_member(Value& value, BasicType type, const Use& use) {
  switch (type) {
    case BasicType::Boolean:
      return use(value.z);
    case BasicType::Byte:
      return use(value.b);
    case BasicType::Char:
      return use(value.c);
    case BasicType::Short:
      return use(value.s);
    case BasicType::Int:
      return use(value.i);
    case BasicType::Long:
      return use(value.j);
    case BasicType::Float:
      return use(value.f);
    case BasicType::Double:
      return use(value.d);
    default:
      return use(value.l);
  }
}

inline Slot slot_of_jvalue(const jvalue& value, BasicType type) {
  if (type == BasicType::Void) {
    return Slot{};
  }
  return with_member(value, type, [](auto member) { return slot_of_jni_value(member); });
}

inline jvalue jvalue_of_slot(Slot slot, BasicType type) {
  jvalue value{.j = 0};
  if (type != BasicType::Void) {
    with_member(value, type, [&]<typename T>(T& member) { member = jni_value_of<T>(slot); });
  }
  return value;
}

/// What `call` returns, in the member of its type; all else is zero.
template <typename Call>
jvalue jvalue_from(const Call& call) {
  jvalue result{.j = 0};
  if constexpr (std::is_void_v<std::invoke_result_t<Call>>) {
    call();
  } else {
    const auto value = call();
    __builtin_memcpy(&result, &value, sizeof(std::invoke_result_t<Call>));
  }
  return result;
}

/// The member of `value` that has the type `T`.
template <typename T>
T member_of([[maybe_unused]] const jvalue& value) {
  if constexpr (!std::is_void_v<T>) {
    T member;
    __builtin_memcpy(&member, &value, sizeof(T));  // Every member of a union lies at its start.
    return member;
  }
}

}  // namespace landfall
