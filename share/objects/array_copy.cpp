#include "share/objects/array_copy.hpp"

#include <fmt/core.h>

#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"

namespace landfall {
namespace {

/// Programs catch these, and a C++ exception would cost ten times what the throwable does.
template <typename... Arguments>
void fail(ThrowableName type, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  const std::string message = "arraycopy: " + fmt::format(format, std::forward<Arguments>(arguments)...);
  JavaThread::current().set_pending_exception(new_throwable(type, message));
}

std::string_view element_kind(const Class* array_class) {
  return array_class->kind == ClassKind::ReferenceArray ? "object array" : name_of(array_class->element_type);
}

void fail_index(std::string_view which, int64_t index, const Array* array) {
  fail(errors::kArrayIndexOutOfBoundsException, "{} index {} out of bounds for {}[{}]", which, index,
       element_kind(array->klass()), array->length);
}

void fail_element(const Class* source_component, const Class* target_component) {
  if (!target_component->is_subtype_of(source_component)) {
    return fail(errors::kArrayStoreException, "type mismatch: can not copy {}[] into {}[]",
                source_component->external_name(), target_component->external_name());
  }
  fail(errors::kArrayStoreException,
       "element type mismatch: can not cast one of the elements of {}[] to the type of the destination array, {}",
       source_component->external_name(), target_component->external_name());
}

void fail_between_arrays(const Array* source, int32_t source_index, const Array* target, int32_t target_index,
                         int32_t length) {
  if (source->klass()->element_type != target->klass()->element_type) {
    fail(errors::kArrayStoreException, "type mismatch: can not copy {}[] into {}[]", element_kind(source->klass()),
         element_kind(target->klass()));
  } else if (source_index < 0) {
    fail_index("source", source_index, source);
  } else if (target_index < 0) {
    fail_index("destination", target_index, target);
  } else if (length < 0) {
    fail(errors::kArrayIndexOutOfBoundsException, "length {} is negative", length);
  } else if (length > source->length - source_index) {
    fail_index("last source", int64_t{source_index} + length, source);
  } else if (length > target->length - target_index) {
    fail_index("last destination", int64_t{target_index} + length, target);
  } else {
    fail_element(source->klass()->component, target->klass()->component);
  }
}

}  // namespace

/// The arrays differ in class, so they cannot overlap.
bool array_copy_detail::copy_checking_elements(Array* source, int32_t source_index, Array* target, int32_t target_index,
                                               int32_t length) {
  if (source->klass()->kind != ClassKind::ReferenceArray || target->klass()->kind != ClassKind::ReferenceArray) {
    return false;
  }
  const Class* const bound = target->klass()->component;
  const HeapReference* const from = source->data<HeapReference>() + source_index;
  HeapReference* const to = target->data<HeapReference>() + target_index;
  Narrow<Class> last_fitting{nullptr};
  int32_t copied = 0;
  for (; copied < length; copied++) {
    const HeapReference element = AtomicAccess::load(from + copied);
    if (element && element->narrow_class != last_fitting) {
      if (!element->klass()->is_subtype_of(bound)) {
        break;
      }
      last_fitting = element->narrow_class;
    }
    AtomicAccess::store(to + copied, element);
  }
  CardTable::record_stores(to, static_cast<size_t>(copied) * sizeof(HeapReference));
  return copied == length;
}

void array_copy(Object* source, int32_t source_index, Object* target, int32_t target_index, int32_t length) {
  if (try_array_copy(source, source_index, target, target_index, length)) {
    return;
  }
  if (source == nullptr || target == nullptr) {
    JavaThread::current().set_pending_exception(new_throwable(errors::kNullPointerException));
  } else if (!source->klass()->is_array()) {
    fail(errors::kArrayStoreException, "source type {} is not an array", source->klass()->external_name());
  } else if (!target->klass()->is_array()) {
    fail(errors::kArrayStoreException, "destination type {} is not an array", target->klass()->external_name());
  } else {
    fail_between_arrays(as_array(source), source_index, as_array(target), target_index, length);
  }
}

}  // namespace landfall
