#pragma once

#include <cstddef>
#include <cstdint>

#include "share/objects/class.hpp"
#include "share/port/copy.hpp"

namespace landfall {

/// System.arraycopy(). If it fails, it returns with the exception pending; only then does it reach a safepoint.
void array_copy(Object* source, int32_t source_index, Object* target, int32_t target_index, int32_t length);

namespace array_copy_detail {

inline bool is_range_inside(const Array* array, int32_t index, int32_t length) {
  return (index | length) >= 0 && length <= array->length - index;
}

template <typename T>
void copy_as(Array* source, int32_t source_index, Array* target, int32_t target_index, int32_t length) {
  Copy::conjoint_atomic(source->data<T>() + source_index, target->data<T>() + target_index,
                        static_cast<size_t>(length));
}

bool copy_checking_elements(Array* source, int32_t source_index, Array* target, int32_t target_index, int32_t length);

}  // namespace array_copy_detail

/// The caller has checked both ranges, and that the target can hold every element. Reaches no safepoint.
inline void copy_array_unchecked(Array* source, int32_t source_index, Array* target, int32_t target_index,
                                 int32_t length) {
  using array_copy_detail::copy_as;
  switch (target->klass()->element_type) {
    case BasicType::Boolean:
    case BasicType::Byte:
      return copy_as<uint8_t>(source, source_index, target, target_index, length);
    case BasicType::Char:
    case BasicType::Short:
      return copy_as<uint16_t>(source, source_index, target, target_index, length);
    case BasicType::Int:
    case BasicType::Float:
      return copy_as<uint32_t>(source, source_index, target, target_index, length);
    case BasicType::Long:
    case BasicType::Double:
      return copy_as<uint64_t>(source, source_index, target, target_index, length);
    default:
      copy_as<uint32_t>(source, source_index, target, target_index, length);
      CardTable::record_stores(target->data<HeapReference>() + target_index,
                               static_cast<size_t>(length) * sizeof(HeapReference));
  }
}

/// False if System.arraycopy() must throw. The elements before one that does not fit have then been copied, and copying
/// them again does no harm. Reaches no safepoint.
inline bool try_array_copy(Object* source, int32_t source_index, Object* target, int32_t target_index, int32_t length) {
  using array_copy_detail::is_range_inside;
  if (source == nullptr || target == nullptr) {
    return false;
  }
  const Class* const target_class = target->klass();
  if (!target_class->is_array() || !source->klass()->is_array() ||
      !is_range_inside(as_array(source), source_index, length) ||
      !is_range_inside(as_array(target), target_index, length)) {
    return false;
  }
  if (source->klass() != target_class && !source->klass()->is_subtype_of(target_class)) [[unlikely]] {
    return array_copy_detail::copy_checking_elements(as_array(source), source_index, as_array(target), target_index,
                                                     length);
  }
  copy_array_unchecked(as_array(source), source_index, as_array(target), target_index, length);
  return true;
}

}  // namespace landfall
